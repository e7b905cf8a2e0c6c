/** Hints: the first request shows the move, and a second plays it. */

import { getHint } from "../api/coaching.js";
import { describeMove } from "../table/words.js";
import { toast } from "../ui/notices.js";
import { playOrWarn } from "./warnings.js";

/** @import { Hint, LegalMove } from "../api/types.js" */
/** @import { Session } from "./session.js" */

export class Hints {
  /**
   * The rest of the solver's plan, which holds for as long as the player follows it.
   * @type {Hint | null}
   */
  #plan = null;
  /** @type {{move: LegalMove, targets: string[]} | null} */
  #shown = null;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    session.addEventListener("change", () => this.#follow());
  }

  async ask() {
    const { session } = this;
    const shown = this.#shown;
    // Only a move that is still lit up is played: the player may have put it away, or picked up another.
    if (shown?.targets === session.board.litTargets)
      return session.act(() => this.#shown === shown && playOrWarn(session, shown.move));
    // This waits outside the session's queue, so the player can move on while the solver thinks.
    this.#plan ??= await getHint(session.game.id, session.board.signal);
    return session.act(() => this.#show());
  }

  async #show() {
    const { game, board } = this.session;
    const plan = this.#plan;
    if (plan?.version !== game.version) {
      this.#plan = null;
      if (plan && plan.version > game.version) await this.session.refresh();
      return;
    }
    const move = game.legal_moves.find((each) => each.move === plan.moves[0]);
    if (!move)
      return toast("The solver sees no way forward. Undo some moves, or start a new game.");
    const { source, target, count } = move;
    this.#shown = { move, targets: [target ?? source] };
    board.highlight(target ? { pile: source, count } : null, this.#shown.targets);
    toast(`${describeMove(game.piles, move)}. Ask again to play it.`);
  }

  #follow() {
    const { version, applied } = this.session.game;
    const [next, ...rest] = this.#plan?.moves ?? [];
    const followed = applied?.[0].move === next && this.#plan?.version === version - 1;
    this.#plan = followed && rest.length ? { version, moves: rest } : null;
    this.#shown = null;
  }
}
