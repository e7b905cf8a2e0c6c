/** Trying again after a failure that will pass, and telling the page while that goes on. */

import { pause } from "./clock.js";

const FIRST_WAIT_MS = 400;
const LONGEST_WAIT_MS = 8000;

/** A failure that a later try may not meet. Its message is for the player. */
export class Setback extends Error {
  /**
   * @param {string} message
   * @param {number} [waitMs] How long the service asked us to stay away.
   */
  constructor(message, waitMs = 0) {
    super(message);
    this.waitMs = waitMs;
  }
}

/**
 * @typedef {object} Persistence
 * @property {AbortSignal} [signal]
 * @property {boolean} [once] Give up at the first setback.
 * @property {number} [slowMs] How long the first try may take before the player is told.
 * @property {() => void} [onDelay] Called when a try is slow, and before each wait to try again.
 */

export const connectionLost = () => new Setback("The connection was lost.");

/**
 * What to say of each task that is held up.
 * @type {Map<unknown, string>}
 */
const delays = new Map();

/** @type {(notice: string) => void} */
let listener = () => {};

/** @param {typeof listener} onChange Gets an empty notice once all is well again. */
export function watchDelays(onChange) {
  listener = onChange;
}

/**
 * Runs `attempt` until it gets past its setbacks or the signal aborts.
 * @template Value
 * @param {() => Promise<Value>} attempt
 * @param {Persistence} options
 * @returns {Promise<Value>}
 */
export async function persist(attempt, { signal, once, slowMs, onDelay }) {
  /** @param {string} notice */
  function report(notice) {
    delays.set(attempt, notice);
    listener(notice);
    onDelay?.();
  }
  const slow = slowMs && setTimeout(report, slowMs, "The service is slow to answer. Waiting…");
  try {
    for (let backoff = FIRST_WAIT_MS; ; backoff = Math.min(2 * backoff, LONGEST_WAIT_MS)) {
      try {
        return await attempt().finally(() => clearTimeout(slow));
      } catch (error) {
        signal?.throwIfAborted();
        if (once || !(error instanceof Setback)) throw error;
        report(`${error.message} Trying again…`);
        // The jitter keeps every client from coming back to a restarted service at once.
        await pause(Math.max(error.waitMs, backoff) * (1 + Math.random() / 4), signal);
      }
    }
  } finally {
    if (delays.delete(attempt)) listener([...delays.values()].at(-1) ?? "");
  }
}
