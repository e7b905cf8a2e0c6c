/** A tournament's rounds, each with the visitor's attempt at it. */

import { now } from "../api/clock.js";
import { listMyRoundResults, listRounds } from "../api/contests.js";
import { listMyGames } from "../api/games.js";

/** @import { Challenge, Tournament } from "../api/types.js" */
/** @import { Attempt } from "./entry.js" */
/** @typedef {Challenge & {attempt?: Attempt}} Round */

// Our idea of the service's time is seconds out at worst.
const MARGIN_MS = 60_000;

/** The rounds last read. There may be a thousand, so they are kept until one is due to change. */
let known = { terms: "", until: 0, rounds: /** @type {Challenge[]} */ ([]) };

/** @param {Challenge} round */
function nextChangeOf({ status, opens_at, closes_at }) {
  if (status === "upcoming") return Date.parse(opens_at);
  return status === "open" ? Date.parse(closes_at) : Infinity;
}

/** @type {(tournament: Tournament, signal: AbortSignal) => Promise<Round[]>} */
export async function roundsOf(tournament, signal) {
  const terms = JSON.stringify(tournament);
  if (terms !== known.terms || now() >= known.until) {
    const rounds = await listRounds(tournament.id, signal);
    known = { terms, rounds, until: Math.min(...rounds.map(nextChangeOf)) - MARGIN_MS };
  }
  const { rounds } = known;
  const [results, playing] = await Promise.all([
    listMyRoundResults(tournament.id, signal),
    listMyGames({ mode: "challenge", status: "playing", limit: 100 }, signal),
  ]);
  const games = [...playing.items, ...results.map((result) => ({ ...result, id: result.game_id }))];
  const attempts = new Map(games.map((game) => [game.challenge_id, game]));
  return rounds.map((round) => ({ ...round, attempt: attempts.get(round.id) }));
}

/** @param {Round[]} rounds */
export const roundToStart = (rounds) =>
  rounds.find(({ status, attempt }) => status === "open" && !attempt);
