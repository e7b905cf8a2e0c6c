/** Rules, piles and moves in words, for the toast and for screen readers. */

import { cardName, theCard } from "../cards/names.js";
import { capitalized, listed, say, sayIfKnown } from "../words/say.js";
import { descriptionOf } from "./description.js";
import { holdsRun, placeOf, sizeOf, withId } from "./piles.js";

/** @import { Effects, Game, LegalMove, Pile, Place, Variant } from "../api/types.js" */
/** @import { Conflict } from "../client/index.js" */
/** @import { Statement } from "./description.js" */

/** @param {Variant} variant */
export const variantName = ({ id, name }) => sayIfKnown(`variant.${id}.name`) ?? name;

/**
 * Says one rule of a description, or nothing if the catalog does not know it.
 * @param {Statement} statement
 */
function describeRule({ code, match, ...facts }) {
  const values = Object.entries(facts).map(([name, value]) => {
    if (Array.isArray(value))
      return [name, new Set(value).size > 1 ? listed(value.map(String)) : value[0]];
    // Text is a pile's id, which the table shows in capitals.
    return [name, typeof value === "string" ? value.toUpperCase() : value];
  });
  return sayIfKnown(`rules.${code}`, { ...Object.fromEntries(values), match: matchName(match) });
}

/** @param {unknown} match */
export const matchName = (match) => sayIfKnown(`match.${match}`) ?? "";

/**
 * Gives the paragraphs of a variant's rules. Any that the catalog cannot say leave the service's.
 * @param {Variant} variant
 */
export function variantRules(variant) {
  const stated = descriptionOf(variant)?.statements.map((each) => each.map(describeRule));
  const own = sayIfKnown(`variant.${variant.id}.rules`);
  if (!own && stated && stated.flat().every((sentence) => sentence !== undefined))
    return stated.map((sentences) => sentences.join(" "));
  return (own ?? variant.rules).split("\n\n");
}

/**
 * Names a pile by its kind and the last word of its label, such as `5` or `A1`.
 * @param {Place} place
 */
export const pileName = ({ kind, label }) =>
  sayIfKnown(`pile.${kind}`, { name: label.slice(label.lastIndexOf(" ") + 1) }) ?? label;

/** @type {(place: Place, pile: Pile) => string} */
function describeCards(place, pile) {
  if (!sizeOf(pile)) return say("pile.empty");
  if (holdsRun(pile)) return say("pile.wholeRun", { card: cardName(pile.cards[0]) });
  const shown = pile.cards.slice(-(place.fan_limit ?? pile.cards.length));
  const covered = pile.cards.length - shown.length;
  const parts = [
    pile.face_down && say("pile.faceDown", { count: pile.face_down }),
    covered && say("pile.covered", { count: covered }),
    ...shown.map(cardName),
  ];
  return parts.filter(Boolean).join(", ");
}

/** @type {(place: Place, pile: Pile) => string} */
export const describePile = (place, pile) =>
  say("pile.holds", { pile: pileName(place), cards: describeCards(place, pile) });

/** @type {(cards: string[], name?: (card: string) => string) => string} */
export const describeRun = ([first, ...rest], name = cardName) =>
  rest.length ? say("card.run", { card: name(first), count: rest.length }) : name(first);

/** @param {string[]} cards */
export const describeTurnedUp = (cards) =>
  cards.length ? say("heard.turnedUp", { cards: cards.map(cardName).join(", ") }) : "";

/** @type {(variant: Variant, entry: Effects & {move: string}) => string} */
export function describeEntry(variant, { move, transfers, turned_up }) {
  if (move === "resign" || move === "expire") return say(`heard.${move}`);
  if (move === "deal" && transfers[0]?.cards.includes("") && transfers[0].target !== "stock")
    return say("heard.dealt");
  const parts = transfers.map(({ source, target, cards }) => {
    const [from, to] = [placeOf(variant, source), placeOf(variant, target)];
    const named = from.kind === "stock" ? cards.map(cardName).join(", ") : describeRun(cards);
    const counted = to.kind === "stock" && say("heard.cards", { count: cards.length });
    return say("heard.moved", { cards: counted || named, pile: pileName(to) });
  });
  const moved = `${capitalized(parts.join("; "))}.`;
  const turned = describeTurnedUp(turned_up.map(({ card }) => card));
  return `${move === "undo" ? say("heard.undo", { moved }) : moved} ${turned}`.trim();
}

/**
 * Says a move by its cards, since the piles on the table bear no numbers.
 * @type {(piles: Pile[], move: Pick<LegalMove, "source" | "target" | "count">) => string}
 */
export function describeMove(piles, { source, target, count }) {
  if (!target) return say("move.deal");
  const onto = withId(piles, target);
  const top = onto.cards.at(-1);
  const cards = describeRun(withId(piles, source).cards.slice(-count), theCard);
  if (onto.kind === "foundation") return say("move.toFoundation", { cards });
  if (onto.kind === "cell") return say("move.toCell", { cards });
  return top ? say("move.onto", { cards, top: theCard(top) }) : say("move.toEmptyPile", { cards });
}

/**
 * Says why the table has changed under the player, and what of theirs was not done.
 * @type {(conflict: Conflict, game: Game) => string}
 */
export function describeConflict({ dropped, problem }, { status }) {
  const count = dropped.filter((move) => move !== "resign").length;
  const outcome = listed([
    ...(count ? [say("conflict.dropped", { count })] : []),
    ...(dropped.includes("resign") && status === "playing" ? [say("conflict.notResigned")] : []),
  ]);
  /** @param {string} cause */
  const sentence = (cause) => `${outcome ? say("conflict.so", { cause, outcome }) : cause}.`;
  if (problem?.code === "not_found") return say("conflict.gone");
  if (status === "expired") return outcome && sentence(say("conflict.expired"));
  const isRefused = problem && !["version_conflict", "game_over"].includes(problem.code);
  const cause = say(isRefused ? "conflict.refused" : "conflict.changed");
  return `${sentence(cause)} ${say("conflict.upToDate")}`;
}
