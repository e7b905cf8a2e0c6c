/** The routes of challenges, daily deals, tournaments and leaderboards. */

import { recall } from "./memory.js";
import { requestAsPlayer } from "./players.js";
import { newKey, readAll, request } from "./request.js";

/** @import { Query } from "./address.js" */
/** @import { Challenge, Dailies, Page, Result, Tournament } from "./types.js" */
/** @typedef {"challenge" | "tournament"} ContestKind */

/** @type {(query: Query, signal: AbortSignal) => Promise<Challenge>} */
export const getDaily = (query, signal) =>
  request("GET", ["daily"], { query, signal, thinks: true });

/** @type {(query: Query, signal: AbortSignal) => Promise<Dailies>} */
export async function getMyDailies(query, signal) {
  const me = recall("player");
  if (!me) return { items: [], current_streak: 0, best_streak: 0 };
  return request("GET", ["players", me.id, "dailies"], { query, signal });
}

/** @type {(id: string, signal: AbortSignal) => Promise<Challenge>} */
export const getChallenge = (id, signal) => request("GET", ["challenges", id], { signal });

/** @type {(id: string, signal: AbortSignal) => Promise<Tournament>} */
export const getTournament = (id, signal) => request("GET", ["tournaments", id], { signal });

/** @type {(id: string, signal: AbortSignal) => Promise<Challenge[]>} */
export const listRounds = (id, signal) => readAll(["tournaments", id, "rounds"], { signal });

/** @type {(tournament_id: string, signal: AbortSignal) => Promise<Result[]>} */
export async function listMyRoundResults(tournament_id, signal) {
  const player_id = recall("player")?.id;
  return player_id ? readAll(["results"], { query: { tournament_id, player_id }, signal }) : [];
}

/** @type {(kind: ContestKind, body: object, signal: AbortSignal) => Promise<{id: string}>} */
export const createContest = (kind, body, signal) =>
  requestAsPlayer("POST", [`${kind}s`], { body, signal, thinks: true, key: newKey() });

/** @type {(kind: ContestKind, cursor: string | null, signal: AbortSignal) => Promise<Page<any>>} */
export const listMyContests = (kind, cursor, signal) =>
  requestAsPlayer("GET", [`${kind}s`], { query: { cursor, limit: 10 }, signal });

/** @type {(kind: ContestKind, id: string, entrants: string[] | null, signal: AbortSignal) => Promise<unknown>} */
export const setEntrants = (kind, id, entrants, signal) =>
  request("PATCH", [`${kind}s`, id], { body: { entrants }, signal });

/** @type {(kind: ContestKind, id: string, signal: AbortSignal) => Promise<unknown>} */
export const closeContest = (kind, id, signal) =>
  request("POST", [`${kind}s`, id, "close"], { signal });

/** @type {(board: string[], query: Query, signal: AbortSignal) => Promise<Page<any> & {total: number}>} */
export const getLeaderboard = (board, query, signal) =>
  request("GET", ["leaderboards", ...board], { query, signal });
