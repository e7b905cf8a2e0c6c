/** Hints: the first request shows the move, and a second plays it. */

import { getHint, getOutlook } from "../api/coaching.js";
import { describeMove } from "../table/words.js";
import { toast } from "../ui/notices.js";
import { withoutUndos } from "./session.js";
import { say } from "../words/say.js";

/** @import { LegalMove } from "../api/types.js" */
/** @import { Session } from "./session.js" */

/** @type {(start: string[], whole: string[]) => boolean} */
const begins = (start, whole) => start.every((move, index) => move === whole[index]);

/** @type {(path: string[], plan: string[]) => string | undefined} */
const nextOf = (path, plan) => (begins(path, plan) ? plan[path.length] : undefined);

export class Hints {
  /** The moves from the opening to the end of a review's line. @type {string[]} */
  #line = [];
  /** The same for the solver's plan, which holds while the player follows it. @type {string[]} */
  #plan = [];
  #planStart = 0;
  /** @type {{move: LegalMove, targets: string[]} | null} */
  #shown = null;

  /**
   * @param {Session} session
   * @param {{from?: string, line?: string}} lead Moves to lead along from a version, by commas.
   */
  constructor(session, { from, line }) {
    this.session = session;
    if (line)
      this.#line = [
        ...withoutUndos(session.live.moves.slice(0, Number(from) || 0)),
        ...line.split(","),
      ];
    session.addEventListener("change", () => (this.#shown = null));
  }

  get isLeading() {
    return this.#line.length > 0 && nextOf(this.session.path, this.#line) !== undefined;
  }

  async ask() {
    const { session } = this;
    const { board, path, game } = session;
    // Only a move that is still lit up is played: the player may have put it away, or picked up another.
    if (this.#shown?.targets === board.litTargets) return session.playOrWarn(this.#shown.move);
    const planned = [
      nextOf(path, this.#line),
      path.length >= this.#planStart && nextOf(path, this.#plan),
    ];
    const known = planned.flatMap((text) => game.legal_moves.filter(({ move }) => move === text));
    const signal = session.untilChange();
    const move = known.at(0) ?? (await this.#askTheSolver(signal));
    if (!move || signal.aborted) return;
    const { source, target, count } = move;
    this.#shown = { move, targets: [target ?? source] };
    board.highlight(target ? { pile: source, count } : null, this.#shown.targets);
    const hasStrayed = !begins(path, this.#line) && !begins(this.#line, path);
    const advice = say("hint.shown", { move: describeMove(game.piles, move) });
    toast(hasStrayed ? `${advice} ${say("hint.leftTheLine")}` : advice);
  }

  /** @param {AbortSignal} signal */
  async #askTheSolver(signal) {
    const { session } = this;
    const { path, game } = session;
    await session.sent();
    const { version, moves } = await getHint(game.id, signal);
    if (version !== game.version) return void (await session.live.refresh());
    if (!moves.length) {
      const { dead_end } = await getOutlook(game.id, { signal });
      return void toast(say(dead_end ? "hint.deadEnd" : "hint.gaveUp"));
    }
    [this.#plan, this.#planStart] = [[...path, ...moves], path.length];
    return game.legal_moves.find(({ move }) => move === moves[0]);
  }
}
