/** One player on several devices, each of which holds a token of its own, as a recovery link does. */

import { client, isMe, myself } from "./client.js";
import { forgetPlayer, nullIfSignedOut, requestAs, SignedOut } from "./players.js";
import { nullIf, request } from "./request.js";

/** @import { Identity, Me } from "./players.js" */
/** @import { Device, Player } from "./types.js" */

const TOKENS = ["players", "me", "tokens"];
const RECOVERY_LABEL = "Recovery link";
// A player has no more than this, so one page holds them all.
const MOST_TOKENS = 100;

/** @param {Device} device */
export const isRecoveryLink = ({ label }) => label === RECOVERY_LABEL;

/** @type {(me: Identity, signal?: AbortSignal) => Promise<Device[]>} */
export const listDevices = async (me, signal) =>
  (await requestAs(me, "GET", TOKENS, { query: { limit: MOST_TOKENS }, signal })).items;

/**
 * Those other than the asking one by which the player can still be reached in a year's time.
 * @param {Device[]} devices
 */
export const otherWaysIn = (devices) => devices.filter((each) => !each.current && !each.expires_at);

/**
 * Whether the player surely has another way in. Nobody can tell that a recovery link was saved.
 * @param {Device[]} devices
 */
export const hasOtherDevice = (devices) => !otherWaysIn(devices).every(isRecoveryLink);

/**
 * Ends a device's token. Leaving the screen does not cancel it.
 * @type {(me: Identity, device: Device) => Promise<void>}
 */
export async function signOut(me, { id, current }) {
  let repeated = false;
  try {
    // A repeat after a lost reply finds the token gone, which is what was wanted.
    const onDelay = () => (repeated = true);
    await requestAs(me, "DELETE", [...TOKENS, id], { onDelay }).catch(nullIf("not_found"));
  } catch (error) {
    if (!(current && repeated && error instanceof SignedOut)) throw error;
  }
  // The browser may have become another player meanwhile.
  if (current && (myself() ?? me).token === me.token) forgetPlayer();
}

/** @type {(me: Identity, signal: AbortSignal) => Promise<{code: string, expires_at: string}>} */
export const makeLinkCode = (me, signal) =>
  requestAs(me, "POST", ["players", "me", "link-code"], { signal });

/**
 * Adds a lasting token. Any that a lost reply left behind is ended, since nobody holds it.
 * @type {(me: Identity, label: string) => Promise<string>}
 */
async function addToken(me, label) {
  const earlier = (await listDevices(me)).map(({ id }) => id);
  let repeated = false;
  const onDelay = () => (repeated = true);
  const made = await requestAs(me, "POST", TOKENS, { body: { label }, onDelay });
  for (const device of repeated ? await listDevices(me) : [])
    if (device.label === made.label && ![...earlier, made.id].includes(device.id))
      await signOut(me, device);
  return made.token;
}

/** @param {Identity} me */
export const makeRecoveryToken = (me) => addToken(me, RECOVERY_LABEL);

/**
 * Makes a player the browser's, and takes it off the devices of the last, unless it was their only one.
 * @param {Identity} player
 */
async function become({ id, token }) {
  const former = myself();
  if (!isMe({ id })) forgetPlayer();
  client.signIn({ id, token });
  if (!former) return;
  const devices = (await listDevices(former).catch(nullIfSignedOut)) ?? [];
  const own = devices.find((device) => device.current);
  if (own && otherWaysIn(devices).length)
    await signOut(former, own).catch(nullIfSignedOut).catch(nullIf("forbidden"));
}

/**
 * Makes this browser the player who made the code. Leaving the screen does not cancel it, since
 * the code is good only once.
 * @type {(code: string, label: string, onDelay: () => void) => Promise<Player>}
 */
export async function linkDevice(code, label, onDelay) {
  const player = await request("POST", ["players", "link"], { body: { code, label }, onDelay });
  await become(player);
  return player;
}

/**
 * Reads the player of a recovery link, or `null` if that has been ended.
 * @type {(token: string, signal: AbortSignal) => Promise<Me | null>}
 */
export async function findRecoverable(token, signal) {
  const player = await request("GET", ["players", "me"], { token, signal }).catch(
    nullIf("unauthenticated"),
  );
  return player && { ...player, token };
}

/**
 * Makes this browser a recovery link's player, with a token of its own so that the link stays good.
 * @type {(saved: Identity, label: string) => Promise<void>}
 */
export const recover = async (saved, label) =>
  become({ id: saved.id, token: await addToken(saved, label) });
