/** The player's own games, as the JavaScript client plays them. */

import { Setback } from "../client/index.js";
import { isMe, recall, watchMemory } from "./memory.js";
import { nullIf, tokens, withClient } from "./request.js";
import { noteDelay, noticeOf, showingDelays, SLOW_MS } from "./retrying.js";

/** @import { Game as LiveGame, RougeForty } from "../client/index.js" */
/** @import { Game } from "./types.js" */
/** @typedef {LiveGame} Live */

/**
 * The open games. Each keeps the token of its own player, whoever the browser becomes.
 * @type {Map<Live, RougeForty>}
 */
const clients = new Map();

watchMemory("player", () => {
  const token = recall("player")?.token;
  for (const [game, client] of clients)
    if (token && token !== client.token && isMe(game.confirmed.player)) client.token = token;
});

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
 * @param {boolean} [quietly] Whether to keep delays from the player.
 */
export async function openMyGame(id, signal, quietly = false) {
  const known = justRead?.id === id ? justRead : null;
  if (known) justRead = null;
  /** @param {(setback: Setback) => void} [onSetback] */
  const open = (onSetback) =>
    withClient(async (client) => {
      const how = { signal, onSetback };
      return {
        client,
        game: await (known ? client.resumeGame(known, how) : client.openGame(id, how)),
      };
    });
  const { client, game } = await (quietly ? open() : showingDelays(open, { slowMs: SLOW_MS }));
  if (signal.aborted || !isMe(game.confirmed.player)) {
    game.close();
    signal.throwIfAborted();
    return null;
  }
  clients.set(game, client);
  client.addEventListener("unauthenticated", () => tokens.replace(String(client.token)), {
    signal,
  });
  signal.addEventListener("abort", () => {
    clients.delete(game);
    game.close();
  });
  return game;
}

/**
 * Waits for a task that needs a game's moves to be sent, and shows what holds that up.
 * @template Value
 * @param {Live} game
 * @param {(onSetback: (setback: Setback) => void) => Promise<Value>} task
 * @returns {Promise<Value>}
 */
export async function waitingFor(game, task) {
  const show = () => noteDelay(show, game.trouble instanceof Setback ? noticeOf(game.trouble) : "");
  const token = String(clients.get(game)?.token);
  game.addEventListener("change", show);
  show();
  try {
    return await showingDelays(task, { slowMs: SLOW_MS });
  } catch (error) {
    nullIf("unauthenticated")(error);
    await tokens.replace(token);
    if (!isMe(game.confirmed.player) || clients.get(game)?.token === token) throw error;
  } finally {
    game.removeEventListener("change", show);
    noteDelay(show, "");
  }
  return waitingFor(game, task);
}
