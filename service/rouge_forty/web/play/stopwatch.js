/** How long a game has been played. A contest counts every second; other games leave out breaks. */

import { now } from "../api/clock.js";
import { getHistory } from "../api/games.js";

/** @import { Options } from "../api/request.js" */
/** @import { Entry, Game } from "../api/types.js" */
/** @import { Session } from "./session.js" */

// A longer gap between two moves is taken for a break, and counts as this much.
const LONGEST_THOUGHT_MS = 120_000;

/** @param {Game} game */
const isContest = (game) => game.commitment !== null;

export class Stopwatch {
  /**
   * When each entry of the history was made. The history is the same on every device.
   * @type {number[]}
   */
  #times = [];
  /** Settles once the history has been read, or could not be. @type {Promise<unknown>} */
  caughtUp = Promise.resolve();

  /**
   * @param {Game & {applied?: Entry[]}} game
   * @param {Options} options
   * @param {boolean} [afresh] Whether to forget the times that it has.
   */
  async catchUp(game, options, afresh = false) {
    if (isContest(game)) return this;
    const timeOf = (/** @type {Entry} */ entry) => Date.parse(entry.at);
    const { applied = [], version } = game;
    if ((!afresh || !version) && this.#times.length + applied.length === version)
      this.#times.push(...applied.map(timeOf));
    else this.#times = (await getHistory(game.id, options)).slice(0, version).map(timeOf);
    return this;
  }

  /**
   * Counts the moves that have been made here since it last knew.
   * @param {Game} game
   */
  note({ version }) {
    while (this.#times.length < version) this.#times.push(now());
    this.#times.length = version;
  }

  /**
   * Gives the time in milliseconds.
   * @param {Game} game
   */
  read(game) {
    const start = Date.parse(game.created_at);
    const end = game.finished_at ? Date.parse(game.finished_at) : now();
    if (isContest(game)) return end - start;
    const times = [start, ...this.#times, end];
    const gaps = times.slice(1).map((time, before) => Math.max(0, time - times[before]));
    return gaps.reduce((sum, gap) => sum + Math.min(gap, LONGEST_THOUGHT_MS), 0);
  }
}

/**
 * Gives a stopwatch that keeps up with a session, and that the table need not wait for.
 * @param {Session} session
 */
export function stopwatchFor(session) {
  const stopwatch = new Stopwatch();
  const note = () => stopwatch.note(session.game);
  function readHistory() {
    const options = { signal: session.board.signal, once: true };
    const reading = stopwatch.catchUp(session.live.confirmed, options, true);
    stopwatch.caughtUp = reading.then(note, note);
  }
  session.addEventListener("change", note);
  session.addEventListener("conflict", readHistory);
  readHistory();
  return stopwatch;
}
