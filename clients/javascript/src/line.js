/** The moves that the service has confirmed, followed by those that it has not. It does no I/O. */

import { bare, retrace, snapshotOf } from "./reading.js";
import { IllegalMove } from "./rules/errors.js";
import { UNSEEN } from "./rules/variant.js";
import { advance, describe, isWaiting, moveOf, stepOf } from "./snapshot.js";

/** @import { Game, PlayedGame } from "./api.js" */
/** @import { Confirmed } from "./reading.js" */
/** @import { Unsent } from "./shelf.js" */

/** @type {(a: string[], b: string[]) => number} */
function sharedLength(a, b) {
  const differing = a.findIndex((move, index) => move !== b[index]);
  return differing < 0 ? a.length : differing;
}

export class Line {
  /** The confirmed snapshot and the one on show. Both are `null` if we lack the game's rules. */
  #base;
  #head;
  /** How many of the queue's last moves wait for the service to show a card, or to judge them. */
  #unjudged = 0;
  /** @type {Game | null} */
  #shown = null;
  /** @type {string[]} */
  queue = [];

  /** @param {Confirmed} confirmed */
  constructor(confirmed, base = snapshotOf(confirmed)) {
    this.confirmed = confirmed;
    this.#base = this.#head = base;
  }

  /** @returns {Unsent} */
  get unsent() {
    return { version: this.confirmed.game.version, moves: this.queue };
  }

  get moves() {
    return [...this.confirmed.steps.map(moveOf), ...this.queue];
  }

  /** @returns {Game} */
  get shown() {
    const [head, { game }] = [this.#head, this.confirmed];
    if (!this.queue.length) return game;
    return (this.#shown ??= {
      ...game,
      ...(head && describe(head)),
      ...(head && isWaiting(head) && { stuck: false }),
      ...(this.#unjudged && {
        legal_moves: [],
        safe_moves: [],
        warnings: [],
        redo_move: null,
        stuck: false,
      }),
    });
  }

  /** @returns {Record<string, number>} */
  get turning() {
    const piles = Object.values(this.#head?.piles ?? {}).filter(({ up }) => up.includes(UNSEEN));
    return Object.fromEntries(piles.map(({ id, up }) => [id, up.length - up.indexOf(UNSEEN)]));
  }

  /**
   * Queues a canonical move, and says whether it shows at once. Throws `IllegalMove`.
   * @param {string} move
   */
  add(move) {
    const next = this.#unjudged ? null : this.judge(move);
    if (next) this.#head = next;
    else this.#unjudged++;
    this.queue.push(move);
    this.#shown = null;
    return next !== null;
  }

  /**
   * Gives the snapshot after a move, or `null` if only the service can tell. Throws `IllegalMove`.
   * @param {string} move
   */
  judge(move) {
    const [head, { game }] = [this.#head, this.confirmed];
    if (head) {
      try {
        return advance(head, move);
      } catch (error) {
        const mayDependOnCard = move.includes("-") && head.status === "playing" && isWaiting(head);
        if (mayDependOnCard) return null;
        throw error;
      }
    }
    if (game.status !== "playing") throw new IllegalMove(move, "game_over");
    if (move === "undo" && !game.can_undo)
      throw new IllegalMove(
        move,
        game.move_count > game.undo_count ? "undo_past_reveal" : "nothing_to_undo",
      );
    if (
      move === "undo" ||
      move === "resign" ||
      game.legal_moves.some((legal) => legal.move === move)
    )
      return null;
    throw new IllegalMove(move, "not_listed");
  }

  /** Gives the moves that can go in one request: all of them, or those up to a card's showing. */
  nextBatch() {
    let snapshot = this.#base;
    for (const [index, move] of this.queue.entries()) {
      snapshot &&= advance(snapshot, move);
      if (!snapshot || isWaiting(snapshot)) return this.queue.slice(0, index + 1);
    }
    return [...this.queue];
  }

  /**
   * Queues as many moves as fit, whether or not we have them already, and gives back the rest.
   * @param {Unsent} unsent
   */
  merge({ version, moves }) {
    const ours = this.moves;
    const shared = sharedLength(moves, ours.slice(version));
    if (version + shared !== ours.length) return moves.slice(shared);
    for (let index = shared; index < moves.length; index++) {
      try {
        this.add(moves[index]);
      } catch (error) {
        if (error instanceof IllegalMove) return moves.slice(index);
        throw error;
      }
    }
    return [];
  }

  /**
   * Gives the line after the reply to a batch, with no queue. `null` if more than that has happened.
   * @param {PlayedGame} reply
   */
  after(reply) {
    const added = reply.applied.map(stepOf);
    const steps = [...this.confirmed.steps, ...added];
    const base = this.#base && retrace(this.#base, added, reply);
    if (reply.version !== steps.length || (this.#base && !base)) return null;
    return new Line({ ...this.confirmed, game: bare(reply), steps }, base);
  }

  /**
   * Takes over an earlier line's queue, and gives all of that line's moves that are lost.
   * @param {Line} earlier
   */
  succeed(earlier) {
    const [before, now] = [earlier, this].map(({ confirmed }) => confirmed.steps.map(moveOf));
    const kept = sharedLength(before, now);
    // The service has gone back to a backup.
    if (kept < before.length) return [...before.slice(kept), ...earlier.queue];
    return this.merge(earlier.unsent);
  }
}
