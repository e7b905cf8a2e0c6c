/** What the service sees ahead while the player pauses: a dead end, or a win that needs no thought. */

import { getOutlook, getSolution, isCoached } from "../api/coaching.js";
import { hasSolver } from "../api/variants.js";
import { hasWaste } from "../table/piles.js";
import { askWhenIdle } from "./idle.js";

/** @import { Options } from "../api/request.js" */
/** @import { Game } from "../api/types.js" */
/** @import { Session } from "./session.js" */

/** @param {Game} game */
const hidesNothing = ({ piles }) =>
  piles.every(({ kind, face_down }) => !face_down || (kind === "stock" && hasWaste(piles)));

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
    const { game, live } = this.session;
    const { id, version } = game;
    const [playing, asks] = [game.status === "playing", hasSolver(game.variant)];
    const finish = playing ? this.#restOfWin() : [];
    this.#settle(playing ? this.#deadEndSoFar(asks) : "no", finish);
    if (!playing || this.deadEnd === "proved" || finish.length || !(asks || hidesNothing(game)))
      return;

    const signal = this.session.untilChange();
    /** @type {<Answer>(ask: (options: Options) => Promise<Answer>) => Promise<Answer | null>} */
    const whenSent = (ask) =>
      askWhenIdle((options) => live.settled().then(() => ask(options)), signal);
    const outlook = await whenSent((options) => getOutlook(id, options));
    if (outlook?.version !== version) return;
    this.#settle(outlook.dead_end ? "proved" : "no", outlook.finish ?? []);
    if (outlook.dead_end || outlook.finish || !isCoached(game) || !hidesNothing(game)) return;
    const solution = await whenSent((options) => getSolution(id, { at: version }, options));
    if (solution?.verdict === "winnable") this.#settle("no", solution.moves);
  }

  /** A win holds for as long as play stays on its line, so an undo needs no connection. */
  #restOfWin() {
    const [{ path, game }, { moves, start }] = [this.session, this.#win];
    const isOnLine = path.every((move, index) => move === moves[index]);
    return isOnLine && (path.length >= start || hidesNothing(game)) ? moves.slice(path.length) : [];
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
