/** How long a game has been played. A contest counts every second; other games leave out breaks. */

import { now } from "../api/clock.js";
import { getHistory } from "../api/games.js";
import { recall, remember } from "../api/memory.js";

/** @import { Options } from "../api/request.js" */
/** @import { Entry, Game } from "../api/types.js" */
/** @import { Session } from "./session.js" */
/** @typedef {{version: number, playedMs: number, at: number}} Tally The time played up to a version, and when that was reached. */

// A longer gap between two moves is taken for a break, and counts as this much.
const LONGEST_THOUGHT_MS = 120_000;
const MOST_GAMES = 20;

/** @param {Game} game */
const isContest = (game) => game.commitment !== null;

/** @type {(tally: Tally, time: number) => Tally} */
const withMove = ({ version, playedMs, at }, time) => ({
  version: version + 1,
  playedMs: playedMs + Math.min(Math.max(0, time - at), LONGEST_THOUGHT_MS),
  at: Math.max(at, time),
});

/**
 * The history has the times at which moves arrived, which for those made with no connection are all
 * one. So moves made here are timed here and kept, and the history times the rest.
 */
export class Stopwatch {
  /** @type {Tally} */
  #tally;
  /** When moves were made here while the history was being read. @type {number[] | null} */
  #waiting = null;
  #isWhole = true;
  /** Settles once the history has been read, or could not be. @type {Promise<unknown>} */
  caughtUp = Promise.resolve();

  /** @param {Game} game */
  constructor({ id, created_at }) {
    this.id = id;
    this.#tally = { version: 0, playedMs: 0, at: Date.parse(created_at) };
  }

  /**
   * Counts the entries that the service has and it lacks.
   * @param {Game & {applied?: Entry[]}} game
   * @param {Options} options
   */
  async catchUp(game, options) {
    const kept = recall("clocks")?.[this.id];
    if (kept && kept.at >= this.#tally.at) this.#tally = kept;
    const { applied = [], version } = game;
    const missing = isContest(game) ? 0 : version - this.#tally.version;
    const entries = missing > applied.length ? await getHistory(this.id, options) : applied;
    for (const entry of entries)
      if (entry.version > this.#tally.version && entry.version <= version)
        this.#tally = withMove(this.#tally, Date.parse(entry.at));
    return this;
  }

  /**
   * Catches up with a game on the table, which play need not wait for.
   * @type {(live: Session["live"], signal: AbortSignal) => void}
   */
  follow(live, signal) {
    const waiting = (this.#waiting ??= []);
    const reading = this.catchUp(live.confirmed, { signal, once: true });
    this.caughtUp = reading
      .catch(() => (this.#isWhole = false))
      .then(() => {
        this.#waiting = null;
        const tally = waiting.splice(0).reduce(withMove, this.#tally);
        this.#keep({ ...tally, version: live.shown.version });
      });
  }

  /** Counts a move that has just been made here. */
  note() {
    if (this.#waiting) this.#waiting.push(now());
    else this.#keep(withMove(this.#tally, now()));
  }

  /**
   * Takes back moves that the service did not keep. Their time stays, since it was played.
   * @param {number} count
   */
  drop(count) {
    this.#keep({ ...this.#tally, version: Math.max(0, this.#tally.version - count) });
  }

  /** @param {Tally} tally */
  #keep(tally) {
    this.#tally = tally;
    if (!this.#isWhole) return;
    const others = Object.entries(recall("clocks") ?? {}).filter(([id]) => id !== this.id);
    remember("clocks", Object.fromEntries([...others, [this.id, tally]].slice(-MOST_GAMES)));
  }

  /**
   * Gives the time in milliseconds.
   * @param {Game} game
   */
  read(game) {
    const end = game.finished_at ? Date.parse(game.finished_at) : now();
    if (isContest(game)) return end - Date.parse(game.created_at);
    return (game.status === "playing" ? withMove(this.#tally, end) : this.#tally).playedMs;
  }
}

/**
 * Gives a stopwatch that keeps up with a session.
 * @param {Session} session
 */
export function stopwatchFor({ live, board }) {
  const stopwatch = new Stopwatch(live.confirmed);
  live.addEventListener("change", ({ detail }) => detail.move && stopwatch.note());
  live.addEventListener("conflict", ({ detail }) => {
    stopwatch.drop(detail.dropped.length);
    stopwatch.follow(live, board.signal);
  });
  stopwatch.follow(live, board.signal);
  return stopwatch;
}
