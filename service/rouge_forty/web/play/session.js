/** One game in play: it sends the player's moves in order and keeps the board true to the replies. */

import { getGame, getHistory, submitMoves } from "../api/games.js";
import { Problem } from "../api/request.js";
import { noteUnsent, unsentIn } from "../api/unsent.js";
import { applyEffects, withId } from "../table/piles.js";
import { describeEntry, inPlainWords } from "../table/words.js";
import { narrate, toast, toastFailure } from "../ui/notices.js";

/** @import { Entry, Game, LegalMove } from "../api/types.js" */
/** @import { Board } from "../table/board.js" */
/** @import { Stopwatch } from "./stopwatch.js" */

const BATCH_STEP_MS = 90;

/** @type {(a: {piles: unknown}, b: {piles: unknown}) => boolean} */
const lookAlike = (a, b) => JSON.stringify(a.piles) === JSON.stringify(b.piles);

/** Dispatches `change` when the game has changed, and `step` as each move of a batch is shown. */
export class Session extends EventTarget {
  /** @type {(() => unknown)[]} */
  #waiting = [];
  #stalled = false;
  #undoing = false;
  #resigning = false;
  #changed = new AbortController();
  busy = false;

  /**
   * @param {Game & {applied?: Entry[]}} game
   * @param {Board} board
   * @param {Stopwatch} stopwatch
   */
  constructor(game, board, stopwatch) {
    super();
    this.game = game;
    this.board = board;
    this.stopwatch = stopwatch;
  }

  /** A signal that aborts when the game changes or the player leaves it. */
  untilChange() {
    return AbortSignal.any([this.#changed.signal, this.board.signal]);
  }

  /**
   * Runs an action once those before it are done, so that it sees the latest legal moves. While a
   * request is held up, actions are dropped: impatient taps must not all land on its return.
   * @param {() => unknown} action
   */
  async act(action) {
    if (this.#stalled) return;
    this.#waiting.push(action);
    await this.#work();
  }

  /** Takes back one move. Asking again before that shows is impatience, and is ignored. */
  async undo() {
    if (this.#undoing) return;
    this.#undoing = true;
    await this.act(() => this.game.can_undo && this.submit(["undo"]));
    if (!this.busy) this.#undoing = false;
  }

  /** Resigns as soon as the service can be told. The player has confirmed it, so it is never dropped. */
  async resign() {
    this.#resigning = true;
    noteUnsent(this.game.id, { resignation: true });
    if (this.#stalled) toast("The game will be resigned as soon as the service answers.");
    await this.#work();
  }

  /** Sends what an earlier visit to this game could not, and says what became of it. */
  sendUnsent() {
    const { submission, resignation } = unsentIn(this.game.id);
    if (submission) this.act(() => this.#settle(submission));
    if (resignation) this.resign();
  }

  /**
   * Plays a listed move. Its cards set off at once, without waiting for the reply.
   * @param {LegalMove} legal
   */
  play({ move, source, target, count }) {
    if (target) {
      const transfers = [
        { source, target, cards: withId(this.game.piles, source).cards.slice(-count) },
      ];
      this.board.show(
        applyEffects(this.game.piles, { turned_down: [], transfers, turned_up: [] }),
        transfers,
      );
    }
    return this.submit([move]);
  }

  /**
   * Submits moves and shows what came of them. False if they were refused.
   * @param {string[]} moves
   * @param {(detail: string) => string} [reword] Puts the rules' refusal in the player's words.
   */
  async submit(moves, reword = (detail) => inPlainWords(this.board.variant, detail)) {
    const { board, game } = this;
    const shownAlready = board.piles !== game.piles;
    toast("");
    noteUnsent(game.id, { submission: { version: game.version, moves } });
    try {
      const reply = await submitMoves(game, moves, this.#options).finally(() => {
        if (!board.signal.aborted) noteUnsent(game.id, { submission: undefined });
      });
      if (!shownAlready)
        await board.playOut(reply.applied, BATCH_STEP_MS, () =>
          this.dispatchEvent(new Event("step")),
        );
      narrate(describeEntry(board.variant, reply.applied[reply.applied.length - 1]));
      await this.#adopt(reply);
      return true;
    } catch (error) {
      this.#waiting = [];
      board.show(this.game.piles);
      const code = error instanceof Problem && error.code;
      const wasListed = game.legal_moves.some(({ move }) => move === moves[0]);
      if (code === "illegal_move" && !wasListed)
        toast(reword(/** @type {Error} */ (error).message));
      else if (code === "not_found") toast("The service no longer has this game. Start a new one.");
      else if (code === "version_conflict" || code === "game_over" || code === "illegal_move")
        await this.refresh("This game had moved on in another window. It is up to date now.");
      else throw error;
      return false;
    }
  }

  /**
   * Takes up the game as the service has it: another tab may have moved, time may have run out, or
   * the service may have gone back to a backup.
   * @param {string} [notice] What to say if it has moved on.
   */
  async refresh(notice = "") {
    const before = this.game;
    const game = await getGame(before.id, this.#options);
    if (game.version === before.version && lookAlike(game, before)) return;
    await this.#adopt(game);
    if (game.version <= before.version)
      toast("The service has lost your latest moves. This is the table as it has it.");
    else if (game.status === "playing") toast(notice);
  }

  get #options() {
    const onDelay = () => {
      this.#stalled = true;
      this.#waiting = [];
    };
    return { signal: this.board.signal, onDelay };
  }

  async #work() {
    if (this.busy) return;
    this.#setBusy(true);
    while (!this.board.signal.aborted && (this.#waiting.length || this.#resigning)) {
      const next = this.#waiting.shift() ?? this.#takeResignation();
      try {
        if (this.game.status === "playing") await next();
      } catch (error) {
        toastFailure(error);
      }
      this.#stalled = false;
    }
    this.#undoing = false;
    this.#setBusy(false);
  }

  #takeResignation() {
    this.#resigning = false;
    noteUnsent(this.game.id, { resignation: undefined });
    return () => this.submit(["resign"]);
  }

  /** @param {{version: number, moves: string[]}} submission */
  async #settle({ version, moves }) {
    if (version === this.game.version) {
      if (await this.submit(moves))
        toast("Your last move had not reached the service. It has been played now.");
      return;
    }
    const entries = await getHistory(this.game.id, this.#options);
    noteUnsent(this.game.id, { submission: undefined });
    if (entries[version]?.move !== moves[0])
      toast("Your last move here never reached the service, and the game has changed since.");
  }

  /** @param {Game} game */
  async #adopt(game) {
    await this.stopwatch.catchUp(game, this.#options);
    this.game = game;
    if (!lookAlike(game, this.board)) this.board.show(game.piles);
    this.board.piles = game.piles;
    this.#changed.abort();
    this.#changed = new AbortController();
    this.dispatchEvent(new Event("change"));
  }

  /** @param {boolean} busy */
  #setBusy(busy) {
    this.busy = busy;
    this.board.element.ariaBusy = String(busy);
  }
}
