/** The player's own games, as the JavaScript client plays them. */

import { Setback, unlessAborted } from "../client/index.js";
import { client, isMe } from "./client.js";
import { patiently } from "./request.js";
import { noteDelay, noticeOf } from "./retrying.js";
import { takeUpOldMoves } from "./unsent.js";

/** @import { Game as LiveGame } from "../client/index.js" */
/** @import { Game } from "./types.js" */
/** @typedef {LiveGame} Live */

/** @type {Game | null} */
let justRead = null;

/**
 * Saves the next screen from asking for a game that the service has just given.
 * @param {Game} game
 */
export function handOver(game) {
  justRead = game;
  return game;
}

/**
 * Opens a game until the signal aborts. Gives `null` if it is not this browser's player's.
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function openMyGame(id, signal) {
  const known = justRead?.id === id ? justRead : null;
  if (known) justRead = null;
  const game = await patiently(
    async (onSetback) => {
      await takeUpOldMoves(id);
      const how = { signal, onSetback };
      return known ? client.resumeGame(known, how) : client.openGame(id, how);
    },
    { signal },
  );
  if (signal.aborted || !isMe(game.confirmed.player)) {
    game.close();
    signal.throwIfAborted();
    return null;
  }
  signal.addEventListener("abort", () => game.close());
  return game;
}

/**
 * Waits for a task that needs a game's moves to be sent, and shows what holds that up.
 * @template Value
 * @param {Live} game
 * @param {(onSetback: (setback: Setback) => void) => Promise<Value>} task
 * @param {AbortSignal} [signal]
 * @returns {Promise<Value>}
 */
export async function waitingFor(game, task, signal = game.signal) {
  const show = () => noteDelay(show, game.trouble instanceof Setback ? noticeOf(game.trouble) : "");
  game.addEventListener("change", show);
  show();
  try {
    return await patiently((onSetback) => unlessAborted(task(onSetback), signal), { signal });
  } finally {
    game.removeEventListener("change", show);
    noteDelay(show, "");
  }
}
