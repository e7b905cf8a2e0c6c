/** Where what was played parts from a line of the solver's. */

import { describeMove } from "../table/words.js";
import { layOut } from "./line.js";

/** @import { Mistake, Review, Variant } from "../api/types.js" */
/** @import { Move, Step } from "./line.js" */

/**
 * @typedef {object} Parting
 * @property {Step} played The move to look at.
 * @property {Move} better The one to make.
 * @property {"other" | "needless" | "left out"} kind Whether another move was right, `played` was
 *   one too many, or `better` was missed. The latter two have only a reveal to show beside it.
 * @property {number} version The last of the game's that is on the solver's line.
 * @property {string[]} approach The line's moves from there to `better`. All were played too.
 * @property {string[]} line The line from `better` on.
 */

/** @param {Move} move */
export const inWords = (move) => describeMove(move.before, move);

/**
 * Finds the first of some moves that has no like among the others, in any order. Else -1.
 * @type {(moves: Move[], others: Move[]) => number}
 */
function firstUnmatched(moves, others) {
  const unused = others.map(inWords);
  return moves.findIndex((move) => {
    const match = unused.indexOf(inWords(move));
    if (match >= 0) unused.splice(match, 1);
    return match < 0;
  });
}

/** @type {(steps: Step[], texts: string[]) => number} */
const firstDifference = (steps, texts) => steps.findIndex(({ move }, at) => move !== texts[at]);

/**
 * Finds the move after which the solver's win was out of reach, or `null` if play kept to it.
 * @type {(variant: Variant, review: Review, game: Step[]) => Parting | null}
 */
export function losingMove(variant, { last_winnable, line }, game) {
  const steps = game.filter(({ version }) => last_winnable !== null && version > last_winnable);
  const shared = firstDifference(steps, line);
  if (shared < 0 || shared >= line.length) return null;
  const [played, rest] = [steps[shared], line.slice(shared)];
  const [better] = layOut(variant, played.before, rest.slice(0, 1));
  return { played, better, kind: "other", version: played.version - 1, approach: [], line: rest };
}

/**
 * Finds what a mistake's two lines do not have in common, whatever the order of their moves.
 * It is `null` where play stopped short on the better line.
 * @type {(variant: Variant, mistake: Mistake, game: Step[]) => Parting | null}
 */
export function partingOf(variant, mistake, game) {
  const stretch = game.filter(({ version }) => version > mistake.version);
  const shared = firstDifference(stretch.slice(0, mistake.played.length), mistake.better);
  if (shared < 0 || shared >= mistake.better.length) return null;
  const [steps, texts] = [
    stretch.slice(shared, mistake.played.length),
    mistake.better.slice(shared),
  ];
  const moves = layOut(variant, steps[0].before, texts);
  const [extra, missed] = [firstUnmatched(steps, moves), firstUnmatched(moves, steps)];
  const isNeedless = extra >= 0 && missed < 0;
  const isLeftOut = missed >= 0 && extra < 0;
  // Where neither has a move of its own, it is their order that differs, from the first on.
  const at = isNeedless ? moves.length - 1 : Math.max(missed, 0);
  return {
    played: steps[isLeftOut ? steps.length - 1 : Math.max(extra, 0)],
    better: moves[at],
    kind: isNeedless ? "needless" : isLeftOut ? "left out" : "other",
    version: steps[0].version - 1,
    approach: texts.slice(0, at),
    line: texts.slice(at),
  };
}
