/** The visitor's guest identity, and other players. */

import { forgetPlayer, recall, remember } from "./memory.js";
import { nullIf, Problem, request } from "./request.js";

/** @import { Page, Player, PlayerSummary, Result } from "./types.js" */

/** @param {AbortSignal} [signal] */
async function makeGuest(signal) {
  const { id, token } = await request("POST", ["players"], { signal });
  // Another tab may have been quicker, and its games belong to its guest.
  if (!recall("player")) remember("player", { id, token });
}

/**
 * Makes a request that needs a token, as a new guest if the service knows no token of ours.
 * @type {(...call: Parameters<typeof request>) => Promise<any>}
 */
export async function requestAsPlayer(method, path, options = {}) {
  if (recall("player")) {
    try {
      return await request(method, path, options);
    } catch (error) {
      if (!(error instanceof Problem && error.code === "unauthenticated")) throw error;
    }
  }
  await makeGuest(options.signal);
  return request(method, path, options);
}

/** @type {(signal: AbortSignal) => Promise<PlayerSummary>} */
export const getMe = (signal) => requestAsPlayer("GET", ["players", "me"], { signal });

/**
 * Saves the player's name. It outlasts the screen and, while the service is away, a reload.
 * @type {(name: string | null) => Promise<PlayerSummary>}
 */
export async function setName(name) {
  remember("unsentName", { name });
  return requestAsPlayer("PATCH", ["players", "me"], { body: { name } }).finally(() =>
    remember("unsentName", undefined),
  );
}

/** Saves a name that an earlier visit could not, if there is one. */
export async function sendUnsentName() {
  const unsent = recall("unsentName");
  return unsent && setName(unsent.name);
}

/** @param {AbortSignal} signal */
export async function eraseMe(signal) {
  // A repeat after a lost reply finds the token dead.
  await request("DELETE", ["players", "me"], { signal }).catch(nullIf("unauthenticated"));
  forgetPlayer();
}

/** @type {(id: string, signal: AbortSignal) => Promise<Player>} */
export const getPlayer = (id, signal) => request("GET", ["players", id], { signal });

/** @type {(id: string, cursor: string | null, signal: AbortSignal) => Promise<Page<Result>>} */
export async function listResults(id, cursor, signal) {
  const limit = 50;
  const page = await request("GET", ["results"], {
    query: { player_id: id, cursor, limit },
    signal,
  });
  // This list is a feed, whose cursor never runs out. A short page is the end of it for now.
  return page.items.length < limit ? { ...page, next_cursor: null } : page;
}
