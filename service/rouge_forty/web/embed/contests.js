/** The contest that an embedded table's attributes name, and how the visitor stands in it. */

import { myself } from "../api/client.js";
import { getChallenge, getDaily, getTournament } from "../api/contests.js";
import { findMyGame } from "../api/games.js";
import { findMe } from "../api/players.js";
import { Problem } from "../api/request.js";
import { roundsOf, roundToStart } from "../parts/rounds.js";
import { day, moment } from "../ui/format.js";
import { say } from "../words/say.js";
import { joinSeries } from "./players.js";

/** @import { Challenge } from "../api/types.js" */
/** @import { Round } from "../parts/rounds.js" */
/** @import { Wishes } from "./host.js" */

/**
 * @typedef {object} Standing
 * @property {Round} [played] The deal of the visitor's attempt in play, or else of their latest.
 * @property {Challenge} [next] The deal that they have yet to attempt, if there is one.
 * @property {Challenge} shown The one that gives the table its title.
 */

/** A reason why the visitor cannot play, which trying again would not change. */
export class Closed extends Error {}

/** The contests that have been read, whose names and dates stay. @type {Map<string, Challenge>} */
const known = new Map();

/** @type {(id: string, signal: AbortSignal) => Promise<Challenge>} */
export const contestOf = async (id, signal) => known.get(id) ?? getChallenge(id, signal);

/** @param {Wishes} wishes */
export const namesContest = (wishes) =>
  Boolean(wishes["tournament-id"] || wishes["challenge-id"] || wishes["series-id"]) ||
  "daily" in wishes;

/**
 * Gives the date that `daily` names, if it is more than switched on.
 * @param {Wishes} wishes
 */
export const dateWished = ({ daily = "" }) => (/\d/.test(daily) ? daily : undefined);

/** @param {Challenge} challenge */
export function nameOf({ name, date, round, series_id }) {
  // The public daily deal's own name is in English.
  if (date) return (series_id && name) || say("contest.daily");
  return name ?? say(round ? "contest.tournament" : "contest.challenge");
}

/** @param {Challenge} challenge */
export const partOf = ({ date, round }) =>
  date ? day(date) : round ? say("contest.round", { round }) : "";

/** @param {Challenge} challenge */
export const titleOf = (challenge) =>
  [nameOf(challenge), partOf(challenge)].filter(Boolean).join(" · ");

/**
 * Words a `not_found`. Only its detail tells a day that is missing from an id that is wrong.
 * @type {(problem: Problem) => string}
 */
function whatIsMissing({ detail }) {
  const [, wanted, bound, date] =
    detail.match(/for ([\d-]{10}).*(starts on|ends on|today is) ([\d-]{10})/) ?? [];
  if (!bound) return say("contest.unknown");
  if (bound === "starts on") return say("daily.starts", { date: day(date) });
  if (bound === "ends on") return say("daily.ends", { date: day(date) });
  return say(wanted > date ? "daily.notYet" : "daily.none", { date: day(wanted) });
}

/**
 * Throws the reason why a contest cannot be read or joined.
 * @param {unknown} error
 * @returns {never}
 */
export function sayWhyClosed(error) {
  if (!(error instanceof Problem)) throw error;
  if (error.code === "not_found") throw new Closed(whatIsMissing(error));
  throw error.code === "forbidden" ? new Closed(say("contest.usersOnly")) : error;
}

/** @type {(wishes: Wishes, signal: AbortSignal) => Promise<Round[]>} */
async function dealsOf(wishes, signal) {
  const { "tournament-id": tournament, "challenge-id": id, "series-id": series_id } = wishes;
  if (tournament) return roundsOf(await getTournament(tournament, signal), signal);
  const query = { date: dateWished(wishes), series_id, variant: series_id ? "" : wishes.variant };
  const deal = await (id ? getChallenge(id, signal) : getDaily(query, signal));
  // A public app's series shows itself to anyone, so only joining tells whether it admits guests.
  if (series_id && deal.app_id) await joinSeries(deal, signal);
  return [{ ...deal, attempt: await findMyGame({ challenge_id: deal.id }, signal) }];
}

/** @type {(wishes: Wishes, signal: AbortSignal) => Promise<Standing>} */
export async function standingIn(wishes, signal) {
  const deals = await dealsOf(wishes, signal).catch(sayWhyClosed);
  const attempted = deals.filter(({ attempt }) => attempt).reverse();
  const played = attempted.find(({ attempt }) => attempt?.status === "playing") ?? attempted[0];
  const next = roundToStart(deals) ?? deals.find(({ status }) => status === "upcoming");
  for (const deal of deals) known.set(deal.id, deal);
  return { played, next, shown: played ?? next ?? deals[deals.length - 1] };
}

/**
 * Says why the visitor cannot start a deal now, or gives `null` if they can.
 * @type {(deal: Challenge, wishes: Wishes, signal: AbortSignal) => Promise<string | null>}
 */
export async function obstacleTo(deal, wishes, signal) {
  const { app_id, series_id, entrants, status, round, opens_at } = deal;
  const isStranger = app_id
    ? (await findMe(signal))?.app_id !== app_id
    : series_id && !wishes["series-id"];
  if (isStranger) return say("contest.usersOnly");
  if (entrants && !entrants.includes(myself()?.id ?? "")) return say("contest.byInvitation");
  if (status !== "upcoming") return null;
  const time = moment(opens_at);
  return round ? say("contest.roundOpens", { round, time }) : say("contest.opens", { time });
}
