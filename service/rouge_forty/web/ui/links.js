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

/** @type {string | null} */
let heldToken = null;

/** The token of the recovery link that led to this screen. It is held in memory alone. */
export const recoveryToken = () => heldToken;

/** Takes a recovery link's token out of the address, and so out of the history. */
function hideRecoveryToken() {
  const { screen, query } = currentAddress();
  if (screen === "link" && query.recovery !== undefined) {
    // A link that was pasted into a sentence may have taken its full stop along.
    heldToken = query.recovery.trim().replace(/\W.*/s, "");
    history.replaceState(null, "", linkTo("link", { by: "recovery" }));
  } else if (query.by !== "recovery") heldToken = null;
}

// This cannot wait for a screen, which waits for the service.
hideRecoveryToken();
addEventListener("hashchange", hideRecoveryToken);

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
