/** The moves that the service has confirmed, followed by those that it has not. It does no I/O. */

import { changeOf, newlyShown, noChange } from "./effects.js";
import { retrace, snapshotOf, withoutToken } from "./reading.js";
import { IllegalMove } from "./rules/errors.js";
import { UNSEEN } from "./rules/piles.js";
import { advance, describe, isWaiting, moveOf, stepOf } from "./snapshot.js";

/** @import { Entry, Game, PlayedGame } from "./api.js" */
/** @import { Change } from "./effects.js" */
/** @import { Snapshot } from "./snapshot.js" */
/** @import { Confirmed } from "./reading.js" */
/** @import { Unsent } from "./game-storage.js" */

/** @type {(a: string[], b: string[]) => number} */
function sharedLength(a, b) {
  const differing = a.findIndex((move, index) => move !== b[index]);
  return differing < 0 ? a.length : differing;
}

export class PendingMoves {
  /**
   * The confirmed snapshot, then that after each move on show. Empty if we lack the game's rules.
   * @type {Snapshot[]}
   */
  #trail;
  /** @type {Game | null} */
  #shown = null;
  /** @type {string[]} */
  queue = [];

  /** @param {Confirmed} confirmed */
  constructor(confirmed, base = snapshotOf(confirmed)) {
    this.confirmed = confirmed;
    this.#trail = base ? [base] : [];
  }

  get #base() {
    return this.#trail.at(0) ?? null;
  }

  get #head() {
    return this.#trail.at(-1) ?? null;
  }

  /** Whether the queue's last moves wait for the service to show a card, or to judge them. */
  get #hasUnjudged() {
    return this.queue.length > Math.max(0, this.#trail.length - 1);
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
      ...(this.#hasUnjudged && {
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
   * Counts the top cards that may leave a pile together.
   * @param {string} pile
   */
  movable(pile) {
    const head = this.#head;
    if (head) return head.rules.judgeOf(head.piles).movable(head.piles[pile]);
    const moves = this.shown.legal_moves.filter(({ source, target }) => source === pile && target);
    return Math.max(0, ...moves.map(({ count }) => count));
  }

  /** The warnings, with a key and values where we have the game's rules. */
  get warnings() {
    const [head, { warnings, legal_moves }] = [this.#head, this.shown];
    if (head) return head.rules.warnings(head.piles, legal_moves);
    return warnings.map((warning) => ({ ...warning, key: null, values: { color: undefined } }));
  }

  /**
   * Queues a move, and gives its change if it shows at once. Throws `IllegalMove`.
   * @param {string} move
   */
  add(move) {
    const next = this.judge(move);
    this.queue.push(next?.move ?? this.#asListed(move) ?? move);
    this.#shown = null;
    return next ? this.#changeTo(this.#trail.push(next) - 1) : noChange();
  }

  /**
   * Finds a move among the service's legal ones, where we lack the game's rules.
   * @param {string} text
   */
  #asListed(text) {
    const legalMoves = this.#base || this.queue.length ? [] : this.confirmed.game.legal_moves;
    return legalMoves.find(({ move, count }) => [move, `${move}:${count}`].includes(text))?.move;
  }

  /** @param {number} index In the trail. */
  #changeTo(index) {
    return changeOf(this.queue[index - 1], this.#trail[index - 1].piles, this.#trail[index].piles);
  }

  /**
   * Lists what shows now and did not before: cards that were turned up, then moves that had waited.
   * @param {PendingMoves} earlier
   * @param {Entry[]} applied What the service has just done.
   * @returns {Change[]}
   */
  changesSince(earlier, applied) {
    const before = earlier.#head;
    if (!before)
      return applied.map(({ move, turned_down, transfers, turned_up }) => ({
        ...{ move, turned_down, transfers, turned_up },
      }));
    const same = this.#trail.findIndex(({ version }) => version === before.version);
    if (same < 0) return [];
    const turned_up = newlyShown(before.piles, this.#trail[same].piles);
    const later = this.#trail.slice(same + 1).map((_, n) => this.#changeTo(same + 1 + n));
    return turned_up.length ? [{ ...noChange(), turned_up }, ...later] : later;
  }

  /**
   * Gives the snapshot after a move, or `null` if only the service can tell. Throws `IllegalMove`.
   * @param {string} move
   */
  judge(move) {
    const [head, { game }] = [this.#head, this.confirmed];
    if (this.#hasUnjudged) return null;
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
    if (move === "undo" || move === "resign" || this.#asListed(move)) return null;
    throw new IllegalMove(move, "not_listed");
  }

  /** Gives the moves that can go in one request: all of them, or those up to a card's showing. */
  nextBatch() {
    if (!this.#base) return this.queue.slice(0, 1);
    const revealing = this.#trail.findIndex(isWaiting);
    return this.queue.slice(0, revealing > 0 ? revealing : undefined);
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
   * Gives what is confirmed after a batch, with no queue. `null` if more than that has happened.
   * @param {PlayedGame} reply
   */
  after(reply) {
    const added = reply.applied.map(stepOf);
    const steps = [...this.confirmed.steps, ...added];
    const base = this.#base && retrace(this.#base, added, reply);
    if (reply.version !== steps.length || (this.#base && !base)) return null;
    return new PendingMoves({ ...this.confirmed, game: withoutToken(reply), steps }, base);
  }

  /**
   * Takes over an earlier one's queue, and gives all of its moves that are lost.
   * @param {PendingMoves} earlier
   */
  succeed(earlier) {
    const [before, now] = [earlier, this].map(({ confirmed }) => confirmed.steps.map(moveOf));
    const kept = sharedLength(before, now);
    // The service has gone back to a backup.
    if (kept < before.length) return [...before.slice(kept), ...earlier.queue];
    return this.merge(earlier.unsent);
  }
}
