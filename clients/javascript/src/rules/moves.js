/** Moves as text: `deal`, `undo`, `resign`, or two piles with or without a count, as `t8-t5:2`. */

import { MalformedInput } from "./errors.js";

const WORDS = ["deal", "undo", "resign"];
const PILE = String.raw`(waste|stock|[a-z]+\d+)`;
const TWO_PILES = new RegExp(
  String.raw`^${PILE}(?:\s*[-=–—→>]+\s*|\s+to\s+|\s*)${PILE}(?:\s*:\s*(\d{1,3}))?$`,
);

/**
 * Gives a move in the API's spelling.
 * @param {string | {move: string}} move
 * @param {string[]} pileIds
 */
export function parseMove(move, pileIds) {
  const text = typeof move === "string" ? move : move?.move;
  if (typeof text !== "string")
    throw new MalformedInput("a move is text or one of the legal moves");
  const plain = text
    .trim()
    .toLowerCase()
    .replace(/^draw$/, "deal");
  if (WORDS.includes(plain)) return plain;
  const [, source, target, count] = plain.match(TWO_PILES) ?? [];
  if (pileIds.includes(source) && pileIds.includes(target) && Number(count) !== 0)
    return `${source}-${target}${count ? `:${Number(count)}` : ""}`;
  throw new MalformedInput(
    `"${text}" is no move of this game; write two piles like t2-t5, or t2-t5:3 for three cards`,
  );
}

/**
 * Gives the parts of a move in the API's spelling, or `null` for a word such as `deal`.
 * @param {string} move
 */
export function splitMove(move) {
  const [source, target, count] = move.split(/[-:]/);
  return target ? { source, target, count: count ? Number(count) : null } : null;
}
