/** The page's one JavaScript client, which knows who is signed in and what is unsent. */

import { RougeForty } from "../client/index.js";
import { API_BASE } from "./address.js";
import { setClockBy } from "./clock.js";
import { KEY_PREFIX } from "./memory.js";
import { storage } from "./storage.js";

/** @typedef {{id: string, token: string}} Identity */

/** @type {(url: string, init: RequestInit) => Promise<Response>} */
async function fetchAndSetClock(url, init) {
  const response = await fetch(url, init);
  setClockBy(response);
  return response;
}

export const client = new RougeForty({
  url: API_BASE,
  storage,
  playerKey: `${KEY_PREFIX}player`,
  fetch: fetchAndSetClock,
});

/** The browser's player. This page never signs one in without their id. */
export const myself = () => /** @type {Identity | null} */ (client.player);

/** @param {{id: string | null}} player */
export const isMe = (player) => player.id === client.player?.id;
