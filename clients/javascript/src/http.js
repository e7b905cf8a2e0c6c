/** The ways in which a request fails, and trying again after those that will pass. */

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
   */
  constructor(code = "no_reply", waitMs = 0) {
    super(`the service cannot be reached for now (${code})`);
    this.code = code;
    this.waitMs = waitMs;
  }
}

/**
 * Gives the error that stands for a reply.
 * @param {Response} response
 */
export async function failureOf(response) {
  const { status } = response;
  const body = await response.json().catch(() => null);
  /** @type {Refusal} */
  const refusal =
    typeof body?.code === "string"
      ? body
      : {
          code: "not_the_api",
          detail: `${response.url} answered ${status}, and not as the API does`,
        };
  const retryAfter = Number(response.headers.get("Retry-After")) || 0;
  const isSpent = status === 429 && retryAfter > LONGEST_RETRY_AFTER_SECONDS;
  if (PASSING_STATUSES.includes(status) && !isSpent)
    return new Setback(refusal.code, 1000 * retryAfter);
  return new Problem({ ...refusal, status, retryAfter });
}

/**
 * Waits until the time is up, the signal aborts, or a browser says that it is online again.
 * @type {(milliseconds: number, signal?: AbortSignal) => Promise<void>}
 */
export const pause = (milliseconds, signal) =>
  new Promise((resolve) => {
    function wake() {
      clearTimeout(timer);
      signal?.removeEventListener("abort", wake);
      globalThis.removeEventListener?.("online", wake);
      resolve();
    }
    const timer = setTimeout(wake, milliseconds);
    signal?.addEventListener("abort", wake);
    globalThis.addEventListener?.("online", wake);
  });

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
      await pause(Math.max(error.waitMs, backoff) * (1 + Math.random() / 4), signal);
    }
  }
}

/** Gives text that no other request or tab will have. Pages on plain HTTP have no `randomUUID`. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/** @param {string} id */
export const pathOf = (id) => `/v1/games/${encodeURIComponent(id)}`;
