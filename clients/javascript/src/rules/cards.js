/** Cards, and decks in dealing order. A card is rank then suit: `TH` is the ten of hearts. */

import { MalformedInput } from "./errors.js";

export const KING = 13;

export const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";
// In card-number order, on which every shuffle depends.
export const DECK = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit));

/** @param {string} card */
export const rankOf = (card) => RANKS.indexOf(card[0]) + 1;

/** @param {string} card */
export const isRed = (card) => card[1] === "D" || card[1] === "H";

/**
 * Whether two cards' suits go together under a description's `match`.
 * @type {(match: string, a: string, b: string) => boolean}
 */
export function matches(match, a, b) {
  if (match === "suit") return a[1] === b[1];
  return match === "any" || (isRed(a) === isRed(b)) === (match === "color");
}

/** @param {string} text */
const wordsOf = (text) => text.split(/[\s,;]+/).filter(Boolean);

/**
 * Splits a deck's text. Lines that are as long as the piles are the piles, as FreeCell programs save.
 * @type {(text: string, opening: number[]) => string[]}
 */
function inDealingOrder(text, opening) {
  const lines = text
    .replace(/^\s*(foundations:( *[CDHS]-0)*|freecells:[ -]*|:)/gim, "\n")
    .split("\n")
    .map(wordsOf)
    .filter((line) => line.length);
  if (String(lines.map((line) => line.length)) !== String(opening)) return wordsOf(text);
  const rows = Array.from({ length: Math.max(...opening) }, (_, row) => row);
  return rows.flatMap((row) => lines.flatMap((line) => line[row] ?? []));
}

/**
 * Reads a whole deck, given as a list or as one text.
 * @param {string | Iterable<string>} deck
 * @param {string[]} own The game's cards.
 * @param {number[]} opening The sizes of its tableau piles.
 */
export function parseDeck(deck, own, opening) {
  const written = typeof deck === "string" ? inDealingOrder(deck, opening) : [...deck];
  const cards = written.map((text) =>
    String(text)
      .toUpperCase()
      .replace(/[\s\uFE0F]/g, "")
      .replace("10", "T")
      .replace(/[♣♦♥♠]/, (symbol) => SUITS["♣♦♥♠".indexOf(symbol)]),
  );
  const odd = cards.findIndex((card) => !DECK.includes(card));
  if (odd >= 0) throw new MalformedInput(`"${written[odd]}" is not a card; write one like TH`);
  for (const card of DECK) {
    const [count, needed] = [cards, own].map((all) => all.filter((each) => each === card).length);
    if (count !== needed)
      throw new MalformedInput(`the deck needs ${needed} of ${card}, not ${count}`);
  }
  return cards;
}
