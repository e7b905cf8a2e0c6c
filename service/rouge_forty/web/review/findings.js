/** A review's findings in words. Each sentence claims no more than the service does. */

import { cardName } from "../cards/names.js";
import { percent } from "../ui/format.js";

/** @import { Game, Mistake, Review } from "../api/types.js" */
/** @import { Step } from "./line.js" */

// A review lists this many mistakes at most, and none that cost less than this.
const MOST_MISTAKES = 5;
const LEAST_COST = 0.05;
const NOTABLE_FALL = 0.1;

/**
 * Whether a complete search found no win right after the losing move.
 * @type {(review: Review, losing: Step) => boolean}
 */
export const isProved = ({ first_unwinnable }, losing) => first_unwinnable === losing.version;

/**
 * Says where the game was lost, by what the solver finds when it knows every card.
 * @param {Game} game
 * @param {Review} review
 * @param {Step | undefined} losing
 * @param {number[]} counts The table's count of moves at each version.
 */
export function verdict({ status }, review, losing, counts) {
  const { last_winnable, first_unwinnable } = review;
  if (status === "won") return "This game was won.";
  if (first_unwinnable === 0) return "This deal could not be won, even knowing every card.";
  const proof =
    first_unwinnable === null
      ? "though there may be one."
      : `and after move ${counts[first_unwinnable]} there certainly was none.`;
  if (last_winnable === null) return `The solver finds no win for this deal, ${proof}`;
  if (!losing)
    return status === "playing"
      ? "This game can still be won."
      : "This game could still have been won when it ended.";
  return isProved(review, losing)
    ? `The game was lost at move ${losing.number}. Until then it could be won.`
    : `The game could be won until move ${losing.number}. The solver finds no win after that move, ${proof}`;
}

/**
 * Says what a mistake cost, in words that agree with what the chart does there.
 * @type {(mistake: Mistake, review: Review) => string}
 */
export function costInWords({ version, cost }, { chances, first_unwinnable }) {
  const next = chances.findIndex((each) => each.version > version);
  const [before, after] = next > 0 ? [chances[next - 1].chance, chances[next].chance] : [cost, 0];
  const course = `it went from ${percent(before)} to ${percent(after)}`;
  let luck = "";
  if (after >= before) luck = `, but luck made up for it: ${course}`;
  else if (before - after < cost / 2) luck = `, but luck made up for most of it: ${course}`;
  const late =
    first_unwinnable !== null && version >= first_unwinnable
      ? " The game was lost by then, though nobody could see that."
      : "";
  return `It gave up about ${Math.round(100 * cost)} points of the chance of winning${luck}.${late}`;
}

/**
 * Tells of the greatest fall in the chance that no mistake explains, which leaves the cards. Luck
 * that came after the game was lost decided nothing, and is left out.
 * @type {(review: Review, line: Step[], losing: Step | undefined) => string | null}
 */
export function badLuck({ chances, mistakes, first_unwinnable }, line, losing) {
  const decided = losing?.version ?? first_unwinnable ?? Infinity;
  // A stretch with no mistake listed may hide one as costly as this.
  const unlisted = mistakes.length < MOST_MISTAKES ? LEAST_COST : mistakes[MOST_MISTAKES - 1].cost;
  const [worst] = chances
    .slice(1)
    .map((after, index) => ({
      before: chances[index],
      after,
      fall: chances[index].chance - after.chance,
    }))
    .filter(({ after }) => after.version <= decided)
    .filter(
      ({ before, after }) =>
        !mistakes.some(({ version }) => version >= before.version && version < after.version),
    )
    .filter(({ fall }) => fall >= Math.max(NOTABLE_FALL, 2 * unlisted))
    .sort((a, b) => b.fall - a.fall);
  const step = worst && line.find(({ version }) => version === worst.after.version);
  if (!step) return null;
  const { before, after } = worst;
  const cause = step.turnedUp ? `the ${cardName(step.turnedUp)} turned up` : "new cards were dealt";
  return `${losing ? "Up to then, the" : "The"} worst luck came at move ${step.number}, when ${cause} and the chance fell from ${percent(before.chance)} to ${percent(after.chance)}. The review finds no mistake that explains it.`;
}
