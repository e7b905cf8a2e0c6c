/** A review's findings in words. Each sentence claims no more than the service does. */

import { cardName } from "../cards/names.js";
import { percent } from "../ui/format.js";

/** @import { Game, Review } from "../api/types.js" */
/** @import { Step } from "./line.js" */

// A review lists this many mistakes at most, and none that cost less than this.
const MOST_MISTAKES = 5;
const LEAST_COST = 0.05;
const NOTABLE_FALL = 0.1;

/**
 * Says what the solver finds when it knows every card.
 * @type {(game: Game, review: Review) => string}
 */
export function hindsight({ status }, { version, last_winnable, first_unwinnable }) {
  if (status === "won") return "This game was won.";
  if (first_unwinnable === 0) return "This deal could not be won, even knowing every card.";
  const proof =
    first_unwinnable !== null && `After move ${first_unwinnable} the game was certainly lost.`;
  if (last_winnable === null)
    return `The solver finds no win for this deal, though there may be one. ${proof || ""}`.trim();
  if (last_winnable === version)
    return status === "playing"
      ? "This game can still be won."
      : "This game could still have been won when it ended.";
  const when = last_winnable ? `after move ${last_winnable}` : "from the deal";
  return `The game could be won ${when}. ${proof || "The solver finds no win after the next move, though there may be one."}`;
}

/**
 * Tells of the greatest fall in the chance that no mistake explains, which leaves the cards.
 * @type {(review: Review, line: Step[]) => string | null}
 */
export function badLuck({ chances, mistakes }, line) {
  // A stretch with no mistake listed may hide one as costly as this.
  const unlisted = mistakes.length < MOST_MISTAKES ? LEAST_COST : mistakes[MOST_MISTAKES - 1].cost;
  const [worst] = chances
    .slice(1)
    .map((after, index) => ({
      before: chances[index],
      after,
      fall: chances[index].chance - after.chance,
    }))
    .filter(
      ({ before, after }) =>
        !mistakes.some(({ version }) => version >= before.version && version < after.version),
    )
    .filter(({ fall }) => fall >= Math.max(NOTABLE_FALL, 2 * unlisted))
    .sort((a, b) => b.fall - a.fall);
  if (!worst) return null;
  const { before, after } = worst;
  const turned = line.find(({ version }) => version === after.version)?.turned_up[0];
  const cause = turned ? `the ${cardName(turned.card)} turned up` : "new cards were dealt";
  return `The worst luck came at move ${after.version}, when ${cause} and the chance fell from ${percent(before.chance)} to ${percent(after.chance)}. The review finds no mistake that explains it.`;
}
