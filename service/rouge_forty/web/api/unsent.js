/** Moves that the service has not yet acknowledged, kept so that a reload does not lose them. */

import { recall, remember } from "./memory.js";

/**
 * @typedef {object} Unsent
 * @property {{version: number, moves: string[]}} [submission]
 * @property {boolean} [resignation] It waits behind the submission.
 */

const MOST_GAMES = 20;

/** @type {(id: string) => Unsent} */
export const unsentIn = (id) => recall("unsent")?.[id] ?? {};

/** @type {(id: string, change: Unsent) => void} */
export function noteUnsent(id, change) {
  const games = Object.entries({ ...recall("unsent"), [id]: { ...unsentIn(id), ...change } });
  const waiting = games.filter(([, { submission, resignation }]) => submission || resignation);
  remember("unsent", Object.fromEntries(waiting.slice(-MOST_GAMES)));
}
