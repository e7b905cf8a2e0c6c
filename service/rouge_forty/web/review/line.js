/** Lines of play: the one that stands in a history, which a review follows, and those it proposes. */

import { applyEffects, withId } from "../table/piles.js";

/** @import { Entry, LegalMove, Pile } from "../api/types.js" */

/**
 * A move, and the table that it is played on.
 * @typedef {Pick<LegalMove, "move" | "source" | "target" | "count"> & {before: Pile[]}} Move
 */

/**
 * A move of the game. Its `number` is what the table showed under Moves once it was made.
 * @typedef {Move & {version: number, number: number, turnedUp: string | undefined}} Step
 */

const RANKS = "A23456789TJQK";

/**
 * Gives the table's count of moves at each version. An undo or an ending adds nothing to it.
 * @param {Entry[]} entries
 */
export function moveCounts(entries) {
  let count = 0;
  return [
    0,
    ...entries.map(({ move }) => (["undo", "resign", "expire"].includes(move) ? count : ++count)),
  ];
}

/**
 * Gives the moves that were not taken back.
 * @param {Pile[]} opening
 * @param {Entry[]} entries
 */
export function standingLine(opening, entries) {
  /** @type {Step[]} */
  const line = [];
  const counts = moveCounts(entries);
  let piles = opening;
  for (const entry of entries) {
    const { move, version, transfers, turned_up } = entry;
    if (move === "undo") line.pop();
    else if (transfers.length) {
      const [{ source, target, cards }] = transfers;
      line.push({
        move,
        source,
        target: move === "deal" ? null : target,
        count: cards.length,
        before: piles,
        version,
        number: counts[version],
        turnedUp: turned_up[0]?.card,
      });
    }
    piles = applyEffects(piles, entry);
  }
  return line;
}

/**
 * Counts the cards that a legal move carries, which its text leaves unsaid.
 * @type {(source: Pile, target: Pile) => number}
 */
function cardsCarried(source, target) {
  if (source.kind !== "tableau") return 1;
  const rankOf = (/** @type {string} */ card) => RANKS.indexOf(card[0]);
  const lowest = rankOf(source.cards[source.cards.length - 1]);
  // Foundation C takes a whole run, and every other foundation a single card.
  if (target.kind === "foundation") return target.id.startsWith("c") ? RANKS.length : 1;
  const base = target.cards.at(-1);
  return (base ? rankOf(base) : RANKS.length) - lowest;
}

/**
 * Lays out a legal line, as far as its first deal or reveal: what follows rests on unseen cards.
 * @type {(piles: Pile[], texts: string[]) => Move[]}
 */
export function layOut(piles, texts) {
  /** @type {Move[]} */
  const moves = [];
  for (const move of texts) {
    if (move === "deal")
      return [...moves, { move, source: "stock", target: null, count: 0, before: piles }];
    const [source, target] = move.split("-");
    const from = withId(piles, source);
    const count = cardsCarried(from, withId(piles, target));
    moves.push({ move, source, target, count, before: piles });
    if (from.face_down && count === from.cards.length) break;
    const transfers = [{ source, target, cards: from.cards.slice(-count) }];
    piles = applyEffects(piles, { turned_down: [], transfers, turned_up: [] });
  }
  return moves;
}
