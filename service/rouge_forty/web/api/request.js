/** The one place where the client talks to the API and sends the token. */

import { apiUrl } from "./address.js";
import { setClockBy } from "./clock.js";
import { recall, remember } from "./memory.js";
import { connectionLost, persist, Setback } from "./retrying.js";

/** @import { Query } from "./address.js" */
/** @import { Persistence } from "./retrying.js" */

/**
 * @typedef {object} Call
 * @property {Query} [query]
 * @property {object} [body]
 * @property {number} [patienceMs] How long one try may take.
 */

/** @typedef {Call & Persistence} Options */

const PASSING_STATUSES = [429, 502, 503, 504];

/** The API's refusal. Branch on `code`; the message is for the player. */
export class Problem extends Error {
  /** @param {{code: string, detail: string}} problem */
  constructor({ code, detail }) {
    super(detail);
    this.code = code;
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

/**
 * Why the player must wait. A detail goes on to advise trying again, which the client does itself.
 * @param {{code: string, detail: string}} problem
 */
const causeOf = ({ code, detail }) =>
  code === "rate_limited" ? "The service asks for a short pause." : detail.split(";")[0];

/** @returns {never} */
function loseConnection() {
  throw connectionLost();
}

/**
 * One try. Throws a `Setback` if another try may fare better, and a `Problem` if not.
 * @param {string} method
 * @param {string[]} path
 * @param {Options} options
 * @returns {Promise<Response>}
 */
export async function send(method, path, options) {
  const token = recall("player")?.token;
  const headers = new Headers();
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (options.body) headers.set("Content-Type", "application/json");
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

  // A proxy's errors are not the API's problems, and may not be JSON.
  const problem = await response.json().catch(() => null);
  if (PASSING_STATUSES.includes(response.status)) {
    const waitMs = 1000 * (Number(response.headers.get("Retry-After")) || 0);
    if (!problem?.code) throw new Setback("The service is not answering.", waitMs);
    throw new Setback(causeOf(problem), waitMs, true);
  }
  const wantsLogin = response.type === "opaqueredirect" || [401, 403].includes(response.status);
  if (!problem?.code && wantsLogin)
    throw new Error("This site wants you to sign in again. Reload the page to do so.");
  if (!problem?.code) throw new Error(`The service answered with status ${response.status}.`);
  if (problem.code === "unauthenticated" && token) {
    // The service no longer knows this player. Another tab may have replaced them already.
    if (recall("player")?.token === token) remember("player", undefined);
    return send(method, path, options);
  }
  throw new Problem(problem);
}

/**
 * The reply's JSON, after as many tries as it takes.
 * @param {string} method
 * @param {string[]} path
 * @param {Options} [options]
 * @returns {Promise<any>}
 */
export function request(method, path, options = {}) {
  const attempt = async () => {
    const deadline = AbortSignal.timeout(options.patienceMs ?? 15_000);
    const signal = options.signal ? AbortSignal.any([options.signal, deadline]) : deadline;
    const response = await send(method, path, { ...options, signal });
    const reply = await response.json().catch(loseConnection);
    options.signal?.throwIfAborted();
    return reply;
  };
  return persist(attempt, options);
}
