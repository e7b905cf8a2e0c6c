/** A game that shows each move at once, and sends it in the background. */

import { choicesAmong } from "./choices.js";
import { noChange } from "./effects.js";
import { emit, Emitter } from "./events.js";
import { newKey, pathOf, Problem } from "./http.js";
import { Outbox } from "./outbox.js";
import { IllegalMove } from "./rules/errors.js";
import { parseMove } from "./rules/moves.js";
import { controllerUnder, unlessAborted } from "./waiting.js";

/** @import { Hint, LegalMove, Outlook } from "./api.js" */
/** @import { Call, RougeForty } from "./client.js" */
/** @import { Change } from "./effects.js" */
/** @import { Listener } from "./events.js" */
/** @import { Persistence } from "./http.js" */
/** @import { PendingMoves } from "./pending-moves.js" */
/** @import { Origin } from "./outbox.js" */
/** @import { GameStorage } from "./game-storage.js" */

/**
 * @typedef {object} Conflict
 * @property {string[]} dropped The moves that were lost, in order.
 * @property {Problem | null} problem The service's refusal, if it made one.
 */

/**
 * @typedef {object} Events
 * @property {CustomEvent<Change>} change It has the move that has just been shown, if any, and its effects.
 * @property {CustomEvent<Conflict>} conflict
 */

/**
 * Get one from a client's `newGame` or `openGame`.
 * @extends {Emitter<Events>}
 */
export class Game extends Emitter {
  #client;
  #games;
  #outbox;
  /** Conflicts that wait for a listener. `null` once there has been one. @type {Conflict[] | null} */
  #unheard = [];
  #conflictCount = 0;
  #isRestarting = false;

  /**
   * @param {RougeForty} client
   * @param {GameStorage} games
   * @param {PendingMoves} pending
   * @param {Origin} origin
   */
  constructor(client, games, pending, origin) {
    super();
    this.#client = client;
    this.#games = games;
    this.#outbox = new Outbox(client, games, pending, {
      onChange: (change) => emit(this, "change", change),
      onConflict: (dropped, problem) => {
        this.#conflictCount++;
        if (this.#unheard) this.#unheard.push({ dropped, problem });
        else emit(this, "conflict", { dropped, problem });
      },
    });
    this.#outbox.open(origin);
  }

  /** The API's game, as it is after every move made so far. */
  get shown() {
    return this.#outbox.pending.shown;
  }

  /** The API's game, as the service last confirmed it. */
  get confirmed() {
    return this.#outbox.pending.confirmed.game;
  }

  get id() {
    return this.#outbox.id;
  }

  get piles() {
    return this.shown.piles;
  }

  get legalMoves() {
    return this.shown.legal_moves;
  }

  get safeMoves() {
    return this.shown.safe_moves;
  }

  get warnings() {
    return this.shown.warnings;
  }

  get status() {
    return this.shown.status;
  }

  get score() {
    return this.shown.score;
  }

  get canUndo() {
    return this.shown.can_undo;
  }

  get redoMove() {
    return this.shown.redo_move;
  }

  /** Every move made so far, with `undo` and `resign` kept. */
  get moves() {
    return this.#outbox.pending.moves;
  }

  /** For each pile, how many of its face-down cards lie on top until the service shows them. */
  get turning() {
    return this.#outbox.pending.turning;
  }

  /** How many moves the service has yet to confirm. */
  get pending() {
    return this.#outbox.pending.queue.length;
  }

  /** What holds up sending, or `null`. */
  get trouble() {
    return this.#outbox.trouble;
  }

  /** Whether the storage has the pending moves, so that they outlast the page. */
  get isStored() {
    return this.#games.isSaved(this.id);
  }

  /** How many conflicts it has had. While this stands, nobody else has moved. */
  get conflictCount() {
    return this.#conflictCount;
  }

  /** It aborts when the game is closed. */
  get signal() {
    return this.#outbox.signal;
  }

  /**
   * Makes a move. Throws `IllegalMove`, or `MalformedInput` for what is no move at all.
   * @param {string | LegalMove} move
   */
  play(move) {
    const outbox = this.#outbox;
    outbox.signal.throwIfAborted();
    const text = this.#parse(move);
    this.#refuseIfRestarting(text);
    const change = outbox.pending.add(text);
    outbox.save();
    outbox.send();
    emit(this, "change", change);
  }

  /** @param {string} move */
  #refuseIfRestarting(move) {
    if (this.#isRestarting) throw new IllegalMove(move, "game_over");
  }

  /**
   * Gives the `IllegalMove` that `play` would throw, or `null`.
   * @param {string | LegalMove} move
   */
  refusal(move) {
    const text = this.#parse(move);
    try {
      this.#refuseIfRestarting(text);
      this.#outbox.pending.judge(text);
      return null;
    } catch (error) {
      if (error instanceof IllegalMove) return error;
      throw error;
    }
  }

  /**
   * Gives the reason for which `play` would refuse a move, or `null`.
   * @param {string | LegalMove} move
   */
  whyNot(move) {
    return this.refusal(move)?.reason ?? null;
  }

  /**
   * Gives a move's warning, with a `key` and `values` beside its English `detail`, or `null`.
   * @param {string | LegalMove} move
   */
  warningOf(move) {
    const text = this.#parse(move);
    const listed = this.legalMoves.find((each) => text === `${each.move}:${each.count}`);
    return (
      this.#outbox.pending.warnings.find((each) => each.move === (listed?.move ?? text)) ?? null
    );
  }

  /**
   * Counts the top cards that may leave a pile together, wherever they might go.
   * @param {string} pile
   */
  movable(pile) {
    return this.#outbox.pending.movable(pile);
  }

  /**
   * Plays moves that were kept elsewhere, but for those that the game has. Gives any that do not fit.
   * @param {{version: number, moves: string[]}} kept The moves, and the version that they follow.
   */
  merge({ version, moves }) {
    const left = this.#outbox.pending.merge({
      version,
      moves: moves.map((move) => this.#parse(move)),
    });
    this.#outbox.save();
    this.#outbox.send();
    emit(this, "change", noChange());
    return left;
  }

  /** @param {string | LegalMove} move */
  #parse(move) {
    return parseMove(
      move,
      this.confirmed.piles.map(({ id }) => id),
    );
  }

  undo() {
    this.play("undo");
  }

  redo() {
    if (!this.redoMove) throw new IllegalMove("redo", "nothing_to_redo");
    this.play(this.redoMove);
  }

  /**
   * Lists the moves of a pile's top cards that differ to a player, the likeliest first: to a
   * foundation, onto its own suit, onto another, to an empty pile, to a cell. The stock's is the deal.
   * @param {string} pile
   * @param {number | null} [count] With `null`, any number of cards.
   * @returns {LegalMove[]}
   */
  choices(pile, count = null) {
    return choicesAmong(this.legalMoves, this.piles, pile, count);
  }

  /**
   * Picks the likeliest move of a pile's top `count` cards that is not warned of.
   * @param {string} pile
   * @param {number} [count]
   * @returns {LegalMove | null}
   */
  tap(pile, count = 1) {
    const unwarned = this.legalMoves.filter(({ move }) =>
      this.warnings.every((warning) => warning.move !== move),
    );
    return choicesAmong(unwarned, this.piles, pile, count)[0] ?? null;
  }

  /** Resolves once nothing is pending. Rejects, and keeps the moves, if they need another token. */
  settled() {
    return this.#outbox.settled();
  }

  /** Reads the game again, for moves made elsewhere or a deadline that has passed. */
  refresh() {
    return this.#outbox.refresh();
  }

  /** Stops sending. Moves that are pending stay in the storage, for `openGame`. */
  close() {
    this.#outbox.close();
    for (const conflict of this.#unheard?.splice(0) ?? [])
      emit(this.#client, "conflict", { id: this.id, ...conflict });
  }

  /**
   * @param {Persistence} [options]
   * @returns {Promise<Hint>}
   */
  hint(options) {
    return this.#ask("GET", "/hint", { ...options, thinks: true });
  }

  /**
   * @param {Persistence} [options]
   * @returns {Promise<Outlook>}
   */
  outlook(options) {
    return this.#ask("GET", "/outlook", { ...options, thinks: true });
  }

  /** Ends the game, and gives it as the service has it. Rejects if it had moved on elsewhere. */
  async resign() {
    if (this.status !== "playing")
      throw new Problem({ code: "game_over", status: 409, detail: "the game is over" });
    this.play("resign");
    await this.settled();
    if (this.confirmed.status === "resigned") return this.confirmed;
    const code = this.confirmed.status === "playing" ? "version_conflict" : "game_over";
    throw new Problem({ code, status: 409, detail: "the service did not take the resignation" });
  }

  /**
   * Resigns the game if it is in play, and gives a new one on the same deal. Once its moves are
   * sent it takes no more, unless the restart fails.
   * @param {Pick<Persistence, "onSetback">} [options]
   * @returns {Promise<Game>}
   */
  async restart(options) {
    await this.settled();
    const { status, version } = this.confirmed;
    this.#isRestarting = true;
    const call = { ...options, body: { version }, key: newKey() };
    const restarted = await this.#ask("POST", "/restart", call).finally(
      () => (this.#isRestarting = false),
    );
    if (status === "playing") {
      // The service has this resignation already, and will answer it as a repeat.
      this.merge({ version, moves: ["resign"] });
      await this.settled();
    }
    return this.#client.resumeGame(restarted);
  }

  /** @type {(method: string, below: string, options: Call & Persistence) => Promise<any>} */
  async #ask(method, below, options) {
    const asking = controllerUnder(options.signal);
    const { signal } = asking;
    this.signal.throwIfAborted();
    this.signal.addEventListener("abort", () => asking.abort(), { signal });
    try {
      await unlessAborted(this.settled(), signal);
      return await this.#client.request(method, pathOf(this.id) + below, { ...options, signal });
    } finally {
      asking.abort();
    }
  }

  /**
   * The first listener for `conflict` also hears of those before it.
   * @template {string} Name
   * @param {Name} name
   * @param {Listener<Events, Name>} listener
   * @param {Parameters<EventTarget["addEventListener"]>[2]} [options]
   * @override
   */
  addEventListener(name, listener, options) {
    super.addEventListener(name, listener, options);
    if (name === "conflict") queueMicrotask(() => this.#tellUnheard());
  }

  #tellUnheard() {
    const conflicts = this.#unheard ?? [];
    this.#unheard = null;
    for (const conflict of conflicts) emit(this, "conflict", conflict);
  }
}
