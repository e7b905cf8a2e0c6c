/** The frame's messages to and from the element in the host page. */

/** @import { Looks } from "./looks.js" */
/** @typedef {Record<string, string | undefined>} Wishes The element's attributes. */

/**
 * @typedef {object} Start
 * @property {Wishes} wishes
 * @property {number} seat Tells apart the tables of a page that have the same attributes.
 * @property {string | null} token
 * @property {string} [guestKey] Where the host keeps this table's guest.
 * @property {[string, string | null][]} stored
 * @property {Looks} [looks]
 * @property {string} [address] Of the host page, for a shared result.
 */

let hostOrigin = "*";

/** @type {(type: string, fields?: object) => void} */
export const tellHost = (type, fields) => parent.postMessage({ type, ...fields }, hostOrigin);

/** @type {(type: string, listener: (message: any) => unknown) => void} */
export function listenToHost(type, listener) {
  addEventListener("message", ({ source, origin, data }) => {
    if (source !== parent || data?.type !== type) return;
    // A sandboxed page or a local file has no origin to name.
    hostOrigin = origin.startsWith("http") ? origin : "*";
    listener(data);
  });
}
