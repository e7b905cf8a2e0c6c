/** A game that shows each move at once, and sends it in the background. */

import { newKey, Problem } from "./http.js";
import { Outbox } from "./outbox.js";
import { IllegalMove } from "./rules/errors.js";
import { parseMove } from "./rules/variant.js";

/** @import { Hint, LegalMove, Outlook } from "./api.js" */
/** @import { RougeForty } from "./client.js" */
/** @import { Persistence } from "./http.js" */
/** @import { Line } from "./line.js" */
/** @import { Origin } from "./outbox.js" */
/** @import { Shelf } from "./shelf.js" */

/**
 * @typedef {object} Conflict
 * @property {string[]} dropped The moves that were lost, in order.
 * @property {Problem | null} problem The service's refusal, if it made one.
 */

/**
 * @typedef {object} Events
 * @property {CustomEvent<{move: string | null}>} change It has the move, if one has just been shown.
 * @property {CustomEvent<Conflict>} conflict
 */

/** Get one from a client's `newGame` or `openGame`. */
export class Game extends EventTarget {
  #client;
  #outbox;

  /**
   * @param {RougeForty} client
   * @param {Shelf} shelf
   * @param {Line} line
   * @param {Origin} origin
   */
  constructor(client, shelf, line, origin) {
    super();
    this.#client = client;
    this.#outbox = new Outbox(client, shelf, line, {
      onChange: () => this.#tell("change", { move: null }),
      onConflict: (dropped, problem) => this.#tell("conflict", { dropped, problem }),
    });
    this.#outbox.open(origin);
  }

  /** The API's game, as it is after every move made so far. */
  get shown() {
    return this.#outbox.line.shown;
  }

  /** The API's game, as the service last confirmed it. */
  get confirmed() {
    return this.#outbox.line.confirmed.game;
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
    return this.#outbox.line.moves;
  }

  /** For each pile, how many of its face-down cards lie on top until the service shows them. */
  get turning() {
    return this.#outbox.line.turning;
  }

  /** How many moves the service has yet to confirm. */
  get pending() {
    return this.#outbox.line.queue.length;
  }

  /** What holds up sending, or `null`. */
  get trouble() {
    return this.#outbox.trouble;
  }

  /**
   * Makes a move. Throws `IllegalMove`, or `MalformedInput` for what is no move at all.
   * @param {string | LegalMove} move
   */
  play(move) {
    const outbox = this.#outbox;
    outbox.signal.throwIfAborted();
    const text = this.#parse(move);
    const showsAtOnce = outbox.line.add(text);
    outbox.save();
    outbox.send();
    this.#tell("change", { move: showsAtOnce ? text : null });
  }

  /**
   * Gives the reason for which `play` would refuse a move, or `null`.
   * @param {string | LegalMove} move
   */
  whyNot(move) {
    try {
      this.#outbox.line.judge(this.#parse(move));
      return null;
    } catch (error) {
      if (error instanceof IllegalMove) return error.reason;
      throw error;
    }
  }

  /**
   * Plays moves that were kept elsewhere, but for those that the game has. Gives any that do not fit.
   * @param {{version: number, moves: string[]}} kept The moves, and the version that they follow.
   */
  merge({ version, moves }) {
    const left = this.#outbox.line.merge({
      version,
      moves: moves.map((move) => this.#parse(move)),
    });
    this.#outbox.save();
    this.#outbox.send();
    this.#tell("change", { move: null });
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
   * Picks the move for a tap on a pile's top `count` cards: to a foundation, else onto cards, else
   * to an empty pile. A tap on the stock deals.
   * @param {string} pile
   * @param {number} [count]
   * @returns {LegalMove | null}
   */
  tap(pile, count = 1) {
    const moves = this.legalMoves.filter(
      (legal) =>
        legal.source === pile &&
        (legal.target === null || legal.count === count) &&
        !this.warnings.some(({ move }) => move === legal.move),
    );
    /** @param {LegalMove} legal */
    const order = ({ target }) => {
      const onto = this.piles.find(({ id }) => id === target);
      return onto?.kind === "foundation" ? 0 : onto?.cards.length ? 1 : 2;
    };
    return moves.sort((a, b) => order(a) - order(b))[0] ?? null;
  }

  /** Resolves once nothing is pending. Rejects, and keeps the moves, if the token is refused. */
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
  }

  /** @returns {Promise<Hint>} */
  hint() {
    return this.#ask("GET", "/hint");
  }

  /** @returns {Promise<Outlook>} */
  outlook() {
    return this.#ask("GET", "/outlook");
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
   * Resigns the game if it is in play, and gives a new one on the same deal.
   * @param {Pick<Persistence, "onSetback">} [options]
   * @returns {Promise<Game>}
   */
  async restart(options) {
    await this.settled();
    const { status, version } = this.confirmed;
    const restarted = await this.#ask("POST", "/restart", {
      ...options,
      body: { version },
      key: newKey(),
    });
    if (status === "playing") {
      // The service has this resignation already, and will answer it as a repeat.
      this.merge({ version, moves: ["resign"] });
      await this.settled();
    }
    return this.#client.resumeGame(restarted);
  }

  /** @type {(method: string, below: string, options?: {body: object, key: string}) => Promise<any>} */
  async #ask(method, below, options) {
    await this.settled();
    const { path, signal } = this.#outbox;
    return this.#client.request(method, path + below, { ...options, signal, thinks: !options });
  }

  /** @type {<Name extends keyof Events>(name: Name, detail: Events[Name]["detail"]) => void} */
  #tell(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }

  /**
   * @template {string} Name
   * @param {Name} name
   * @param {((event: Name extends keyof Events ? Events[Name] : Event) => void) | {handleEvent(event: Event): void} | null} listener
   * @param {Parameters<EventTarget["addEventListener"]>[2]} [options]
   * @override
   */
  addEventListener(name, listener, options) {
    super.addEventListener(name, /** @type {EventListener} */ (listener), options);
  }
}
