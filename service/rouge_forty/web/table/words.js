/** Piles, moves and refusals in words, for the toast and for screen readers. */

import { CARD_CODES, cardName } from "../cards/names.js";
import { capitalized, counted } from "../ui/format.js";
import { placeOf, sizeOf, withId } from "./piles.js";

/** @import { Entry, LegalMove, Pile, Place, Variant } from "../api/types.js" */

/** @type {Record<string, string>} */
const WITHOUT_CARDS = { resign: "Resigned.", expire: "Time ran out." };

/** @type {(place: Place, pile: Pile) => string} */
export function describePile(place, pile) {
  if (!sizeOf(pile)) return `${place.label}: empty`;
  const shown = pile.cards.slice(-(place.fan_limit ?? pile.cards.length));
  const covered = pile.cards.length - shown.length;
  const parts = [
    pile.face_down && `${pile.face_down} face down`,
    covered && `${covered} covered`,
    ...shown.map(cardName),
  ];
  return `${place.label}: ${parts.filter(Boolean).join(", ")}`;
}

/** @param {string[]} cards */
export const describeRun = ([first, ...rest]) =>
  rest.length ? `${cardName(first)} and ${counted(rest.length, "more card")}` : cardName(first);

/** @type {(variant: Variant, entry: Entry) => string} */
export function describeEntry(variant, { move, transfers, turned_up }) {
  if (move in WITHOUT_CARDS) return WITHOUT_CARDS[move];
  const moved = transfers.map(({ source, target, cards }) => {
    const { kind, label } = placeOf(variant, target);
    if (kind === "stock") return `${counted(cards.length, "card")} to ${label}`;
    const dealt = placeOf(variant, source).kind === "stock";
    return `${dealt ? cards.map(cardName).join(", ") : describeRun(cards)} to ${label}`;
  });
  const turned = turned_up.map(({ card }) => ` Turned up ${cardName(card)}.`);
  return `${move === "undo" ? "Undo: " : ""}${moved.join("; ")}.${turned.join("")}`;
}

/**
 * Says a move by its cards, since the piles on the table bear no numbers.
 * @type {(piles: Pile[], move: Omit<LegalMove, "move">) => string}
 */
export function describeMove(piles, { source, target, count }) {
  if (!target) return "Deal from the stock";
  const { kind, cards } = withId(piles, target);
  const top = cards.at(-1);
  const moving = `Move the ${describeRun(withId(piles, source).cards.slice(-count))}`;
  if (kind === "foundation") return `${moving} up to a foundation`;
  return top ? `${moving} onto the ${cardName(top)}` : `${moving} to an empty pile`;
}

/**
 * Makes a sentence of a clause of the rules', with its card codes spelled out and no pile ids.
 * @param {Variant} variant
 * @param {string} detail
 * @param {string} [target] The pile that the player pointed at.
 */
export function inPlainWords(variant, detail, target) {
  /** @type {(whole: string, empty: string | undefined, id: string) => string} */
  function pileWords(whole, empty, id) {
    const place = variant.piles.find((each) => each.id === id);
    if (!place) return whole;
    const noun = `${empty ? "empty " : ""}${place.kind === "foundation" ? "foundation" : "pile"}`;
    return `${id === target ? "that" : "another"} ${noun}`;
  }
  const words = detail
    .replace(CARD_CODES, (card) => `the ${cardName(card)}`)
    .replace(/(the empty )?\b([a-z]+\d+)\b/g, pileWords);
  return `${capitalized(words)}.`;
}
