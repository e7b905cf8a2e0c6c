/** Numbers, times and the API's codes as people read them. */

/** @import { Challenge, PlayerSummary, Tournament } from "../api/types.js" */

/** @type {Record<string, string>} */
const STATUSES = { playing: "In play", won: "Won", resigned: "Resigned", expired: "Out of time" };

/** @param {string} word */
export const capitalized = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/** @param {string} status */
export const statusName = (status) => STATUSES[status] ?? capitalized(status);

/** @param {string} mode */
export const modeName = (mode) => (mode === "imported" ? "Practice" : capitalized(mode));

/** @param {PlayerSummary} player */
export const playerName = (player) => player.name ?? `Guest ${player.id.slice(-4)}`;

/** @param {Challenge} challenge */
export function challengeName({ name, date, round }) {
  if (date) return `Daily deal, ${day(date)}`;
  return round ? `${name ?? "A tournament"}, round ${round}` : (name ?? "A challenge");
}

/** @param {Tournament} tournament */
export const tournamentName = ({ name }) => name ?? "A tournament";

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} share */
export const percent = (share) => `${Math.round(100 * share)}%`;

/** @param {number} milliseconds */
export function duration(milliseconds) {
  const seconds = Math.max(0, Math.floor(milliseconds / 1000));
  const [minutes, hours] = [Math.floor(seconds / 60), Math.floor(seconds / 3600)];
  const padded = (/** @type {number} */ count) => String(count % 60).padStart(2, "0");
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  return hours ? `${hours}:${padded(minutes)}:${padded(seconds)}` : `${minutes}:${padded(seconds)}`;
}

/** @param {string} date A UTC date, as `2031-05-17`. */
export const day = (date) =>
  new Date(date).toLocaleDateString("en", { dateStyle: "long", timeZone: "UTC" });

/** @param {string} time Shown in the time zone of the device. */
export const moment = (time) =>
  new Date(time).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
