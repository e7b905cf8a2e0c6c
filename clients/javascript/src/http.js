/** Reading replies: the ways in which a request fails, and trying again after those that pass. */

import { controllerUnder, pause } from "./waiting.js";

const PASSING_STATUSES = [408, 429, 502, 503, 504];
const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 5000;
// A caller who is told to stay away for longer would rather know than wait.
const LONGEST_RETRY_AFTER_SECONDS = 60;

/** @typedef {{code: string, detail?: string, reason?: string | null, errors?: {field: string, message: string}[] | null}} Refusal */

/** The service's refusal. Its `code` is `not_the_api` if something else, such as a proxy, answered. */
export class Problem extends Error {
  /** @override */
  name = "Problem";

  /** @param {Refusal & {status?: number, retryAfter?: number}} problem */
  constructor({ code, detail, status = 0, reason = null, errors = null, retryAfter = 0 }) {
    super(detail ?? code);
    this.code = code;
    this.status = status;
    this.detail = this.message;
    /** The seconds until a spent allowance is back. */
    this.retryAfter = retryAfter;
    this.reason = reason;
    this.errors = errors;
    /** The first field at fault, if any is. */
    this.field = errors?.[0]?.field ?? "";
  }
}

/** A failure that a later try may not meet. Its `code` is a problem's, or `no_reply`. */
export class Setback extends Error {
  /** @override */
  name = "Setback";

  /**
   * @param {string} [code]
   * @param {number} [waitMs] How long the service asked us to stay away.
   * @param {number} [status] That of the reply, if there was one.
   */
  constructor(code = "no_reply", waitMs = 0, status = 0) {
    super(`the service cannot be reached for now (${code})`);
    this.code = code;
    this.waitMs = waitMs;
    this.status = status;
  }
}

/** @returns {never} */
export function loseReply() {
  throw new Setback();
}

/** @type {(from: string, status: number) => Refusal & {status: number}} */
export const foreignReply = (from, status) => ({
  code: status === 429 ? "rate_limited" : "not_the_api",
  detail: `${from} answered ${status}, and not as the API does`,
  status,
});

/**
 * Gives the error that stands for a reply.
 * @param {Response} response
 */
export async function failureOf(response) {
  const { status } = response;
  const body = await response.json().catch(() => null);
  // Gateways send problems with a `code` too, but only the service's have this field.
  const isOurs = body?.status === status && body.current_version !== undefined;
  /** @type {Refusal} */
  const refusal = isOurs ? body : foreignReply(response.url, status);
  const retryAfter = Number(response.headers.get("Retry-After")) || 0;
  const isSpent = status === 429 && retryAfter > LONGEST_RETRY_AFTER_SECONDS;
  if (PASSING_STATUSES.includes(status) && !isSpent)
    return new Setback(refusal.code, 1000 * retryAfter, status);
  return new Problem({ ...refusal, status, retryAfter });
}

/**
 * Gives a successful reply's JSON, its text, a `Blob` for a PNG, or `null` if it has no body.
 * @param {Response} response
 */
export async function contentOf(response) {
  const type = response.headers.get("Content-Type") ?? "";
  if (response.status === 204) return null;
  if (type.startsWith("text/event-stream"))
    throw new TypeError("a stream has no end to wait for: read it from send()");
  if (type.startsWith("image/png")) return response.blob().catch(loseReply);
  const text = await response.text().catch(loseReply);
  if (/^(text\/(?!html)|image\/svg)/.test(type)) return text;
  try {
    return JSON.parse(text);
  } catch {
    // Such as the login page of a proxy or of a hotel's network.
    throw new Problem(foreignReply(response.url, response.status));
  }
}

/**
 * Runs a task under a signal that also aborts after a time, with a `Setback`.
 * @template Value
 * @param {number} milliseconds
 * @param {AbortSignal | undefined} signal
 * @param {(signal: AbortSignal) => Promise<Value>} task
 */
export async function within(milliseconds, signal, task) {
  const attempt = controllerUnder(signal);
  const timer = setTimeout(() => attempt.abort(new Setback()), milliseconds);
  try {
    return await task(attempt.signal);
  } finally {
    clearTimeout(timer);
    attempt.abort();
  }
}

/**
 * Waits until the time is up, the signal aborts, or a browser says that it is online again.
 * @type {(milliseconds: number, signal?: AbortSignal) => Promise<void>}
 */
async function backOff(milliseconds, signal) {
  const waiting = controllerUnder(signal);
  globalThis.addEventListener?.("online", () => waiting.abort(), { signal: waiting.signal });
  await pause(milliseconds, waiting.signal).catch(() => {});
  waiting.abort();
}

/**
 * @typedef {object} Persistence
 * @property {AbortSignal} [signal]
 * @property {boolean} [once] Give up at the first setback.
 * @property {(setback: Setback) => void} [onSetback] Called before each wait to try again.
 */

/**
 * Runs `attempt` until it throws no `Setback`, or the signal aborts.
 * @template Value
 * @param {() => Promise<Value>} attempt
 * @param {Persistence} [options]
 * @returns {Promise<Value>}
 */
export async function persist(attempt, { signal, once, onSetback } = {}) {
  for (let backoff = FIRST_WAIT_MS; ; backoff = Math.min(2 * backoff, LONGEST_WAIT_MS)) {
    signal?.throwIfAborted();
    try {
      return await attempt();
    } catch (error) {
      signal?.throwIfAborted();
      if (once || !(error instanceof Setback)) throw error;
      onSetback?.(error);
      // The jitter keeps every client from coming back to a restarted service at once.
      await backOff(Math.max(error.waitMs, backoff) * (1 + Math.random() / 4), signal);
    }
  }
}

/** Gives text that no other request or tab will have. Pages on plain HTTP have no `randomUUID`. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @param {string} id */
export const pathOf = (id) => `/v1/games/${encodeURIComponent(id)}`;
