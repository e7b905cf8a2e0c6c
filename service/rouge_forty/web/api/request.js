/** The one place where the client talks to the API and sends the token. */

import { apiUrl } from "./address.js";
import { setClockBy } from "./clock.js";
import { recall, remember } from "./memory.js";
import { connectionLost, persist, Setback } from "./retrying.js";

/** @import { Query } from "./address.js" */
/** @import { Persistence } from "./retrying.js" */
/** @import { Page } from "./types.js" */

/**
 * @typedef {object} Call
 * @property {Query} [query]
 * @property {object} [body]
 * @property {string} [key] An `Idempotency-Key`, which makes creating safe to repeat.
 * @property {string} [token] To send in place of the remembered one.
 * @property {boolean} [thinks] The solver works on it, so a late answer is no sign of trouble.
 */

/** @typedef {Call & Persistence} Options */

const PASSING_STATUSES = [429, 502, 503, 504];
const SLOW_MS = 3000;
const PATIENCE_MS = 15_000;
const SOLVER_PATIENCE_MS = 120_000;

/** The API's refusal. Its message is in the API's words: `ui/refusals.js` has the player's. */
export class Problem extends Error {
  /** @param {{code: string, detail?: string, errors?: {field: string}[] | null}} problem */
  constructor({ code, detail, errors }) {
    super(detail);
    this.code = code;
    this.field = errors?.[0]?.field ?? "";
  }
}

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

/** A new `Idempotency-Key`. Pages on plain HTTP have no `randomUUID`. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @param {{code?: string, detail?: string} | null} problem */
function reasonToWait(problem) {
  if (!problem?.code) return "The service is not answering.";
  if (problem.code === "rate_limited") return "The service asks for a short pause.";
  return problem.detail?.includes("solver") ? "The solver is busy." : "The service is busy.";
}

/** @returns {never} */
function loseConnection() {
  throw connectionLost();
}

/**
 * The error that stands for a reply. A proxy's replies are not the API's problems, nor always JSON.
 * @param {Response} response
 */
async function failureOf(response) {
  const problem = await response.json().catch(() => null);
  if (PASSING_STATUSES.includes(response.status))
    return new Setback(
      reasonToWait(problem),
      1000 * (Number(response.headers.get("Retry-After")) || 0),
    );
  if (problem?.code) return new Problem(problem);
  if (response.type === "opaqueredirect" || [401, 403].includes(response.status))
    return new Error("This site wants you to sign in again. Reload the page to do so.");
  return new Problem({ code: "internal_error" });
}

/**
 * Makes one try. Throws a `Setback` if another try may fare better, and a `Problem` if not.
 * @param {string} method
 * @param {string[]} path
 * @param {Options} options
 * @returns {Promise<Response>}
 */
export async function send(method, path, options) {
  // An id from a link that was cut short would otherwise name another route.
  if (path.some((segment) => /^\.*$/.test(segment))) throw new Problem({ code: "not_found" });
  const token = options.token ?? recall("player")?.token;
  const headers = new Headers();
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (options.body) headers.set("Content-Type", "application/json");
  if (options.key) headers.set("Idempotency-Key", options.key);
  const response = await fetch(apiUrl(path, options.query), {
    method,
    headers,
    body: options.body && JSON.stringify(options.body),
    signal: options.signal,
    // A proxy in front of the service may have a login of its own.
    credentials: "same-origin",
    redirect: "manual",
  }).catch(loseConnection);
  setClockBy(response);
  if (response.ok) return response;

  const failure = await failureOf(response);
  const unknown = failure instanceof Problem && failure.code === "unauthenticated";
  if (!unknown || !token || options.token) throw failure;
  // The service no longer knows this player. Another tab may have replaced them already.
  if (recall("player")?.token === token) {
    remember("player", undefined);
    remember("signedOut", true);
  }
  return send(method, path, options);
}

/**
 * Gives the reply's JSON, after as many tries as it takes.
 * @param {string} method
 * @param {string[]} path
 * @param {Options} [options]
 * @returns {Promise<any>}
 */
export function request(method, path, options = {}) {
  const attempt = async () => {
    const deadline = AbortSignal.timeout(options.thinks ? SOLVER_PATIENCE_MS : PATIENCE_MS);
    const signal = options.signal ? AbortSignal.any([options.signal, deadline]) : deadline;
    const response = await send(method, path, { ...options, signal });
    const reply = response.status === 204 ? null : await response.json().catch(loseConnection);
    options.signal?.throwIfAborted();
    return reply;
  };
  return persist(attempt, { ...options, slowMs: options.thinks ? undefined : SLOW_MS });
}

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
