/** The routes of challenges, daily deals, tournaments and leaderboards. */

import { myself } from "./client.js";
import { requestAs } from "./players.js";
import { newKey, readAll, request, send } from "./request.js";
import { persist } from "./retrying.js";

/** @import { Query } from "./address.js" */
/** @import { Identity } from "./players.js" */
/** @import { Challenge, Contest, Dailies, Page, Result, Tournament } from "./types.js" */
/** @typedef {"challenge" | "tournament"} ContestKind */

/** @type {(query: Query, signal: AbortSignal) => Promise<Challenge>} */
export const getDaily = (query, signal) =>
  request("GET", ["daily"], { query, signal, thinks: true });

/** @type {(query: Query, signal: AbortSignal) => Promise<Dailies>} */
export async function getMyDailies(query, signal) {
  const me = myself();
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
  const player_id = myself()?.id;
  return player_id ? readAll(["results"], { query: { tournament_id, player_id }, signal }) : [];
}

/** @type {(me: Identity, kind: ContestKind, body: object, signal: AbortSignal) => Promise<{id: string}>} */
export const createContest = (me, kind, body, signal) =>
  requestAs(me, "POST", [`${kind}s`], { body, signal, thinks: true, key: newKey() });

/** @type {(me: Identity, kind: ContestKind, cursor: string | null, signal: AbortSignal) => Promise<Page<any>>} */
export const listMyContests = (me, kind, cursor, signal) =>
  requestAs(me, "GET", [`${kind}s`], { query: { cursor, limit: 10 }, signal });

/** @type {(me: Identity, kind: ContestKind, id: string, entrants: string[] | null) => Promise<unknown>} */
export const setEntrants = (me, kind, id, entrants) =>
  requestAs(me, "PATCH", [`${kind}s`, id], { body: { entrants } });

/** @type {(me: Identity, kind: ContestKind, id: string, body?: {grace_seconds: number}) => Promise<unknown>} */
export const closeContest = (me, kind, id, body) =>
  requestAs(me, "POST", [`${kind}s`, id, "close"], { body });

/** @type {(board: string[], query: Query, signal: AbortSignal) => Promise<Page<any> & {total: number}>} */
export const getLeaderboard = (board, query, signal) =>
  request("GET", ["leaderboards", ...board], { query, signal });

/** @type {(board: string[], query: Query, signal: AbortSignal) => Promise<Blob>} */
export async function getLeaderboardCsv(board, query, signal) {
  const ask = () => send("GET", ["leaderboards", ...board, "csv"], { query, signal });
  const response = await persist(ask, { signal, once: true });
  return response.blob().catch(() => {
    signal.throwIfAborted();
    throw new Error("The connection was lost before the file was complete. Try again.");
  });
}

/**
 * Whether a game can be started in a contest, now or later.
 * @param {Contest} contest
 */
export const takesEntries = ({ status }) => status === "upcoming" || status === "open";
