/**
 * What the browser remembers between visits. Each key holds the API's address, so a token is never
 * offered to an API other than the one that issued it.
 */

import { RougeForty } from "../client/index.js";
import { API_BASE } from "./address.js";
import { storage } from "./storage.js";

/** @import { Settings } from "../table/settings.js" */
/** @import { Variant } from "./types.js" */
/** @import { Unsent } from "./unsent.js" */

/**
 * @typedef {object} Memory
 * @property {{id: string, token: string}} player
 * @property {string} game The id of the game to resume.
 * @property {number} satDownAt When that game was last opened or played here.
 * @property {{id: string, cards: string[]}} takenBack A game's cards that auto-play leaves alone.
 * @property {Record<string, string>} tables The game of each embedded table.
 * @property {Partial<Settings>} settings
 * @property {Variant[]} variants
 * @property {{variant: string, winnable: boolean, difficulty?: string}} preferences
 * @property {Record<string, Unsent>} unsent What release 1.1.0 left, by the game's id.
 * @property {{name: string | null, id?: string}} unsentName Release 1.1.0 kept no player's id with it.
 * @property {string} unsentErasure The id of the player to erase.
 * @property {boolean} signedOut The service has disowned our token, and the player is to be told.
 */

const changes = new EventTarget();

/** @param {string} name */
const keyOf = (name) => `rouge-forty ${API_BASE} ${name}`;

/**
 * @template {keyof Memory} Name
 * @param {Name} name
 * @returns {Partial<Memory>[Name]}
 */
export function recall(name) {
  try {
    return JSON.parse(storage.getItem(keyOf(name)) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @template {keyof Memory} Name
 * @param {Name} name
 * @param {Partial<Memory>[Name]} value `undefined` forgets it.
 */
export function remember(name, value) {
  storage.setItem(keyOf(name), JSON.stringify(value ?? null));
  changes.dispatchEvent(new Event(name));
}

/** @type {(name: keyof Memory, onChange: () => void) => void} */
export const watchMemory = (name, onChange) => changes.addEventListener(name, onChange);

/** Forgets the player and all that was theirs. */
export function forgetPlayer() {
  /** @type {(keyof Memory)[]} */
  const names = ["player", "game", "unsent", "unsentName", "unsentErasure", "signedOut"];
  for (const name of names) remember(name, undefined);
  new RougeForty({ url: API_BASE, storage }).forget();
}

/** Asks the browser not to clear its storage unasked, once that holds a player. Not all can be asked. */
export function keepStorage() {
  const ask = () => recall("player") && navigator.storage?.persist?.().catch(() => false);
  watchMemory("player", ask);
  ask();
}

/** @param {{id: string | null}} player */
export const isMe = (player) => player.id === recall("player")?.id;
