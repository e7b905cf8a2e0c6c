/** Finishing a game in one click, once no card is hidden and the solver has found the win. */

import { pause } from "../api/clock.js";
import { getSolution, isCoached } from "../api/coaching.js";
import { hasWaste, sizeOf, withId } from "../table/piles.js";
import { prefersStillness } from "../ui/dom.js";
import { toast } from "../ui/notices.js";
import { dealOf, scores } from "./choices.js";
import { askWhenIdle } from "./idle.js";
import { warningFor } from "./warnings.js";

/** @import { Game } from "../api/types.js" */
/** @import { Session } from "./session.js" */

const COLLECT_STEP_MS = 60;

/**
 * The listed move to a foundation that takes the most cards, or else evens the foundations out.
 * With no such move, a deal may bring one.
 * @param {Game} game
 */
function nextToCollect(game) {
  const height = (/** @type {string | null} */ id) => (id ? sizeOf(withId(game.piles, id)) : 0);
  const scoring = game.legal_moves
    .filter((move) => scores(game, move) && !warningFor(game, move))
    .sort((a, b) => b.count - a.count || height(a.target) - height(b.target));
  return scoring.at(0) ?? dealOf(game);
}

/** @param {Game} game */
function hidesNothing({ status, piles }) {
  return (
    status === "playing" &&
    piles.every(({ kind, face_down }) => !face_down || (kind === "stock" && hasWaste(piles)))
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
  /**
   * The solver's win from the position on the table.
   * @type {string[]}
   */
  #win = [];
  offered = false;

  /** @param {Session} session */
  constructor(session) {
    super();
    this.session = session;
    session.addEventListener("change", () => this.reconsider());
  }

  async reconsider() {
    const { game } = this.session;
    const { id, version, applied } = game;
    // Any move but the solver's own may have thrown the win away.
    const followed =
      applied?.length === 1 && applied[0].version === version && applied[0].move === this.#win[0];
    this.#win = followed ? this.#win.slice(1) : [];
    if (!hidesNothing(game)) return this.#offer(false);
    if (!isCoached(game)) return this.#offer(nextToCollect(game) !== undefined);
    this.#offer(this.#win.length > 0);
    if (this.offered) return;
    const solution = await askWhenIdle(
      (options) => getSolution(id, { at: version }, options),
      this.session.untilChange(),
    );
    if (solution?.verdict !== "winnable") return;
    this.#win = solution.moves;
    this.#offer(true);
  }

  finish() {
    const { session } = this;
    return session.act(
      () =>
        this.offered && (isCoached(session.game) ? session.submit(this.#win) : collect(session)),
    );
  }

  /** @param {boolean} offered */
  #offer(offered) {
    this.offered = offered;
    this.dispatchEvent(new Event("change"));
  }
}
