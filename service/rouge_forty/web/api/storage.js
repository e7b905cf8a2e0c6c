/** Where this page keeps things. An embedded table puts its host page's storage here. */

/**
 * Merely naming `localStorage` throws where it is forbidden, so it is not named until it is used.
 * @type {import("../client/index.js").StorageLike}
 */
export const storage = {
  getItem: (key) => localStorage.getItem(key),
  setItem: (key, value) => localStorage.setItem(key, value),
  removeItem: (key) => localStorage.removeItem(key),
};
