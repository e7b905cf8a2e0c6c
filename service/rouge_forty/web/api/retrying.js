/** Telling the page while a request is held up. The JavaScript client does the trying again. */

import { persist as persistSilently, Problem, Setback } from "../client/index.js";
import { say } from "../words/say.js";

/**
 * @typedef {object} Persistence
 * @property {AbortSignal} [signal]
 * @property {boolean} [once] Give up at the first setback.
 * @property {boolean} [thinks] The solver works on it, so a late answer is no sign of trouble.
 * @property {number} [slowMs] How long the first try may take before the player is told.
 * @property {() => void} [onDelay] Called when a try is slow, and before each wait to try again.
 */

export const SLOW_MS = 3000;

/** @type {(setback: Setback, thinks?: boolean) => string} */
function reasonToWait({ code }, thinks) {
  if (code === "no_reply") return say("waiting.noConnection");
  if (code === "not_the_api") return say("waiting.noService");
  if (code === "rate_limited") return say("waiting.pause");
  return say(thinks ? "waiting.solver" : "waiting.busy");
}

/** @type {(setback: Setback, thinks?: boolean) => string} */
export const noticeOf = (setback, thinks) =>
  say("waiting.again", { reason: reasonToWait(setback, thinks) });

/**
 * Whether a proxy's login may be what answered. A redirect has the status 0.
 * @param {Setback | Problem} trouble
 */
export const mayNeedLogin = ({ code, status }) =>
  code === "not_the_api" && [0, 200, 401, 403].includes(status);

/**
 * Gives the error that a page should show for one of the client's.
 * @param {unknown} error
 */
function forThePlayer(error) {
  if (error instanceof Setback) return new Error(reasonToWait(error));
  if (!(error instanceof Problem && error.code === "not_the_api")) return error;
  return new Error(say(mayNeedLogin(error) ? "failure.signInAgain" : "waiting.noService"));
}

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
 * @param {unknown} task
 * @param {string} notice Empty once the task is no longer held up.
 */
export function noteDelay(task, notice) {
  if (!delays.delete(task) && !notice) return;
  if (notice) delays.set(task, notice);
  const notices = [...delays.values()].reverse();
  // That a task is slow is only a guess at the cause, which another task may know.
  listener(notices.find((each) => each !== say("waiting.slow")) ?? notices[0] ?? "");
}

/**
 * Runs a task that tries again by itself, and shows the setbacks that it reports.
 * @template Value
 * @param {(onSetback: (setback: Setback) => void) => Promise<Value>} task
 * @param {Persistence} options
 */
export async function showingDelays(task, { slowMs, once, thinks, onDelay }) {
  /** @param {string} notice */
  function report(notice) {
    clearTimeout(slow);
    noteDelay(task, notice);
    onDelay?.();
  }
  const slow = slowMs && !once ? setTimeout(() => report(say("waiting.slow")), slowMs) : 0;
  try {
    return await task((setback) => report(noticeOf(setback, thinks)));
  } catch (error) {
    throw forThePlayer(error);
  } finally {
    clearTimeout(slow);
    noteDelay(task, "");
  }
}

/**
 * Runs `attempt` until it gets past its setbacks or the signal aborts.
 * @template Value
 * @param {() => Promise<Value>} attempt
 * @param {Persistence} options
 */
export const persist = (attempt, options) =>
  showingDelays((onSetback) => persistSilently(attempt, { ...options, onSetback }), options);
