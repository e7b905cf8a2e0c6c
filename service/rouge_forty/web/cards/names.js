/** Cards in words. The API writes one as rank then suit, such as `TH`. */

/** @type {Record<string, string>} */
const RANK_NAMES = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };
/** @type {Record<string, string>} */
const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

/** @param {string} rank */
export const rankName = (rank) => RANK_NAMES[rank] ?? rank;

/** @param {string} card */
export const cardName = ([rank, suit]) =>
  rank ? `${rankName(rank)} of ${SUIT_NAMES[suit]}` : "face-down card";

export const RANKS = "A23456789TJQK";

/**
 * Whether each card is one lower than the card before it, and of the other color.
 * @param {string[]} cards
 */
export const isRun = (cards) =>
  cards
    .slice(1)
    .every((card, n) => RANKS.includes(card[0] + cards[n][0]) && isRed(card) !== isRed(cards[n]));

/** @param {string} card */
export const isRed = ([, suit]) => suit === "D" || suit === "H";
