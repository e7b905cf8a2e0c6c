/** A challenge's page: the way in, the invitation and the standings. */

import { getChallenge, getLeaderboard } from "../api/contests.js";
import { findMyGame } from "../api/games.js";
import { standingsPanel, termsPanel } from "../parts/challenge.js";
import { makerPanel } from "../parts/maker.js";
import { page } from "../parts/page.js";
import { linkButton } from "../ui/controls.js";
import { challengeName } from "../ui/format.js";
import { linkTo, redirectTo } from "../ui/links.js";

/** @import { Challenge } from "../api/types.js" */
/** @import { Screen } from "../parts/page.js" */

// The most players that a board can be narrowed to.
const MOST_FILTERED = 100;

/** @type {(challenge: Challenge, signal: AbortSignal) => Promise<boolean>} */
async function haveAllFinished({ id, entrants, final }, signal) {
  if (!entrants?.length || final || entrants.length > MOST_FILTERED) return false;
  const query = { player_id: entrants, limit: 1 };
  return (await getLeaderboard(["challenges", id], query, signal)).total === entrants.length;
}

/** @type {Screen} */
export async function challengeScreen({ id = "" }, signal) {
  const challenge = await getChallenge(id, signal);
  const { variant, date, tournament_id } = challenge;
  if (date) return redirectTo("daily", { variant, date });
  const [attempt, standings, making] = await Promise.all([
    findMyGame({ challenge_id: id }, signal),
    standingsPanel(challenge, signal),
    // A round is changed only through its tournament.
    !tournament_id &&
      haveAllFinished(challenge, signal).then((all) =>
        makerPanel("challenge", challenge, signal, all),
      ),
  ]);
  const toTournament =
    tournament_id &&
    linkButton("The whole tournament", linkTo("tournament", { id: tournament_id }));
  return page(
    challengeName(challenge),
    termsPanel(challenge, attempt, signal, toTournament),
    standings,
    making,
  );
}
