/** Finishing a game in one click, once no card is hidden and the solver has found the win. */

import { pause } from "../api/clock.js";
import { getSolution, isSecret } from "../api/games.js";
import { hasSolver } from "../api/variants.js";
import { sizeOf, withId } from "../table/piles.js";
import { prefersStillness } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { dealOf, scores } from "./choices.js";

/** @import { Game, Solution } from "../api/types.js" */
/** @import { Session } from "./session.js" */

const COLLECT_STEP_MS = 60;
const IDLE_MS = 500;
const AFTER_FAILURE_MS = 10_000;

/** @param {Game} game */
export const isSolvable = (game) => hasSolver(game.variant) && !isSecret(game);

/**
 * The listed move to a foundation that takes the most cards, or else evens the foundations out.
 * With no such move, a deal may bring one.
 * @param {Game} game
 */
function nextToCollect(game) {
  const height = (/** @type {string | null} */ id) => (id ? sizeOf(withId(game.piles, id)) : 0);
  const scoring = game.legal_moves
    .filter((move) => scores(game, move))
    .sort((a, b) => b.count - a.count || height(a.target) - height(b.target));
  return scoring.at(0) ?? dealOf(game);
}

/** @param {Game} game */
function hidesNothing({ status, piles }) {
  // A stock that is dealt onto a waste can be looked through, so it hides nothing for long.
  const hasWaste = piles.some(({ kind }) => kind === "waste");
  return (
    status === "playing" &&
    piles.every(({ kind, face_down }) => !face_down || (kind === "stock" && hasWaste))
  );
}

/**
 * Sends up what the legal moves offer, for a game that gets no help from the solver.
 * @param {Session} session
 */
async function collect(session) {
  const seen = new Set();
  for (let move; (move = nextToCollect(session.game));) {
    const position = JSON.stringify(session.game.piles);
    // The stock has gone round with nothing to show for it.
    if (seen.has(position)) break;
    seen.add(position);
    if (!(await session.play(move))) return;
    if (!prefersStillness()) await pause(COLLECT_STEP_MS, session.board.signal);
  }
  if (session.game.status === "playing") toast("No more cards can go up for now.");
}

/** Dispatches `change` when `offered` may have changed. */
export class Finisher extends EventTarget {
  /** @type {Solution | null} */
  #solution = null;
  #timer = 0;
  #asking = false;
  offered = false;

  /** @param {Session} session */
  constructor(session) {
    super();
    this.session = session;
    session.addEventListener("change", () => this.reconsider());
  }

  reconsider() {
    const { game } = this.session;
    clearTimeout(this.#timer);
    if (!hidesNothing(game)) this.#offer(false);
    else if (!isSolvable(game)) this.#offer(nextToCollect(game) !== undefined);
    else this.#timer = setTimeout(() => this.#askQuietly(), IDLE_MS);
  }

  async finish() {
    const { session } = this;
    const { game, board } = session;
    if (!isSolvable(game)) return session.act(() => this.offered && collect(session));
    const known = this.#solution?.version === game.version && this.#solution;
    const { verdict, version, moves } =
      known || (await getSolution(game.id, game.version, { signal: board.signal }));
    if (verdict !== "winnable") return toast("The solver finds no win after that last move.");
    return session.act(() => version === session.game.version && session.submit(moves));
  }

  /** Nobody asked for this, so a busy solver is not pressed, and its failures are not shown. */
  async #askQuietly() {
    const { game, board } = this.session;
    if (this.#asking) return;
    this.#asking = true;
    this.#solution = await getSolution(game.id, game.version, {
      signal: board.signal,
      retryIf: () => false,
    }).catch(() => null);
    this.#asking = false;
    if (board.signal.aborted) return;
    if (this.session.game.version !== game.version) this.reconsider();
    else if (this.#solution) this.#offer(this.#solution.verdict === "winnable");
    else this.#timer = setTimeout(() => this.#askQuietly(), AFTER_FAILURE_MS);
  }

  /** @param {boolean} offered */
  #offer(offered) {
    this.offered = offered;
    this.dispatchEvent(new Event("change"));
  }
}
