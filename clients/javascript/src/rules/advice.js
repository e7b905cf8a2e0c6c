/** Which legal moves can never cost the win, and which surely do. */

import { isRed, matches, rankOf, SUITS } from "./cards.js";
import { ofKind } from "./piles.js";

/** @import { LegalMove } from "../api.js" */
/** @import { Piles } from "./piles.js" */
/** @import { Variant } from "./variant.js" */
/** @typedef {{move: string, key: string, values: {color: string}, detail: string}} Warning */

/**
 * By a rule's name, how far a card may be above a suit's foundation.
 * @type {Record<string, (card: string, ace: string, match: string) => number>}
 */
const LEADS = {
  unneeded: (card, ace, match) => (card[1] === ace[1] || matches(match, card, ace) ? 1 : Infinity),
  two_above: (card, ace) => (isRed(card) === isRed(ace) ? 3 : 2),
};

/** @type {(variant: Variant, piles: Piles, legalMoves: LegalMove[]) => string[]} */
export function safeMoves({ description, groups }, piles, legalMoves) {
  const { safe_moves: rules = [], deal, decks, suits } = description;
  const homes = ofKind(piles, "foundation");
  const match = description.groups.at(-1)?.build?.match ?? "";
  const heights = [...new Set(suits)].map((suit) => {
    const started = homes.filter(({ up }) => up[0]?.[1] === suit).map(({ up }) => up.length);
    const copies = (decks * SUITS.length) / new Set(suits).size;
    return { ace: `A${suit}`, height: started.length < copies ? 0 : Math.min(...started) };
  });
  /** @param {string} card */
  const isSafe = (card) =>
    rules.some((rule) =>
      heights.every(({ ace, height }) => rankOf(card) <= height + LEADS[rule](card, ace, match)),
    );
  return legalMoves
    .filter(({ target, count }) => target && groups[target].kind === "foundation" && count === 1)
    .filter(({ source }, index, all) => source !== all[index - 1]?.source)
    .filter(({ source }) => groups[source].kind !== "waste" || deal?.draw === 1)
    .filter(({ source }) => isSafe(piles[source].up.slice(-1)[0]))
    .map(({ move }) => move);
}

/** @type {(variant: Variant, piles: Piles, legalMoves: LegalMove[]) => Warning[]} */
export const warnings = ({ groups }, piles, legalMoves) =>
  legalMoves.flatMap(({ move, source, target, count }) => {
    if (!target || !groups[target].balanced_colors) return [];
    const { ids } = groups[target];
    const red = isRed(piles[source].up.slice(-count)[0]);
    const alike = ids.filter((id) => piles[id].up.length && isRed(piles[id].up[0]) === red);
    if (alike.length !== ids.length / 2) return [];
    const color = red ? "red" : "black";
    const detail = `a third run led by a ${color} King leaves too few ${color} Kings for Foundations A and B, so the game could never be won`;
    return { move, key: "balanced_colors", values: { color }, detail };
  });
