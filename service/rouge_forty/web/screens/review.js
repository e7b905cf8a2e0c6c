/** The review of a game: its chances, its costliest mistakes, and what was luck. */

import { getReview } from "../api/coaching.js";
import { getGame, getHistory } from "../api/games.js";
import { variantOf } from "../api/variants.js";
import { page, panel, playerLink } from "../parts/page.js";
import { chanceChart } from "../review/chart.js";
import { badLuck, hindsight } from "../review/findings.js";
import { standingLine } from "../review/line.js";
import { mistakeSection, partingOf, playOnButton } from "../review/mistake.js";
import { actions, linkButton, note } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { statusName } from "../ui/format.js";
import { linkTo } from "../ui/links.js";

/** @import { Game, Review } from "../api/types.js" */
/** @import { Screen } from "../parts/page.js" */

/** @type {(game: Game, review: Review, signal: AbortSignal) => HTMLElement} */
function hindsightPanel(game, review, signal) {
  const { id, status } = game;
  // An ending is an entry too, and there is no playing on after it.
  const lastInPlay = status === "playing" ? review.version : review.version - 1;
  const at =
    status === "won" || review.last_winnable === null
      ? null
      : Math.min(review.last_winnable, lastInPlay);
  return panel(
    "Knowing every card",
    h("p", {}, hindsight(game, review)),
    at !== null &&
      note("The solver looks under the face-down cards for this, which no player can."),
    actions(
      at !== null &&
        playOnButton(id, at, at ? `Play on from move ${at}` : "Play it from the deal", signal),
      at !== null && linkButton("Watch that win", linkTo("solution", { id, at })),
      linkButton("Replay the game", linkTo("replay", { id })),
      status === "playing" && linkButton("Back to the table", linkTo("game", { id })),
    ),
  );
}

/** @type {Screen} */
export async function reviewScreen({ id = "" }, signal) {
  const review = await getReview(id, signal);
  const [game, opening, entries] = await Promise.all([
    getGame(id, { signal }, review.version),
    getGame(id, { signal }, 0),
    getHistory(id, { signal }),
  ]);
  const line = standingLine(opening.piles, entries.slice(0, review.version));
  const partings = await Promise.all(
    review.mistakes.map((each) => partingOf(id, each, line, signal)),
  );
  const luck = badLuck(review, line);
  const { name, winning_score } = variantOf(game.variant);
  const noMistakes = line.length
    ? "The review finds no costly mistake in this game."
    : "No move was made in this game.";
  return page(
    "Review",
    h(
      "p",
      {},
      playerLink(game.player),
      ` · ${name} · ${statusName(game.status)} · ${game.score}/${winning_score}`,
    ),
    panel(
      "The chance of winning",
      chanceChart(
        review,
        partings.map((parting) => parting.game.version),
      ),
      note(
        "An estimate of how often following the hints would win, judged only by the cards seen so far.",
      ),
      luck && h("p", {}, luck),
    ),
    panel(
      "The costliest mistakes",
      partings.length
        ? note(
            "Each is judged before the next card turned up, so bad luck is never counted as a mistake.",
          )
        : h("p", { class: "empty" }, noMistakes),
      ...partings.map((parting, index) => mistakeSection(parting, index + 1, signal)),
    ),
    hindsightPanel(game, review, signal),
  );
}
