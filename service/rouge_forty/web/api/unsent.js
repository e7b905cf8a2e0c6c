/** Sending the moves that are left of games which are not on the table. */

import { toast } from "../ui/notices.js";
import { openMyGame } from "./live.js";
import { recall, remember } from "./memory.js";
import { clientFor } from "./request.js";
import { say } from "../words/say.js";

/** @import { Live } from "./live.js" */

/**
 * What release 1.1.0 kept of a game's unsent moves.
 * @typedef {object} Unsent
 * @property {{version: number, moves: string[]}} [submission]
 * @property {boolean} [resignation] It waits behind the submission.
 */

/**
 * By the game's id, what stops its sending. `null` while the table has the game and sends it.
 * @type {Map<string, AbortController | null>}
 */
const senders = new Map();

/**
 * Queues what release 1.1.0 could not send, and gives the moves that no longer fit.
 * @param {Live} game
 */
export function takeUpOldMoves(game) {
  const { [game.id]: unsent, ...others } = recall("unsent") ?? {};
  if (!unsent) return [];
  const { version = game.shown.version, moves = [] } = unsent.submission ?? {};
  const dropped = game.merge({ version, moves: unsent.resignation ? [...moves, "resign"] : moves });
  remember("unsent", others);
  return dropped;
}

/** @param {string} id */
async function send(id) {
  const sender = new AbortController();
  senders.set(id, sender);
  const warn = () => toast(say("conflict.earlierGame"));
  try {
    const game = await openMyGame(id, sender.signal, true);
    game?.addEventListener("conflict", ({ detail }) => detail.dropped.length && warn());
    if (game && takeUpOldMoves(game).length) warn();
    await game?.settled();
  } finally {
    sender.abort();
    if (senders.get(id) === sender) senders.delete(id);
  }
}

export function sendUnsentMoves() {
  const player = recall("player");
  if (!player) return;
  const ids = [...clientFor().unsentGames(player.id), ...Object.keys(recall("unsent") ?? {})];
  // What cannot be sent now stays stored for the next visit.
  for (const id of ids) if (!senders.has(id)) send(id).catch(() => {});
}

/**
 * Leaves a game's sending to the table until the signal aborts.
 * @type {(id: string, signal: AbortSignal) => void}
 */
export function leaveToTable(id, signal) {
  senders.get(id)?.abort();
  senders.set(id, null);
  signal.addEventListener("abort", () => {
    senders.delete(id);
    // By then the next screen has claimed its own game.
    setTimeout(sendUnsentMoves);
  });
}
