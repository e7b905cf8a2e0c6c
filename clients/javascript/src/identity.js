/** Who is signed in. Nothing else keeps a token. */

import { Store } from "./store.js";

/** @import { StorageLike } from "./store.js" */
/** @typedef {{id: string | null, token: string}} SignedInPlayer The id is `null` if only a token was given. */

export class Identity {
  #store;
  #onChange;
  /**
   * A player who is not for the storage. While it is `undefined`, the stored one is signed in.
   * @type {SignedInPlayer | null | undefined}
   */
  #given;
  /** They stay in the storage, since restoring a backup can make one good again. */
  #refusedTokens = new Set();
  /** @type {string | undefined} */
  #announcedToken;

  /**
   * @param {StorageLike | undefined} storage
   * @param {string} key
   * @param {() => void} onChange
   */
  constructor(storage, key, onChange) {
    this.#store = new Store(storage, key);
    this.#onChange = onChange;
    this.#announcedToken = this.player?.token;
  }

  /**
   * The storage is read each time, since other tabs share it.
   * @returns {SignedInPlayer | null}
   */
  get player() {
    if (this.#given !== undefined) return this.#given;
    const stored = this.#store.read("");
    // Release 2.0.0 stored the token alone.
    const player = typeof stored === "string" ? { id: null, token: stored } : stored;
    return player?.token && !this.#refusedTokens.has(player.token) ? player : null;
  }

  /** Whether a given token has been refused, which only whoever gave it can replace. */
  get awaitsToken() {
    return Boolean(this.#given) && this.#refusedTokens.has(this.#given?.token);
  }

  /** @param {SignedInPlayer | null} player */
  give(player) {
    this.#given = player;
    this.#announce();
  }

  /** @param {SignedInPlayer | null} player */
  keep(player) {
    this.#store.write("", player);
    this.#given = undefined;
    this.#announce();
  }

  /** Goes back to the stored player, unless a token has been given. */
  resume() {
    this.#given ??= undefined;
    this.sync();
  }

  /** Takes the player out of the storage, and leaves them signed in. */
  unstore() {
    this.#given = this.player ?? undefined;
    this.#store.write("", null);
  }

  /** Announces a change that was made in the storage. */
  sync() {
    if (this.player?.token !== this.#announcedToken) this.#announce();
  }

  /**
   * Notes that the service refused a token, or its absence. Says whether that is news of ours.
   * @param {string | null} token
   */
  refuse(token) {
    const isNews = token === (this.player?.token ?? null) && !this.#refusedTokens.has(token);
    if (isNews) this.#refusedTokens.add(token);
    return isNews;
  }

  /** @param {string} token One that is known to be good. */
  trust(token) {
    this.#refusedTokens.delete(token);
  }

  #announce() {
    this.#announcedToken = this.player?.token;
    this.#onChange();
  }
}
