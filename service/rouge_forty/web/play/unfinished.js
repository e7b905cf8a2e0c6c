/** The games that a returning player is led back to. */

import { recall, remember } from "../api/memory.js";

/** @import { Live } from "../api/live.js" */

const MOST_REMEMBERED = 10;

/**
 * Whether a game is in play, or ended here without the player having seen the service's word.
 * @param {Live} game
 */
export const isUnfinished = ({ id, status, pending }) =>
  status === "playing" || pending > 0 || Boolean(recall("resultsDue")?.includes(id));

/** @type {(id: string, isDue: boolean) => void} */
export function setResultDue(id, isDue) {
  const others = (recall("resultsDue") ?? []).filter((each) => each !== id);
  remember("resultsDue", (isDue ? [...others, id] : others).slice(-MOST_REMEMBERED));
}
