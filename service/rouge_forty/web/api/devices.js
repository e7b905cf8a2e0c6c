/** One player on several devices, each of which holds a token of its own. */

import { forgetPlayer, recall, remember } from "./memory.js";
import { requestAsPlayer } from "./players.js";
import { nullIf, readAll, request } from "./request.js";

/** @import { Device, PlayerSummary } from "./types.js" */

const TOKENS = ["players", "me", "tokens"];

/** @type {(signal: AbortSignal) => Promise<Device[]>} */
export const listDevices = (signal) => readAll(TOKENS, { signal });

/** @type {(device: Device, signal: AbortSignal) => Promise<void>} */
export async function signOut({ id, current }, signal) {
  // A repeat after a lost reply finds the token gone, which is what was wanted.
  await request("DELETE", [...TOKENS, id], { signal }).catch(
    nullIf("not_found", "unauthenticated"),
  );
  if (current) forgetPlayer();
}

/** @type {(signal: AbortSignal) => Promise<{code: string, expires_at: string}>} */
export const makeLinkCode = (signal) =>
  requestAsPlayer("POST", ["players", "me", "link-code"], { signal });

/**
 * Takes this browser off the devices of the player that it was, unless it was their only one.
 * @param {string} token
 */
async function retire(token) {
  /** @type {Device[]} */
  const devices = await readAll(TOKENS, { token });
  const own = devices.find((device) => device.current);
  if (own && devices.length > 1) await request("DELETE", [...TOKENS, own.id], { token });
}

/**
 * Makes this browser the player who made the code. Leaving the screen does not cancel it, since
 * the code is good only once.
 * @type {(code: string, label: string | null) => Promise<PlayerSummary>}
 */
export async function linkDevice(code, label) {
  const player = await request("POST", ["players", "link"], { body: { code, label } });
  const former = recall("player");
  forgetPlayer();
  remember("player", { id: player.id, token: player.token });
  if (former) await retire(former.token).catch(nullIf("unauthenticated", "forbidden"));
  return player;
}
