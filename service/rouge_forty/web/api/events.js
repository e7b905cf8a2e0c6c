/** Following a game live. `EventSource` cannot send a token, so this reads the stream itself. */

import { controllerUnder, pause } from "../client/index.js";
import { send } from "./request.js";
import { persist } from "./retrying.js";

/** @import { Game, PlayedGame } from "./types.js" */

const RECONNECT_MS = 1000;
// The service sends a comment every 10 seconds, so a stream that is silent for longer is dead.
const SILENCE_MS = 25_000;

/**
 * Aborts the connection if `waiting` takes too long, as it does behind a proxy that has stalled.
 * @template Value
 * @param {Promise<Value>} waiting
 * @param {AbortController} connection
 */
function unlessSilent(waiting, connection) {
  const timer = setTimeout(() => connection.abort(), SILENCE_MS);
  return waiting.finally(() => clearTimeout(timer));
}

/**
 * Yields the data of each server-sent event, until the stream ends, breaks or falls silent.
 * @param {ReadableStream<BufferSource>} body
 * @param {AbortController} connection
 */
async function* eventData(body, connection) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinishedLine = "";
  /** @type {string[]} */
  let data = [];
  for (;;) {
    const chunk = await unlessSilent(reader.read(), connection).catch(() => null);
    if (!chunk || chunk.done) return;
    const lines = (unfinishedLine + chunk.value).split(/\r?\n/);
    unfinishedLine = lines.pop() ?? "";
    for (const line of lines) {
      if (line.startsWith("data:")) data.push(line.slice("data:".length));
      if (line === "" && data.length) {
        yield data.join("\n");
        data = [];
      }
    }
  }
}

/**
 * Yields each change to a game, until it ends. A broken stream resumes where it left off.
 * @param {Game} game
 * @param {AbortSignal} signal
 * @param {(connected: boolean) => void} onConnection
 * @returns {AsyncGenerator<PlayedGame>}
 */
export async function* followGame({ id, version }, signal, onConnection) {
  async function connect() {
    const connection = controllerUnder(signal);
    const opening = send("GET", ["games", id, "events"], {
      query: { after: version },
      signal: connection.signal,
    });
    return { connection, response: await unlessSilent(opening, connection) };
  }
  for (;;) {
    const onDelay = () => onConnection(false);
    const { connection, response } = await persist(connect, { signal, onDelay });
    if (response.status === 204 || !response.body) return;
    onConnection(true);
    for await (const data of eventData(response.body, connection)) {
      /** @type {PlayedGame} */
      const game = JSON.parse(data);
      version = game.version;
      yield game;
      if (game.status !== "playing") return;
    }
    connection.abort();
    onConnection(false);
    await pause(RECONNECT_MS, signal);
  }
}
