/** Requests to the API, made through the JavaScript client as this browser's player. */

import { Problem, unlessAborted } from "../client/index.js";
import { API_BASE, apiUrl } from "./address.js";
import { client } from "./client.js";
import { showingDelays, SLOW_MS } from "./retrying.js";

export { newKey, Problem } from "../client/index.js";

/** @import { Setback } from "../client/index.js" */
/** @import { Query } from "./address.js" */
/** @import { Persistence } from "./retrying.js" */
/** @import { Page } from "./types.js" */

/**
 * @typedef {object} Call
 * @property {Query} [query]
 * @property {object} [body]
 * @property {string} [key] An `Idempotency-Key`, which makes creating safe to repeat.
 * @property {string | null} [token] To send in place of the player's, and with no other after it.
 */

/** @typedef {Call & Persistence} Options */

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
 * Makes a call again whenever the site that gave a refused token has given another.
 * @template Value
 * @param {() => Promise<Value>} call
 * @param {Pick<Options, "token" | "signal">} [options]
 * @returns {Promise<Value>}
 */
export async function outlastingToken(call, { token, signal } = {}) {
  for (;;) {
    try {
      return await call();
    } catch (error) {
      nullIf("unauthenticated")(error);
      if (token !== undefined || !client.awaitsToken) throw error;
    }
    const given = new Promise((resolve) =>
      client.addEventListener("token", resolve, { once: true }),
    );
    await unlessAborted(given, signal);
  }
}

/**
 * Runs one of the client's tasks, and shows what holds it up.
 * @template Value
 * @param {(onSetback: (setback: Setback) => void) => Promise<Value>} task
 * @param {Options} options
 */
export const patiently = (task, options) =>
  outlastingToken(
    () => showingDelays(task, { ...options, slowMs: options.thinks ? undefined : SLOW_MS }),
    options,
  );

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
  outlastingToken(() => client.send(method, routeOf(path, options), options), options);

/**
 * Gives the reply's JSON, after as many tries as it takes.
 * @type {(method: string, path: string[], options?: Options) => Promise<any>}
 */
export const request = (method, path, options = {}) =>
  patiently(
    (onSetback) => client.request(method, routeOf(path, options), { ...options, onSetback }),
    options,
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
