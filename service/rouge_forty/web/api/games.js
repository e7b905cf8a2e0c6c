/** The routes of games. */

import { recall } from "./memory.js";
import { getMe } from "./players.js";
import { newKey, nullIf, readAll, request } from "./request.js";

/** @import { Query } from "./address.js" */
/** @import { Options } from "./request.js" */
/** @import { Entry, Game, GameRecord, Page, PlayedGame } from "./types.js" */

/** @type {(body: Record<string, unknown>, signal: AbortSignal) => Promise<Game>} */
export async function createGame(body, signal) {
  // This route would answer an unknown token's retry with a guest of its own, so settle that first.
  await getMe(signal);
  const thinks = Boolean(body.winnable || body.difficulty);
  return request("POST", ["games"], { body, signal, thinks, key: newKey() });
}

/**
 * Lists the visitor's games, newest first. Someone who has never played is not made a guest for it.
 * @type {(query: Query, signal: AbortSignal) => Promise<Page<Game>>}
 */
export async function listMyGames(query, signal) {
  const page =
    recall("player") &&
    (await request("GET", ["games"], { query, signal }).catch(nullIf("unauthenticated")));
  return page ?? { items: [], next_cursor: null };
}

/** @type {(query: Query, signal: AbortSignal) => Promise<Game | undefined>} */
export const findMyGame = async (query, signal) =>
  (await listMyGames({ ...query, limit: 1 }, signal)).items[0];

/** @type {(id: string, options: Options, at?: number | string) => Promise<Game>} */
export const getGame = (id, options, at) =>
  request("GET", ["games", id], { ...options, query: { at } });

/**
 * Plays moves. The version makes a repeat safe: they are played once, however often they arrive.
 * @type {(game: Game, moves: string[], options: Options) => Promise<PlayedGame>}
 */
export const submitMoves = ({ id, version }, moves, options) =>
  request("POST", ["games", id, "moves"], { ...options, body: { moves, version } });

/**
 * Resigns a game wherever it stands, unless it has ended already.
 * @type {(id: string, signal: AbortSignal) => Promise<unknown>}
 */
export const giveUp = (id, signal) =>
  request("POST", ["games", id, "resign"], { signal }).catch(nullIf("game_over"));

/** @type {(id: string, options: Options) => Promise<Entry[]>} */
export const getHistory = (id, options) => readAll(["games", id, "history"], options);

/**
 * Makes a practice game that begins where another stood at a version.
 * @type {(id: string, version: number, signal: AbortSignal) => Promise<Game>}
 */
export async function forkGame(id, version, signal) {
  /** @type {GameRecord} */
  const record = await request("GET", ["games", id, "record"], { signal });
  return createGame({ ...record, moves: record.moves.slice(0, version) }, signal);
}

/** @type {(signal: AbortSignal) => Promise<object[]>} */
export const listMyRecords = (signal) => readAll(["records"], { signal });

/**
 * Whether the deal is still secret, so that the service gives no record, hint or solution.
 * @param {Game} game
 */
export const isSecret = (game) => game.commitment !== null && game.seed === null;
