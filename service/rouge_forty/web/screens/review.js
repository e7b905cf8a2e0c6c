/** The review of a game: where it was lost, how its chances went, and its costliest mistakes. */

import { getReview } from "../api/coaching.js";
import { getGame, getHistory } from "../api/games.js";
import { variantOf } from "../api/variants.js";
import { page, panel, playerLink } from "../parts/page.js";
import { chanceChart } from "../review/chart.js";
import { comparison, practiceButton } from "../review/comparison.js";
import { badLuck, costInWords, isProved, verdict } from "../review/findings.js";
import { moveCounts, standingLine } from "../review/line.js";
import { mistakeSection } from "../review/mistake.js";
import { losingMove, partingOf } from "../review/partings.js";
import { hidesCards } from "../table/description.js";
import { actions, linkButton, note } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { counted, statusName } from "../ui/format.js";
import { linkTo } from "../ui/links.js";

/** @import { Game, Review } from "../api/types.js" */
/** @import { Screen } from "../parts/page.js" */
/** @import { Step } from "../review/line.js" */
/** @import { Parting } from "../review/partings.js" */

/**
 * Gives the win from the last position of a game that was never lost, if there is one.
 * @type {(game: Game, review: Review, steps: Step[]) => Pick<Parting, "version" | "approach" | "line"> | null}
 */
function winFromTheEnd({ status }, { version, last_winnable, line }, steps) {
  if (status === "won" || last_winnable === null) return null;
  const followed = steps.filter((step) => step.version > last_winnable).length;
  // An ending is an entry too, and there is no playing on after it.
  const lastInPlay = status === "playing" ? version : version - 1;
  return { version: lastInPlay, approach: [], line: line.slice(followed) };
}

/**
 * @param {Game} game
 * @param {Review} review
 * @param {{steps: Step[], counts: number[], lost: Parting | null}} play
 * @param {AbortSignal} signal
 */
function verdictPanel(game, review, { steps, counts, lost }, signal) {
  const { id, status, variant } = game;
  const win = lost ?? winFromTheEnd(game, review, steps);
  return panel(
    lost
      ? `Where it was ${isProved(review, lost.played) ? "lost" : "probably lost"}`
      : "Knowing every card",
    h("p", { class: "lead" }, verdict(game, review, lost?.played, counts)),
    lost &&
      comparison(
        variantOf(variant),
        { title: `The losing move, number ${lost.played.number}`, move: lost.played },
        {
          title: "The saving move",
          move: lost.better,
          more:
            lost.line.length > 1 && ` It wins in ${counted(lost.line.length - 1, "more move")}.`,
        },
        signal,
      ),
    win &&
      hidesCards(variantOf(variant)) &&
      note(
        "The solver looks under the face-down cards for this, which no player can.",
        review.chances.length > 0 && " The rest of this page goes by the cards that could be seen.",
      ),
    actions(
      win && practiceButton("Play on along the win", id, win, signal),
      win && linkButton("Watch that win", linkTo("solution", { id, at: win.version })),
      linkButton("Replay the game", linkTo("replay", { id })),
      status === "playing" && linkButton("Back to the table", linkTo("game", { id })),
    ),
  );
}

/**
 * Gives the chart and the mistakes, for a game whose chances the solver can estimate.
 * @type {(...given: Parameters<typeof verdictPanel>) => HTMLElement[]}
 */
function chancePanels(game, review, { steps, counts, lost }, signal) {
  if (!review.chances.length) return [];
  const mistakes = review.mistakes.flatMap((mistake) => {
    const parting = partingOf(variantOf(game.variant), mistake, steps);
    return parting ? { parting, cost: costInWords(mistake, review) } : [];
  });
  const luck = badLuck(review, steps, lost?.played);
  const noMistakes = steps.length
    ? "The review finds no costly mistake in this game."
    : "No move was made in this game.";
  return [
    panel(
      "The chance of winning",
      chanceChart({
        chances: review.chances.map(({ version, chance }) => ({ move: counts[version], chance })),
        lastMove: game.move_count,
        mistakes: mistakes.map(({ parting }) => parting.played.number),
        loss: lost && {
          move: lost.played.number,
          words: `${isProved(review, lost.played) ? "Lost" : "Probably lost"} at move ${lost.played.number}`,
        },
      }),
      note(
        "An estimate of how often following the hints would win, judged only by the cards seen so far.",
        lost && " So it can stay high after the game is lost.",
      ),
      luck && h("p", {}, luck),
    ),
    panel(
      "The costliest mistakes",
      mistakes.length
        ? note(
            "Each is judged before the next card turned up, so bad luck is never counted as a mistake.",
          )
        : h("p", { class: "empty" }, noMistakes),
      ...mistakes.map(({ parting, cost }, index) =>
        mistakeSection(game, parting, { mark: index + 1, cost }, signal),
      ),
    ),
  ];
}

/** @type {Screen} */
export async function reviewScreen({ id = "" }, signal) {
  const review = await getReview(id, signal);
  const [game, opening, history] = await Promise.all([
    getGame(id, { signal }, review.version),
    getGame(id, { signal }, 0),
    getHistory(id, { signal }),
  ]);
  const variant = variantOf(game.variant);
  const entries = history.slice(0, review.version);
  const steps = standingLine(opening.piles, entries);
  const play = { steps, counts: moveCounts(entries), lost: losingMove(variant, review, steps) };
  return page(
    "Review",
    h(
      "p",
      {},
      playerLink(game.player),
      ` · ${variant.name} · ${statusName(game.status)} · ${game.score}/${variant.winning_score} · ${counted(game.move_count, "move")}`,
    ),
    verdictPanel(game, review, play, signal),
    ...chancePanels(game, review, play, signal),
  );
}
