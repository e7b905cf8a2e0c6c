/** The visitor's guest identity, and other players. */

import { client, isMe, myself } from "./client.js";
import { remember } from "./memory.js";
import { nullIf, patiently, request } from "./request.js";

/** @import { Options } from "./request.js" */
/** @import { Page, Player, Result } from "./types.js" */
/** @typedef {import("./client.js").Identity} Identity */
/** @typedef {Player & Identity} Me The player that a page shows, and the token that acts for them. */

const ME = ["players", "me"];

/** The service no longer accepts the token of the player that a page shows. */
export class SignedOut extends Error {
  constructor() {
    super("This device has been signed out, so nothing was done.");
  }
}

/**
 * Makes a request as one player and no other, whoever the browser has become since.
 * @type {(me: Identity, method: string, path: string[], options?: Options) => Promise<any>}
 */
export async function requestAs({ token }, method, path, options = {}) {
  try {
    return await request(method, path, { ...options, token });
  } catch (error) {
    nullIf("unauthenticated")(error);
    throw new SignedOut();
  }
}

/**
 * A handler that turns `SignedOut` into `null`.
 * @param {unknown} error
 */
export function nullIfSignedOut(error) {
  if (error instanceof SignedOut) return null;
  throw error;
}

/**
 * Reads the browser's player, if it has one that the service still knows.
 * @type {(signal?: AbortSignal) => Promise<Me | null>}
 */
export async function findMe(signal) {
  const stored = myself();
  const player = stored && (await requestAs(stored, "GET", ME, { signal }).catch(nullIfSignedOut));
  return player ? { ...player, ...stored } : null;
}

/**
 * Reads the browser's player, who is a new guest if there was none.
 * @type {(signal?: AbortSignal) => Promise<Me>}
 */
export async function getMe(signal) {
  const known = await findMe(signal);
  if (known) return known;
  await patiently((onSetback) => client.signUp({ signal, onSetback }), { signal });
  const guest = await findMe(signal);
  if (!guest) throw new SignedOut();
  return guest;
}

/** Signs the browser's player out, and forgets what was theirs but for unsent moves. */
export function forgetPlayer() {
  for (const name of /** @type {const} */ (["game", "unsentName", "unsentErasure", "signedOut"]))
    remember(name, undefined);
  client.signOut();
}

/**
 * Saves a player's name. It outlasts the screen and, while the service is away, a reload.
 * @type {(me: Identity, name: string | null) => Promise<Player>}
 */
export async function setName(me, name) {
  remember("unsentName", { name, id: me.id });
  return requestAs(me, "PATCH", ME, { body: { name } }).finally(() =>
    remember("unsentName", undefined),
  );
}

/**
 * Erases a player. It outlasts the screen and, while the service is away, a reload.
 * @type {(me: Identity, onDelay?: () => void) => Promise<void>}
 */
export async function erase(me, onDelay) {
  remember("unsentErasure", me.id);
  try {
    await requestAs(me, "DELETE", ME, { onDelay });
  } catch (error) {
    // A repeat after a lost reply finds the token dead, but so does a device that was signed out.
    if (!(error instanceof SignedOut && (await getPlayer(me.id)).erased)) throw error;
  } finally {
    remember("unsentErasure", undefined);
  }
  client.forget(me.id);
  if (isMe(me) || !myself()) forgetPlayer();
}

/** @type {(id: string, signal?: AbortSignal, token?: string | null) => Promise<Player>} */
export const getPlayer = (id, signal, token) => request("GET", ["players", id], { signal, token });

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
