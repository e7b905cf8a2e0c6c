/** Cards in words. The API writes one as rank then suit, such as `TH`. */

import { say, sayIfKnown } from "../words/say.js";

/** @param {string} rank */
export const rankName = (rank) => say("rank", { rank }, rank);

/** @param {string} card */
export const cardName = ([rank, suit]) =>
  rank
    ? say("card.name", { rank: rankName(rank), suit: sayIfKnown(`suit.${suit}`) ?? suit })
    : say("card.faceDown");

/**
 * Names a card with its article.
 * @param {string} card
 */
export const theCard = (card) => say("card.the", { card: cardName(card) }, card[0]);
