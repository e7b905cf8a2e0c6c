/** Keeping a game's pending moves and the service in step. */

import { noChange } from "./effects.js";
import { newKey, persist, Problem, Setback } from "./http.js";
import { PendingMoves } from "./pending-moves.js";
import { askerOf, loadHistory } from "./reading.js";

/** @import { Entry } from "./api.js" */
/** @import { Change } from "./effects.js" */
/** @import { RougeForty } from "./client.js" */
/** @import { Confirmed } from "./reading.js" */
/** @import { GameStorage } from "./game-storage.js" */

/**
 * @typedef {object} Origin
 * @property {boolean} [offline] The game comes from the storage, not from the service.
 * @property {Confirmed} [stored] What the storage had before the service was asked.
 */

/**
 * @typedef {object} Listener
 * @property {(change: Change) => void} onChange
 * @property {(dropped: string[], problem: Problem | null) => void} onConflict
 */

// These refuse the caller and not the moves, which are kept for another token.
const OF_THE_CALLER = ["unauthenticated", "forbidden", "still_secret"];
// The request did not reach the service, or not whole.
const OF_THE_WAY = ["not_the_api", "malformed_json"];

/**
 * Whether a later try may fare better.
 * @param {unknown} error
 */
export const willPass = (error) =>
  error instanceof Setback ||
  (error instanceof Problem &&
    (OF_THE_WAY.includes(error.code) || error.status === 429 || error.status >= 500));

export class Outbox {
  #client;
  #games;
  #listener;
  #ask;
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
  /** @type {Setback | Problem | null} */
  trouble = null;

  /**
   * @param {RougeForty} client
   * @param {GameStorage} games
   * @param {PendingMoves} pending
   * @param {Listener} listener
   */
  constructor(client, games, pending, listener) {
    this.#client = client;
    this.#games = games;
    this.#listener = listener;
    this.pending = pending;
    this.id = pending.confirmed.game.id;
    this.signal = this.#closing.signal;
    this.#ask = askerOf(client, this.id, { signal: this.signal, once: true });
  }

  /**
   * Takes up the unsent moves that the storage holds.
   * @param {Origin} origin
   */
  open({ offline = false, stored }) {
    const lost = stored ? this.pending.succeed(new PendingMoves(stored, null)) : [];
    if (lost.length) this.#listener.onConflict(lost, null);
    if (!offline) this.#games.keep(this.pending.confirmed);
    for (const [author, unsent] of this.#othersMoves()) {
      const left = this.pending.merge(unsent);
      this.save();
      // They may only be newer than what we have read, so reading again decides.
      if (left.length) this.#hasLeftovers = true;
      else this.#games.setUnsent(this.id, author, null);
    }
    this.#stale = offline || this.#hasLeftovers;
    this.send();
  }

  #othersMoves() {
    return Object.entries(this.#games.unsent(this.id)).filter(
      ([author]) => author !== this.#author,
    );
  }

  save() {
    // Unsent moves are of no use offline without their game, which others may have crowded out.
    if (!this.#games.gameIds().includes(this.id)) this.#games.keep(this.pending.confirmed);
    this.#games.setUnsent(this.id, this.#author, this.pending.unsent);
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
    while (this.pending.queue.length || this.#hasLeftovers) await this.send();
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
    await null;
    const { signal } = this;
    try {
      while (this.#stale || this.pending.queue.length)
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

  #resume = () => {
    // The refusal was of the last token, and says nothing of this one.
    this.#report(null);
    this.send();
  };

  /** @param {Setback | Problem | null} trouble */
  #report(trouble) {
    this.trouble = trouble;
    this.#listener.onChange(noChange());
  }

  async #exchange() {
    const reading = this.#stale;
    this.#stale = false;
    this.#tokenSent = this.#client.token;
    try {
      await (reading ? this.#catchUp() : this.#submit());
    } catch (error) {
      if (!(error instanceof Problem) || OF_THE_CALLER.includes(error.code) || willPass(error)) {
        this.#stale ||= reading;
        throw error instanceof Problem && willPass(error)
          ? new Setback(error.code, 1000 * error.retryAfter, error.status)
          : error;
      }
      if (reading) return this.#giveUp(error);
      this.#refusal = error;
      this.#stale = true;
    }
  }

  async #submit() {
    const body = { moves: this.pending.nextBatch(), version: this.pending.unsent.version };
    const reply = await this.#ask("/moves", body);
    const next = this.pending.after(reply);
    if (next)
      this.#take(next, { dropped: next.merge(this.pending.unsent), applied: reply.applied });
    else this.#stale = true;
  }

  async #catchUp() {
    const leftovers = this.#hasLeftovers ? this.#othersMoves() : [];
    const next = new PendingMoves(
      await loadHistory(await this.#ask(""), this.#ask, this.pending.confirmed),
    );
    const { queue, confirmed } = this.pending;
    const refusal = this.#refusal;
    const isRefused = refusal !== null && next.confirmed.steps === confirmed.steps;
    const dropped = isRefused ? [...queue] : next.succeed(this.pending);
    for (const [author, unsent] of leftovers) {
      dropped.push(...next.merge(unsent));
      this.#games.setUnsent(this.id, author, null);
    }
    this.#hasLeftovers = false;
    const movedOn = next.confirmed.game.version > confirmed.game.version + queue.length;
    this.#take(next, { dropped, movedOn, problem: refusal });
  }

  /**
   * Drops the queue of a game that the service no longer has.
   * @param {Problem} problem
   */
  #giveUp(problem) {
    const { queue, confirmed } = this.pending;
    this.#hasLeftovers = false;
    this.#take(new PendingMoves(confirmed), { dropped: queue, movedOn: true, problem });
    if (problem.code === "not_found") this.#games.forget(this.id);
  }

  /**
   * @param {PendingMoves} pending
   * @param {{dropped: string[], movedOn?: boolean, problem?: Problem | null, applied?: Entry[]}} how
   */
  #take(pending, { dropped, movedOn = false, problem = null, applied = [] }) {
    const changes = movedOn ? [] : pending.changesSince(this.pending, applied);
    this.pending = pending;
    this.trouble = this.#refusal = null;
    this.#games.keep(pending.confirmed);
    this.save();
    for (const change of changes.length ? changes : [noChange()]) this.#listener.onChange(change);
    if (movedOn || dropped.length) this.#listener.onConflict(dropped, problem);
  }
}
