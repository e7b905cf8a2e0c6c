/** Piles, moves and refusals in words, for the toast and for screen readers. */

import { cardName, isRed, rankName, RANKS } from "../cards/names.js";
import { counted } from "../ui/format.js";
import { holdsRun, placeOf, sizeOf, withId } from "./piles.js";

/** @import { Effects, Game, LegalMove, Pile, Place, Variant } from "../api/types.js" */
/** @import { Conflict } from "../client/index.js" */

/** @type {Record<string, string>} */
const WITHOUT_CARDS = { resign: "Resigned.", expire: "Time ran out." };
/** @type {Record<string, string>} */
const REFUSALS = {
  not_a_source: "No card comes back from that pile.",
  not_a_target: "No card can be put there.",
  king_required: "Only a King fills an empty pile.",
  ace_required: "Only an Ace starts that foundation.",
  color_taken: "That foundation needs an Ace of the other color than the one beside it.",
  incomplete_run: "That foundation takes only a whole run, King down to Ace.",
  foundation_full: "That foundation is complete.",
  between_foundations: "A card on a foundation can only go back to the tableau.",
};

/** @type {(place: Place, pile: Pile) => string} */
export function describePile(place, pile) {
  if (!sizeOf(pile)) return `${place.label}: empty`;
  if (holdsRun(place, pile))
    return `${place.label}: a whole run, ${cardName(pile.cards[0])} down to Ace`;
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

/** @type {(variant: Variant, entry: Effects & {move: string}) => string} */
export function describeEntry(variant, { move, transfers, turned_up }) {
  if (move in WITHOUT_CARDS) return WITHOUT_CARDS[move];
  if (move === "deal" && transfers[0]?.cards.includes("") && transfers[0].target !== "stock")
    return "Dealt.";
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
 * @type {(piles: Pile[], move: Pick<LegalMove, "source" | "target" | "count">) => string}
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
 * Says why a card cannot go on a pile, by the stable reason that the rules give.
 * @param {string} reason
 * @param {string} card
 * @param {Pile} target
 */
export function describeRefusal(reason, card, { kind, cards }) {
  const [name, top] = [`The ${cardName(card)}`, cards.at(-1) ?? ""];
  if (["wrong_rank", "wrong_color", "wrong_suit"].includes(reason)) {
    if (kind === "foundation")
      return `${name} does not follow the ${cardName(top)} on that foundation.`;
    const above = RANKS[RANKS.indexOf(card[0]) + 1];
    const needs = above ? `a ${isRed(card) ? "black" : "red"} ${rankName(above)}` : "an empty pile";
    return `${name} needs ${needs}; that pile shows the ${cardName(top)}.`;
  }
  return REFUSALS[reason] ?? `${name} cannot go there.`;
}

/**
 * Says why the table has changed under the player, and what of theirs was not done.
 * @type {(conflict: Conflict, game: Game) => string}
 */
export function describeConflict({ dropped, problem }, { status }) {
  const lost = dropped.filter((move) => move !== "resign").length;
  const outcomes = [
    lost && `your last ${lost === 1 ? "move was" : `${lost} moves were`} not kept`,
    dropped.includes("resign") && status === "playing" && "it was not resigned",
  ].filter(Boolean);
  if (problem?.code === "not_found") return "The service no longer has this game. Start a new one.";
  if (status === "expired") return outcomes.length ? `Time had run out, so ${outcomes[0]}.` : "";
  const cause =
    problem && !["version_conflict", "game_over"].includes(problem.code)
      ? "The service refused to go on with this game"
      : "This game had changed in another window or on the service";
  return `${cause}${outcomes.length ? `, so ${outcomes.join(" and ")}` : ""}. The table is up to date now.`;
}
