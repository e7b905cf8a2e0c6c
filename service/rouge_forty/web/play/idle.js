/** Questions to the solver that the player did not ask. */

import { pause } from "../client/index.js";

/** @import { Options } from "../api/request.js" */

const IDLE_MS = 500;
const AFTER_FAILURE_MS = 10_000;

/**
 * Asks once the player pauses, without pressing a busy solver or showing its failures. Gives `null`
 * if the signal aborts first.
 * @template Answer
 * @param {(options: Options) => Promise<Answer>} ask
 * @param {AbortSignal} signal
 */
export async function askWhenIdle(ask, signal) {
  for (let wait = IDLE_MS; !signal.aborted; wait = AFTER_FAILURE_MS) {
    const answer = await pause(wait, signal)
      .then(() => ask({ signal, once: true }))
      .catch(() => null);
    if (answer) return answer;
  }
  return null;
}
