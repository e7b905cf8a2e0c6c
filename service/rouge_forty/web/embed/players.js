/** Who plays at an embedded table: the user whose token the host gives, or a guest that it keeps. */

import { client, myself } from "../api/client.js";
import { nullIf, request } from "../api/request.js";
import { showAgain } from "../ui/links.js";
import { listenToHost, tellHost } from "./host.js";
import { borrowStorage, guestsOfSeries, storeFor } from "./lent-storage.js";

/** @import { Challenge } from "../api/types.js" */
/** @import { Start } from "./host.js" */

let isForUsers = false;
/** @type {string | null} */
let latestToken = null;
let signingIn = Promise.resolve();
/** @type {Set<string>} */
const refusedTokens = new Set();

/** @param {string} refused */
function askForAnother(refused) {
  if (refused === latestToken && !refusedTokens.has(refused)) tellHost("unauthenticated");
  refusedTokens.add(refused);
}

/** @param {string} token */
async function signIn(token) {
  latestToken = token;
  const me = await request("GET", ["players", "me"], { token }).catch(nullIf("unauthenticated"));
  if (token !== latestToken) return;
  if (!me) return askForAnother(token);
  if (myself() && myself()?.id !== me.id) return tellHost("reload");
  storeFor({ id: me.id, token });
  // An app's token is the app's to keep.
  client.signIn({ id: me.id, token }, { keep: false });
}

/** @param {Start} start */
export function followHostsPlayer(start) {
  isForUsers = Boolean(start.token) || "signed-in" in start.wishes;
  borrowStorage(start, isForUsers);
  client.addEventListener("unauthenticated", ({ detail: { player } }) => {
    if (player && isForUsers) askForAnother(player.token);
    else if (player) tellHost("refused", { value: player.token });
  });
  if (start.token) signingIn = signIn(start.token);
  listenToHost("token", ({ token }) => {
    signingIn = signIn(token);
    if (myself()) signingIn.catch(showAgain);
    else showAgain();
  });
}

/** Says whether the host has users of its own, and has yet to give a token that is accepted. */
export async function awaitsUser() {
  await signingIn;
  return isForUsers && !myself();
}

/** @type {(token: string, day: Challenge, signal: AbortSignal) => Promise<boolean>} */
async function isGuestFor(token, { series_id, app_id }, signal) {
  // Anyone may follow a public app's series, and only its own players a private app's.
  const asking = app_id
    ? request("GET", ["players", "me"], { token, signal })
    : request("GET", ["players", "me", "dailies"], { token, signal, query: { series_id } });
  const reply = await asking.catch(nullIf("unauthenticated", "forbidden"));
  return Boolean(reply) && (!app_id || reply.app_id === app_id);
}

/**
 * Gives a series' table a player, if it has none. An app's series share one guest, since a user
 * can bring only one to their first sign-in.
 * @type {(day: Challenge, signal: AbortSignal) => Promise<void>}
 */
export async function joinSeries(day, signal) {
  const { series_id } = day;
  if (!series_id) return;
  for (const guest of guestsOfSeries())
    if (!myself() && (await isGuestFor(guest.token, day, signal))) client.signIn(guest);
  if (myself()) return;
  const guest = await request("POST", ["players"], { body: { series_id }, token: null, signal });
  // Another tab may have been quicker.
  if (!myself()) client.signIn(guest);
}
