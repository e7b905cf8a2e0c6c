/** What an embedded table shows in place of cards: the way into a secret game, its result, or why not. */

import { now } from "../api/clock.js";
import { getGame } from "../api/games.js";
import { nullIf } from "../api/request.js";
import { loadVariants, variantOf } from "../api/variants.js";
import { startGame } from "../dialogs/leaving.js";
import { timeTaken } from "../parts/daily-result.js";
import { button, figures, whileBusy } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { moment, statusName } from "../ui/format.js";
import { showAgain } from "../ui/links.js";
import { toastOnArrival } from "../ui/notices.js";
import { say } from "../words/say.js";
import { dateWished, nameOf, obstacleTo, partOf, sayWhyClosed } from "./contests.js";
import { outcomeOf } from "./outcome.js";
import { joinSeries } from "./players.js";

/** @import { Challenge, Game } from "../api/types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Standing } from "./contests.js" */
/** @import { Start, Wishes } from "./host.js" */

const CLOCK_CHECK_MS = 2000;
// Our idea of the service's time is seconds out at worst.
const MARGIN_MS = 60_000;

/** @type {(title: string, ...content: Child[]) => HTMLElement} */
export const invitation = (title, ...content) =>
  h("div", { class: "invitation" }, h("h1", {}, title), ...content);

/** @type {(label: string, start: () => Promise<unknown>, relaxed?: boolean) => HTMLElement[]} */
const wayIn = (label, start, relaxed) => [
  h("p", {}, say(relaxed ? "contest.termsRelaxed" : "contest.terms")),
  button(label, whileBusy(start), "gold"),
];

/** @type {(wishes: Wishes, signal: AbortSignal) => HTMLElement} */
export const rankedLobby = ({ variant }, signal) =>
  invitation(
    say("contest.ranked"),
    ...wayIn(say("contest.play"), () =>
      startGame({ variant: variant || undefined, mode: "ranked" }, signal),
    ),
  );

/** @type {(deal: Challenge, signal: AbortSignal) => Promise<void>} */
async function enter(deal, signal) {
  await joinSeries(deal, signal).catch(sayWhyClosed);
  const starting = startGame({ challenge_id: deal.id }, signal);
  if ((await starting.catch(nullIf("challenge_closed"))) !== null) return;
  toastOnArrival(say("problem.challenge_closed"));
  showAgain();
}

/**
 * Builds the screen anew once a time has come. A single timer would stop while the device sleeps.
 * @type {(time: string, signal: AbortSignal) => void}
 */
function showAgainAt(time, signal) {
  if (signal.aborted || Date.parse(time) < now() - MARGIN_MS) return;
  const checking = setInterval(() => now() > Date.parse(time) && showAgain(), CLOCK_CHECK_MS);
  signal.addEventListener("abort", () => clearInterval(checking));
}

/** @type {(game: Game, address: string, signal: AbortSignal) => Promise<HTMLElement[]>} */
async function resultOf(game, address, signal) {
  const { status, score, move_count, variant } = game;
  await loadVariants(variant);
  return [
    h("h2", {}, status === "won" ? say("result.won") : statusName(status)),
    figures({
      [say("figure.score")]: `${score}/${variantOf(variant).winning_score}`,
      [say("figure.moves")]: move_count,
      [say("figure.time")]: timeTaken(game),
    }),
    await outcomeOf(game, address, signal),
  ];
}

/** @type {(standing: Standing, wishes: Wishes, signal: AbortSignal) => Promise<Child[]>} */
async function nextStep({ played, next, shown }, wishes, signal) {
  if (next) {
    const obstacle = await obstacleTo(next, wishes, signal);
    const label = played
      ? say("contest.playRound", { round: Number(next.round) })
      : say("contest.play");
    return obstacle
      ? [h("p", {}, obstacle)]
      : wayIn(label, () => enter(next, signal), next.relaxed);
  }
  if (wishes["tournament-id"]) return [h("p", {}, say("contest.noRoundLeft"))];
  if (shown.status === "open") return [];
  if (dateWished(wishes)) return [h("p", {}, say("daily.archived", { time: moment(shown.ends_at) }))];
  return played ? [] : [h("p", {}, say("problem.challenge_closed"))];
}

/**
 * Shows the visitor's latest result in a contest, and what they can do next.
 * @type {(standing: Standing, start: Start, signal: AbortSignal) => Promise<HTMLElement>}
 */
export async function contestLobby(standing, { wishes, address = "" }, signal) {
  const { played, next, shown } = standing;
  const game = played?.attempt && (await getGame(played.attempt.id, { signal }));
  const [result, step] = await Promise.all([
    game ? resultOf(game, address, signal) : [],
    nextStep(standing, wishes, signal),
  ]);
  const { status, opens_at, closes_at, ends_at } = next ?? shown;
  if (status !== "final")
    showAgainAt({ upcoming: opens_at, open: closes_at, closed: ends_at }[status], signal);
  const part = partOf(shown);
  const lobby = invitation(nameOf(shown), part && h("p", {}, part), ...result, ...step);
  lobby.addEventListener("shown", () => {
    if (game) lobby.dispatchEvent(new CustomEvent("confirmed", { detail: game }));
  });
  return lobby;
}
