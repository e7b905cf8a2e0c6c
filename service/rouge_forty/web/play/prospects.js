/** What the service sees ahead while the player pauses: a dead end, or a win that needs no thought. */

import { getOutlook, getSolution, isCoached } from "../api/coaching.js";
import { hasSolver } from "../api/variants.js";
import { descriptionOf, hidesCards } from "../table/description.js";
import { askWhenIdle } from "./idle.js";

/** @import { Options } from "../api/request.js" */
/** @import { Session } from "./session.js" */

/**
 * Whether every card can be seen. A stock that goes round and round can be looked through.
 * @param {Session} session
 */
function hidesNothing({ game, board }) {
  const goesRound = descriptionOf(board.variant)?.deal?.redeal;
  return game.piles.every(({ kind, face_down }) => !face_down || (kind === "stock" && goesRound));
}

/**
 * Whether the solver may play out the rest. Where nothing was ever hidden, that is the whole game.
 * @param {Session} session
 */
const isUncovered = (session) => hidesCards(session.board.variant) && hidesNothing(session);

/** Dispatches `change`. */
export class Prospects extends EventTarget {
  /**
   * Only the service's proof counts. It is `doubtful` from an undo until the service answers again.
   * @type {"no" | "proved" | "doubtful"}
   */
  deadEnd = "no";
  /**
   * The moves that win from the table on show.
   * @type {string[]}
   */
  finish = [];
  /** The last win that was found, from the opening, and how many moves came before its finish. */
  #win = { moves: /** @type {string[]} */ ([]), start: 0 };

  /** @param {Session} session */
  constructor(session) {
    super();
    this.session = session;
    session.addEventListener("change", () => this.reconsider());
  }

  async reconsider() {
    const { session } = this;
    const { game, live } = session;
    const { id, version } = game;
    const [playing, asks] = [game.status === "playing", hasSolver(game.variant)];
    const finish = playing ? this.#restOfWin() : [];
    this.#settle(playing ? this.#deadEndSoFar(asks) : "no", finish);
    if (!playing || this.deadEnd === "proved" || finish.length || !(asks || hidesNothing(session)))
      return;

    const signal = session.untilChange();
    /** @type {<Answer>(ask: (options: Options) => Promise<Answer>) => Promise<Answer | null>} */
    const whenSent = (ask) =>
      askWhenIdle((options) => live.settled().then(() => ask(options)), signal);
    const outlook = await whenSent((options) => getOutlook(id, options));
    if (outlook?.version !== version) return;
    this.#settle(outlook.dead_end ? "proved" : "no", outlook.finish ?? []);
    if (outlook.dead_end || outlook.finish || !isCoached(game) || !isUncovered(session)) return;
    const solution = await whenSent((options) => getSolution(id, { at: version }, options));
    if (solution?.verdict === "winnable") this.#settle("no", solution.moves);
  }

  /** A win holds for as long as play stays on its line, so an undo needs no connection. */
  #restOfWin() {
    const [{ path }, { moves, start }] = [this.session, this.#win];
    const isOnLine = path.every((move, index) => move === moves[index]);
    const isDue = path.length >= start || isUncovered(this.session);
    return isOnLine && isDue ? moves.slice(path.length) : [];
  }

  /** @type {(asks: boolean) => Prospects["deadEnd"]} */
  #deadEndSoFar(asks) {
    const { game, lastStep } = this.session;
    if (game.stuck) return "proved";
    if (this.deadEnd === "no" || !lastStep || !asks) return "no";
    if (lastStep.move === "undo") return "doubtful";
    // Turning the stock round and round leads out of no dead end. Only going back can.
    return this.deadEnd === "proved" ? "proved" : "no";
  }

  /** @type {(deadEnd: Prospects["deadEnd"], finish: string[]) => void} */
  #settle(deadEnd, finish) {
    const { path } = this.session;
    if (finish.length && !this.#restOfWin().length)
      this.#win = { moves: [...path, ...finish], start: path.length };
    Object.assign(this, { deadEnd, finish });
    this.dispatchEvent(new Event("change"));
  }
}
