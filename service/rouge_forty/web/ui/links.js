/** Addresses within the client. They live in the fragment, so any static host can serve it. */

import { queryString } from "../api/address.js";

/** @import { Query } from "../api/address.js" */

/** @type {(screen: string, query?: Query) => string} */
export const linkTo = (screen, query = {}) => `#${screen}${queryString(query)}`;

/** @type {(screen: string, query?: Query) => string} */
export const fullLinkTo = (screen, query) => new URL(linkTo(screen, query), location.href).href;

/** @type {(screen: string, query?: Query) => void} */
export const goTo = (screen, query) => location.assign(linkTo(screen, query));

/**
 * Goes there in place of here, so that Back skips this address.
 * @type {(screen: string, query?: Query) => null}
 */
export function redirectTo(screen, query) {
  location.replace(linkTo(screen, query));
  return null;
}

export function currentAddress() {
  const [screen, ...query] = location.hash.slice(1).split("?");
  return { screen, query: Object.fromEntries(new URLSearchParams(query.join("?"))) };
}

/** Builds the current screen afresh. */
export const showAgain = () => dispatchEvent(new Event("hashchange"));

/**
 * Changes the address without leaving the screen, so that a reload comes back to the same spot.
 * @type {(screen: string, query: Query) => void}
 */
export function amendAddress(screen, query) {
  if (currentAddress().screen === screen)
    history.replaceState(history.state, "", linkTo(screen, query));
}
