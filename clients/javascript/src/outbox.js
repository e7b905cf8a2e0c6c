/** Keeping a line of moves and the service in step. */

import { newKey, pathOf, pause, persist, Problem, Setback } from "./http.js";
import { Line } from "./line.js";
import { complete } from "./reading.js";

/** @import { RougeForty } from "./client.js" */
/** @import { Confirmed } from "./reading.js" */
/** @import { Shelf } from "./shelf.js" */

/**
 * @typedef {object} Origin
 * @property {boolean} [offline] The game comes from the storage, not from the service.
 * @property {Confirmed} [stored] What the storage had before the service was asked.
 */

/**
 * @typedef {object} Listener
 * @property {() => void} onChange
 * @property {(dropped: string[], problem: Problem | null) => void} onConflict
 */

// These say nothing against the moves, which are kept for another token or another try.
/** @param {Problem} problem */
const needsToken = ({ code }) => code === "unauthenticated" || code === "not_the_api";
/** @param {Problem} problem */
const willPass = ({ status }) => status === 429 || status >= 500;

export class Outbox {
  #client;
  #shelf;
  #listener;
  #author = newKey();
  #closing = new AbortController();
  /** @type {Promise<void> | null} */
  #working = null;
  /** Whether the game has to be read before anything more is sent. */
  #stale = false;
  /** @type {Problem | null} */
  #refusal = null;
  /** Whether the storage has moves of another tab or visit that do not fit ours. */
  #hasLeftovers = false;
  /** @type {string | null} */
  #tokenSent = null;
  /** Moves that were found to be lost before anyone could listen. @type {string[]} */
  #untold = [];
  /** @type {Setback | Problem | null} */
  trouble = null;

  /**
   * @param {RougeForty} client
   * @param {Shelf} shelf
   * @param {Line} line
   * @param {Listener} listener
   */
  constructor(client, shelf, line, listener) {
    this.#client = client;
    this.#shelf = shelf;
    this.#listener = listener;
    this.line = line;
    this.id = line.confirmed.game.id;
    this.path = pathOf(this.id);
    this.signal = this.#closing.signal;
  }

  /**
   * Takes up the unsent moves that the storage holds.
   * @param {Origin} origin
   */
  open({ offline = false, stored }) {
    if (stored) this.#untold = this.line.succeed(new Line(stored, null));
    if (!offline) this.#shelf.keep(this.line.confirmed);
    for (const [author, unsent] of this.#othersMoves()) {
      const left = this.line.merge(unsent);
      this.save();
      // They may only be newer than what we have read, so reading again decides.
      if (left.length) this.#hasLeftovers = true;
      else this.#shelf.setUnsent(this.id, author, null);
    }
    this.#stale = offline || this.#hasLeftovers;
    this.send();
  }

  #othersMoves() {
    return Object.entries(this.#shelf.unsent(this.id)).filter(
      ([author]) => author !== this.#author,
    );
  }

  save() {
    // Unsent moves are of no use offline without their game, which others may have crowded out.
    if (!this.#shelf.gameIds().includes(this.id)) this.#shelf.keep(this.line.confirmed);
    this.#shelf.setUnsent(this.id, this.#author, this.line.unsent);
  }

  /**
   * Sends the queue, unless that is under way. Rejects if it has to stop with moves in it.
   * @returns {Promise<void>}
   */
  send() {
    if (!this.#working) {
      this.#working = this.#work();
      this.#working.catch(() => {});
    }
    return this.#working;
  }

  async settled() {
    while (this.line.queue.length || this.#untold.length || this.#hasLeftovers) await this.send();
  }

  refresh() {
    this.#stale = true;
    return this.send();
  }

  close() {
    this.#closing.abort();
  }

  async #work() {
    // Moves that are made in one go share a request.
    await (this.#untold.length ? pause(0) : null);
    const { signal } = this;
    try {
      if (this.#untold.length) this.#listener.onConflict(this.#untold.splice(0), null);
      while (this.#stale || this.line.queue.length)
        await persist(() => this.#exchange(), {
          signal,
          onSetback: (setback) => this.#report(setback),
        });
    } catch (error) {
      this.#working = null;
      if (error instanceof Problem) {
        if (this.#tokenSent !== this.#client.token) return this.send();
        this.#client.addEventListener("token", this.#resume, { once: true, signal });
        this.#report(error);
      }
      throw error;
    }
    this.#working = null;
  }

  #resume = () => void this.send();

  /** @param {Setback | Problem} trouble */
  #report(trouble) {
    this.trouble = trouble;
    this.#listener.onChange();
  }

  async #exchange() {
    const reading = this.#stale;
    this.#stale = false;
    this.#tokenSent = this.#client.token;
    try {
      await (reading ? this.#catchUp() : this.#submit());
    } catch (error) {
      if (!(error instanceof Problem) || needsToken(error) || willPass(error)) {
        this.#stale ||= reading;
        throw error instanceof Problem && willPass(error)
          ? new Setback(error.code, 1000 * error.retryAfter)
          : error;
      }
      if (reading) return this.#giveUp(error);
      this.#refusal = error;
      this.#stale = true;
    }
  }

  /** @type {(method: string, below: string, body?: object) => Promise<any>} */
  #request(method, below, body) {
    return this.#client.request(method, this.path + below, {
      body,
      signal: this.signal,
      once: true,
    });
  }

  async #submit() {
    const body = { moves: this.line.nextBatch(), version: this.line.unsent.version };
    const next = this.line.after(await this.#request("POST", "/moves", body));
    if (next) this.#take(next, next.merge(this.line.unsent), false, null);
    else this.#stale = true;
  }

  async #catchUp() {
    const read = (/** @type {string} */ below) => this.#request("GET", below);
    const leftovers = this.#hasLeftovers ? this.#othersMoves() : [];
    const next = new Line(await complete(await read(""), read, this.line.confirmed));
    const { queue, confirmed } = this.line;
    const refusal = this.#refusal;
    const isRefused = refusal !== null && next.confirmed.steps === confirmed.steps;
    const dropped = isRefused ? [...queue] : next.succeed(this.line);
    for (const [author, unsent] of leftovers) {
      dropped.push(...next.merge(unsent));
      this.#shelf.setUnsent(this.id, author, null);
    }
    this.#hasLeftovers = false;
    const movedOn = next.confirmed.game.version > confirmed.game.version + queue.length;
    this.#take(next, dropped, movedOn, refusal);
  }

  /**
   * Drops the queue of a game that the service no longer has, or will not show.
   * @param {Problem} problem
   */
  #giveUp(problem) {
    const { queue, confirmed } = this.line;
    this.#hasLeftovers = false;
    this.#take(new Line(confirmed), queue, true, problem);
    if (problem.code === "not_found") this.#shelf.forget(this.id);
  }

  /** @type {(line: Line, dropped: string[], differs: boolean, problem: Problem | null) => void} */
  #take(line, dropped, differs, problem) {
    this.line = line;
    this.trouble = this.#refusal = null;
    this.#shelf.keep(line.confirmed);
    this.save();
    this.#listener.onChange();
    if (differs || dropped.length) this.#listener.onConflict(dropped, problem);
  }
}
