/** Requests to the API, made through the JavaScript client as this browser's player. */

import { Problem, RougeForty } from "../client/index.js";
import { API_BASE, apiUrl } from "./address.js";
import { setClockBy } from "./clock.js";
import { recall, remember } from "./memory.js";
import { showingDelays, SLOW_MS } from "./retrying.js";
import { storage } from "./storage.js";

export { newKey, Problem } from "../client/index.js";

/** @import { Query } from "./address.js" */
/** @import { Persistence } from "./retrying.js" */
/** @import { Page } from "./types.js" */

/**
 * @typedef {object} Call
 * @property {Query} [query]
 * @property {object} [body]
 * @property {string} [key] An `Idempotency-Key`, which makes creating safe to repeat.
 * @property {string} [token] To send in place of the remembered one, and with no other after it.
 */

/** @typedef {Call & Persistence} Options */

/** @type {(url: string, init: RequestInit) => Promise<Response>} */
async function fetchAndSetClock(url, init) {
  const response = await fetch(url, init);
  setClockBy(response);
  return response;
}

/** @param {string} [token] */
export const clientFor = (token) =>
  new RougeForty({ url: API_BASE, token, storage, fetch: fetchAndSetClock });

/** What becomes of a token that the service refuses. An embedded table asks its host for another. */
export const tokens = {
  /** @param {string} refused */
  async replace(refused) {
    // Another tab may have replaced it already.
    if (recall("player")?.token !== refused) return;
    remember("player", undefined);
    remember("signedOut", true);
  },
};

/**
 * A handler that turns the given refusals into `null`.
 * @param {string[]} codes
 */
export function nullIf(...codes) {
  return (/** @type {unknown} */ error) => {
    if (error instanceof Problem && codes.includes(error.code)) return null;
    throw error;
  };
}

/**
 * Makes a call with the browser's token, and again with whatever replaces one that is refused.
 * @template Value
 * @param {(client: RougeForty) => Promise<Value>} call
 * @param {string} [chosen] A token to use instead, which nothing replaces.
 * @returns {Promise<Value>}
 */
export async function withClient(call, chosen) {
  const token = chosen ?? recall("player")?.token;
  try {
    return await call(clientFor(token));
  } catch (error) {
    if (chosen || !token || !(error instanceof Problem && error.code === "unauthenticated"))
      throw error;
    await tokens.replace(token);
    return withClient(call);
  }
}

/** @type {(path: string[], options: Options) => string} */
function routeOf(path, { query }) {
  // An id from a link that was cut short would otherwise name another route.
  if (path.some((segment) => /^\.*$/.test(segment))) throw new Problem({ code: "not_found" });
  return `/${apiUrl(path, query).slice(API_BASE.length)}`;
}

/**
 * Makes one try, for a reply that is not JSON. Run it under `persist`.
 * @type {(method: string, path: string[], options: Options) => Promise<Response>}
 */
export const send = (method, path, options) =>
  withClient((client) => client.send(method, routeOf(path, options), options), options.token);

/**
 * Gives the reply's JSON, after as many tries as it takes.
 * @type {(method: string, path: string[], options?: Options) => Promise<any>}
 */
export const request = (method, path, options = {}) =>
  showingDelays(
    (onSetback) =>
      withClient(
        (client) => client.request(method, routeOf(path, options), { ...options, onSetback }),
        options.token,
      ),
    { ...options, slowMs: options.thinks ? undefined : SLOW_MS },
  );

/**
 * Gives all the items of a list.
 * @param {string[]} path
 * @param {Options} [options]
 */
export async function readAll(path, options = {}) {
  const items = [];
  for (let cursor = null; ;) {
    const query = { ...options.query, limit: 500, cursor };
    /** @type {Page<any>} */
    const page = await request("GET", path, { ...options, query });
    items.push(...page.items);
    cursor = page.next_cursor;
    // The feed's cursor never runs out, so there an empty page is the end.
    if (!cursor || !page.items.length) return items;
  }
}
