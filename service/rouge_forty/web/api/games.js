/** The routes of games. */

import { deckOf } from "../client/index.js";
import { client, myself } from "./client.js";
import { handOver } from "./live.js";
import { newKey, nullIf, patiently, readAll, request } from "./request.js";
import { variantOf } from "./variants.js";
import { say } from "../words/say.js";

/** @import { Query } from "./address.js" */
/** @import { Options } from "./request.js" */
/** @import { Entry, Game, GameRecord, Page } from "./types.js" */

/** @type {(body: Record<string, unknown>, signal: AbortSignal) => Promise<Game>} */
export async function createGame(body, signal) {
  const options = { signal, thinks: Boolean(body.winnable || body.difficulty) };
  const isSecretDeal = body.mode === "ranked" || body.challenge_id || body.tournament_id;
  if (!isSecretDeal || !client.player)
    return handOver(
      await patiently((onSetback) => client.createGame(body, { signal, onSetback }), options),
    );
  // An attempt is the player's own, so a new guest must not make it in their place.
  const game = await request("POST", ["games"], { ...options, body, key: newKey() }).catch(
    nullIf("unauthenticated"),
  );
  if (!game) throw new Error(say("failure.notStarted"));
  return handOver(game);
}

/**
 * Lists the visitor's games, newest first. Someone who has never played is not made a guest for it.
 * @type {(query: Query, how: AbortSignal | Options) => Promise<Page<Game>>}
 */
export async function listMyGames(query, how) {
  const options = how instanceof AbortSignal ? { signal: how } : how;
  const page =
    myself() &&
    (await request("GET", ["games"], { ...options, query }).catch(nullIf("unauthenticated")));
  return page ?? { items: [], next_cursor: null };
}

/** @type {(query: Query, signal: AbortSignal) => Promise<Game | undefined>} */
export const findMyGame = async (query, signal) =>
  (await listMyGames({ ...query, limit: 1 }, signal)).items[0];

/** @type {(id: string, options: Options, at?: number | string) => Promise<Game>} */
export const getGame = (id, options, at) =>
  request("GET", ["games", id], { ...options, query: { at } });

/** @type {(id: string, options: Options) => Promise<Entry[]>} */
export const getHistory = (id, options) => readAll(["games", id, "history"], options);

/**
 * Gives when a game was dealt or last moved in, in milliseconds.
 * @type {(game: Game, signal: AbortSignal) => Promise<number>}
 */
export async function lastPlayedAt({ id, version, created_at }, signal) {
  const entries = version ? await getHistory(id, { signal }) : [];
  return Date.parse(entries.at(-1)?.at ?? created_at);
}

/**
 * Makes a game that is in no statistics. The service takes one for that by its deck or its moves.
 * @param {Partial<GameRecord> & {variant: string}} record
 * @param {AbortSignal} signal
 */
export async function createPractice({ variant, seed, deck, moves = [] }, signal) {
  if (deck || moves.length) return createGame({ variant, seed, deck, moves }, signal);
  if (crypto.subtle)
    return createGame({ variant, deck: await deckOf(variantOf(variant), String(seed)) }, signal);
  // A page on plain HTTP has no SHA-256 to shuffle with, so it restarts a game that has a move.
  const { id } = await createGame({ variant, seed, moves: ["resign"] }, signal);
  return handOver(await request("POST", ["games", id, "restart"], { signal, key: newKey() }));
}

/**
 * Makes a practice game that begins where another stood at a version.
 * @type {(id: string, version: number, signal: AbortSignal) => Promise<Game>}
 */
export async function forkGame(id, version, signal) {
  /** @type {GameRecord} */
  const record = await request("GET", ["games", id, "record"], { signal });
  return createPractice({ ...record, moves: record.moves.slice(0, version) }, signal);
}

/**
 * Whether the deal is still secret, so that the service gives no record, hint or solution.
 * @param {Game} game
 */
export const isSecret = (game) => game.commitment !== null && game.seed === null;
