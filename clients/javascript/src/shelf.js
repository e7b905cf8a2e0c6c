/** What a client keeps in its storage: a guest's token, recent games, and their unsent moves. */

/** @import { Confirmed } from "./reading.js" */
/** @typedef {{getItem(key: string): string | null, setItem(key: string, value: string): void, removeItem(key: string): void}} StorageLike */
/** @typedef {{version: number, moves: string[]}} Unsent Moves, and the version that they follow. */

const MOST_GAMES = 10;

export class Shelf {
  #storage;
  #prefix;

  /**
   * @param {StorageLike | undefined} storage
   * @param {string} url Every key holds it, so that no token is offered to another service.
   */
  constructor(storage, url) {
    this.#storage = storage;
    this.#prefix = `rouge-forty-client ${url} `;
  }

  /** @param {string} name */
  read(name) {
    try {
      return JSON.parse(this.#storage?.getItem(this.#prefix + name) ?? "null");
    } catch {
      return null;
    }
  }

  /** @type {(name: string, value: unknown) => void} */
  write(name, value) {
    try {
      if (value === null) this.#storage?.removeItem(this.#prefix + name);
      else this.#storage?.setItem(this.#prefix + name, JSON.stringify(value));
    } catch {
      // A full or forbidden storage must not stop play. Moves still go up while the client lives.
    }
  }

  /** @returns {string[]} The latest is last. */
  gameIds() {
    return this.read("games") ?? [];
  }

  /** @type {(id: string) => Confirmed | null} */
  game(id) {
    return this.read(`game ${id}`);
  }

  /**
   * Keeps a game, in place of the oldest ones that have nothing unsent.
   * @param {Confirmed} confirmed
   */
  keep(confirmed) {
    const { id } = confirmed.game;
    this.write(`game ${id}`, confirmed);
    if (this.gameIds().at(-1) === id) return;
    const ids = [...this.gameIds().filter((each) => each !== id), id];
    this.write("games", ids);
    for (const old of ids.slice(0, -MOST_GAMES)) if (!this.hasUnsent(old)) this.forget(old);
  }

  /** @param {string} id */
  forget(id) {
    this.write(`game ${id}`, null);
    this.write(`unsent ${id}`, null);
    const left = this.gameIds().filter((each) => each !== id);
    this.write("games", left.length ? left : null);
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
    return this.read(`unsent ${id}`) ?? {};
  }

  /** @type {(id: string, author: string, unsent: Unsent | null) => void} */
  setUnsent(id, author, unsent) {
    const all = Object.entries({ ...this.unsent(id), [author]: unsent });
    const waiting = all.filter(([, each]) => each?.moves.length);
    this.write(`unsent ${id}`, waiting.length ? Object.fromEntries(waiting) : null);
  }
}
