/** Why a move cannot be made, in the terms of the game's own rules. */

import { rankName, theCard } from "../cards/names.js";
import { isRed, rankOf, RANKS } from "../client/index.js";
import { say, sayIfKnown } from "../words/say.js";
import { describeRun, matchName } from "./words.js";

/** @import { IllegalMove } from "../client/index.js" */

const OUT_OF_ORDER = ["wrong_rank", "wrong_color", "wrong_suit"];

/**
 * Names what a card can be put on.
 * @type {(card: string, order: IllegalMove["values"]) => string}
 */
function cardBeneath(card, { step = -1, match }) {
  const rank = RANKS[rankOf(card) - step - 1];
  if (!rank) return say("refusal.anEmptyPile");
  if (match === "suit") return theCard(rank + card[1]);
  const color = isRed(card) === (match === "color") ? "red" : "black";
  return say(`card.${match === "any" ? "any" : color}`, { rank: rankName(rank) }, rank);
}

/**
 * @param {IllegalMove | null} refusal With `null`, only the service could say.
 * @param {string} [held] The lowest card in the player's hand, if any.
 */
export function describeRefusal(refusal, held = "") {
  const [key, facts] = [refusal?.key ?? "", refusal?.values ?? {}];
  const { card = held, top = "", kind, match, count, limit = 0, counts = [] } = facts;
  const values = {
    card: theCard(card),
    top: theCard(top),
    match: matchName(match),
    count: count ?? 0,
    limit,
  };
  if (key === "history_full") return say("problem.history_full");
  if (key === "wrong_count") {
    const cards = describeRun(Array(counts[0]).fill(card), theCard);
    return say("refusal.otherCards", { card: theCard(held), cards });
  }
  if (OUT_OF_ORDER.includes(key))
    return kind === "foundation"
      ? say("refusal.doesNotFollow", values)
      : say("refusal.needs", { ...values, needs: cardBeneath(card, facts) });
  const general = held ? say("refusal.other", values) : say("refusal.notNow");
  return sayIfKnown(`refusal.${key}`, values, kind) ?? general;
}
