/** What the end of a contest's game leads to: the next round, or a daily result to share. */

import { getChallenge, getMyDailies, getTournament } from "../api/contests.js";
import { linkButton } from "../ui/controls.js";
import { linkTo } from "../ui/links.js";
import { dailyResultField } from "./daily-result.js";
import { playButton } from "./entry.js";
import { roundsOf, roundToStart } from "./rounds.js";
import { say } from "../words/say.js";

/** @import { Game } from "../api/types.js" */

/** @type {(id: string, signal: AbortSignal) => Promise<HTMLElement>} */
async function nextInTournament(id, signal) {
  const rounds = await roundsOf(await getTournament(id, signal), signal);
  const begun = rounds.find(({ attempt }) => attempt?.status === "playing");
  if (begun?.attempt)
    return linkButton(
      say("contest.continueRound", { round: Number(begun.round) }),
      linkTo("game", { id: begun.attempt.id }),
      "primary",
    );
  const next = roundToStart(rounds);
  return next
    ? playButton(say("contest.playRound", { round: Number(next.round) }), next.id, signal)
    : linkButton(say("contest.backToTournament"), linkTo("tournament", { id }), "primary");
}

/**
 * @param {Game} game A finished game of a challenge, a round or a daily deal.
 * @param {AbortSignal} signal
 * @returns {Promise<{next: HTMLElement | null, sharing: HTMLElement | null}>}
 */
export async function afterContest(game, signal) {
  const { tournament_id, date, variant } = await getChallenge(String(game.challenge_id), signal);
  if (tournament_id) return { next: await nextInTournament(tournament_id, signal), sharing: null };
  if (!date) return { next: null, sharing: null };
  const { current_streak } = await getMyDailies({ variant, from: date, to: date }, signal);
  return { next: null, sharing: dailyResultField(game, date, current_streak) };
}
