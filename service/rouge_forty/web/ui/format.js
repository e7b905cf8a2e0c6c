/** Numbers, times and the API's codes as people read them. */

import { locale, say, sayIfKnown } from "../words/say.js";

/** @import { Challenge, PlayerSummary, Tournament } from "../api/types.js" */

/** @param {string} status */
export const statusName = (status) => sayIfKnown(`status.${status}`) ?? status;

/** @param {string} mode */
export const modeName = (mode) => sayIfKnown(`mode.${mode}`) ?? mode;

/** @param {string} difficulty */
export const difficultyName = (difficulty) => sayIfKnown(`difficulty.${difficulty}`) ?? difficulty;

/** @param {PlayerSummary} player */
export const playerName = (player) => player.name ?? `Guest ${player.id.slice(-4)}`;

/** @param {Challenge} challenge */
export function challengeName({ name, date, round }) {
  if (date) return `Daily deal, ${day(date)}`;
  return round ? `${name ?? "A tournament"}, round ${round}` : (name ?? "A challenge");
}

/** @param {Tournament} tournament */
export const tournamentName = ({ name }) => name ?? "A tournament";

/**
 * Counts in English, for the pages that have no other language.
 * @type {(count: number, noun: string) => string}
 */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} share */
export const percent = (share) => share.toLocaleString(locale(), { style: "percent" });

/** @param {number} milliseconds */
export function duration(milliseconds) {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  const padded = (/** @type {number} */ count) => String(count % 60).padStart(2, "0");
  if (hours >= 24)
    return say("time.daysAndHours", { days: Math.floor(hours / 24), hours: hours % 24 });
  return hours ? `${hours}:${padded(minutes)}:${padded(seconds)}` : `${minutes}:${padded(seconds)}`;
}

/** @param {string} date A UTC date, as `2031-05-17`. */
export const day = (date) =>
  new Date(date).toLocaleDateString(locale(), { dateStyle: "long", timeZone: "UTC" });

/** @param {string} time Shown in the time zone of the device. */
export const moment = (time) =>
  new Date(time).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });
