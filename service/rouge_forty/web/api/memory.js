/**
 * What the browser remembers between visits. Each key holds the API's address, so a token is never
 * offered to an API other than the one that issued it.
 */

import { Store } from "../client/index.js";
import { API_BASE } from "./address.js";
import { storage } from "./storage.js";

/** @import { Tally } from "../play/stopwatch.js" */
/** @import { Settings } from "../table/settings.js" */
/** @import { Variant } from "./types.js" */
/** @import { Unsent } from "./unsent.js" */

/**
 * @typedef {object} Memory
 * @property {string} game The id of the game to resume.
 * @property {number} satDownAt When that game was last opened or played here.
 * @property {string[]} resultsDue The games that ended here before the service could confirm it.
 * @property {Record<string, Tally>} clocks The time played in each recent game.
 * @property {{id: string, cards: string[]}} takenBack A game's cards that auto-play leaves alone.
 * @property {Record<string, string>} tables The game of each embedded table.
 * @property {Partial<Settings>} settings
 * @property {Variant[]} variants
 * @property {{variant: string, winnable: boolean, difficulty?: string}} preferences
 * @property {Record<string, Unsent | undefined>} unsent What release 1.1.0 left, by the game's id.
 * @property {{name: string | null, id?: string}} unsentName Release 1.1.0 kept no player's id with it.
 * @property {string} unsentErasure The id of the player to erase.
 * @property {boolean} signedOut The service has disowned our token, and the player is to be told.
 */

export const KEY_PREFIX = `rouge-forty ${API_BASE} `;

const store = new Store(storage, KEY_PREFIX);
const changes = new EventTarget();

/**
 * @template {keyof Memory} Name
 * @param {Name} name
 * @returns {Partial<Memory>[Name]}
 */
export const recall = (name) => store.read(name) ?? undefined;

/**
 * @template {keyof Memory} Name
 * @param {Name} name
 * @param {Partial<Memory>[Name]} value `undefined` forgets it.
 */
export function remember(name, value) {
  store.write(name, value);
  changes.dispatchEvent(new Event(name));
}

/** @type {(name: keyof Memory, onChange: () => void) => void} */
export const watchMemory = (name, onChange) => changes.addEventListener(name, onChange);
