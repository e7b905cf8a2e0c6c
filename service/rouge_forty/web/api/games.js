/** The routes of games. */

import { shuffle } from "../client/index.js";
import { handOver } from "./live.js";
import { recall, remember } from "./memory.js";
import { getMe } from "./players.js";
import { newKey, nullIf, readAll, request, tokens } from "./request.js";
import { variantOf } from "./variants.js";
import { say } from "../words/say.js";

/** @import { Query } from "./address.js" */
/** @import { Options } from "./request.js" */
/** @import { Entry, Game, GameRecord, Page } from "./types.js" */

/** @type {(body: Record<string, unknown>, signal: AbortSignal) => Promise<Game>} */
export async function createGame(body, signal) {
  const options = { body, signal, thinks: Boolean(body.winnable || body.difficulty) };
  const isSecretDeal = body.mode === "ranked" || body.challenge_id || body.tournament_id;
  if (!recall("player") && !isSecretDeal) {
    // The route makes the guest too, which saves a newcomer a round trip.
    const { token, ...game } = await request("POST", ["games"], options);
    if (!recall("player")) remember("player", { id: game.player.id, token });
    // Another tab may have been quicker, and its guest is the one to play as.
    if (recall("player")?.id === game.player.id) return handOver(game);
  }
  const { token } = recall("player") ?? (await getMe(signal));
  const game = await request("POST", ["games"], { ...options, token, key: newKey() }).catch(
    nullIf("unauthenticated"),
  );
  if (game) return handOver(game);
  await tokens.replace(token);
  if (!isSecretDeal || recall("player")) return createGame(body, signal);
  throw new Error(say("failure.notStarted"));
}

/**
 * Lists the visitor's games, newest first. Someone who has never played is not made a guest for it.
 * @type {(query: Query, how: AbortSignal | Options) => Promise<Page<Game>>}
 */
export async function listMyGames(query, how) {
  const options = how instanceof AbortSignal ? { signal: how } : how;
  const page =
    recall("player") &&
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
 * Makes a game that is in no statistics. The service takes one for that by its deck or its moves.
 * @param {Partial<GameRecord> & {variant: string}} record
 * @param {AbortSignal} signal
 */
export async function createPractice({ variant, seed, deck, moves = [] }, signal) {
  if (deck || moves.length) return createGame({ variant, seed, deck, moves }, signal);
  // A page on plain HTTP has no SHA-256 to shuffle with.
  if (!crypto.subtle) return createGame({ variant, seed, moves: ["deal", "undo"] }, signal);
  return createGame(
    { variant, deck: await shuffle(String(seed), variantOf(variant).decks) },
    signal,
  );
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
