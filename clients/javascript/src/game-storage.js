/** The recent games that a client keeps in its storage, and their unsent moves. */

import { Store } from "./store.js";

/** @import { Confirmed } from "./reading.js" */
/** @import { StorageLike } from "./store.js" */
/** @typedef {{version: number, moves: string[]}} Unsent Moves, and the version that they follow. */

const MOST_GAMES = 10;
/** @type {StorageLike} */
const NOWHERE = { getItem: () => null, setItem() {}, removeItem() {} };

export class GameStorage {
  #store;
  #isReal;

  /**
   * @param {StorageLike | undefined} storage
   * @param {string} prefix
   */
  constructor(storage, prefix) {
    this.#store = new Store(storage ?? NOWHERE, prefix);
    this.#isReal = Boolean(storage);
  }

  /** @returns {string[]} The latest is last. */
  gameIds() {
    return this.#store.read("games") ?? [];
  }

  /** @type {(id: string) => Confirmed | null} */
  game(id) {
    return this.#store.read(`game ${id}`);
  }

  /**
   * Keeps a game, in place of the oldest ones that have nothing unsent.
   * @param {Confirmed} confirmed
   */
  keep(confirmed) {
    const { id } = confirmed.game;
    this.#store.write(`game ${id}`, confirmed);
    if (this.gameIds().at(-1) === id) return;
    const ids = [...this.gameIds().filter((each) => each !== id), id];
    this.#store.write("games", ids);
    for (const old of ids.slice(0, -MOST_GAMES)) if (!this.hasUnsent(old)) this.forget(old);
  }

  /** @param {string} id */
  forget(id) {
    this.#store.write(`game ${id}`, null);
    this.#store.write(`unsent ${id}`, null);
    const left = this.gameIds().filter((each) => each !== id);
    this.#store.write("games", left.length ? left : null);
  }

  /**
   * Whether a later visit would find a game and its unsent moves.
   * @param {string} id
   */
  isSaved(id) {
    const names = ["games", `game ${id}`, `unsent ${id}`];
    return this.#isReal && names.every((name) => this.#store.isSaved(name));
  }

  /** @param {string} id */
  hasUnsent(id) {
    return Object.keys(this.unsent(id)).length > 0;
  }

  /**
   * Gives a game's unsent moves by who made them, since tabs share a storage.
   * @type {(id: string) => Record<string, Unsent>}
   */
  unsent(id) {
    return this.#store.read(`unsent ${id}`) ?? {};
  }

  /** @type {(id: string, author: string, unsent: Unsent | null) => void} */
  setUnsent(id, author, unsent) {
    const all = Object.entries({ ...this.unsent(id), [author]: unsent });
    const waiting = all.filter(([, each]) => each?.moves.length);
    this.#store.write(`unsent ${id}`, waiting.length ? Object.fromEntries(waiting) : null);
  }
}
