/** Where this page keeps things. An embedded table puts its host page's storage here. */

/** @import { StorageLike } from "../client/index.js" */

/**
 * Holds what the browser refuses to store, so that the game still works until the page is left.
 * @type {Map<string, string | null>}
 */
const unsaved = new Map();

/** @type {(key: string, value: string | null) => void} */
function write(key, value) {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/** @type {StorageLike} */
export const storage = {
  getItem: (key) => (unsaved.has(key) ? (unsaved.get(key) ?? null) : localStorage.getItem(key)),
  setItem: write,
  removeItem: (key) => write(key, null),
};
