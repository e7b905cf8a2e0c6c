/** Where this page keeps things. An embedded table puts its host page's storage here. */

/** @import { StorageLike } from "../client/index.js" */

/**
 * Even to name `localStorage` throws where a browser forbids it, so that waits for each call.
 * @type {StorageLike}
 */
export const storage = {
  getItem: (key) => localStorage.getItem(key),
  setItem: (key, value) => localStorage.setItem(key, value),
  removeItem: (key) => localStorage.removeItem(key),
};
