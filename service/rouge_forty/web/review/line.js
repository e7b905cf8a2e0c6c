/** Lines of play: the one that stands in a history, which a review follows, and those it proposes. */

import { positionOf } from "../client/index.js";
import { applyEffects } from "../table/piles.js";

/** @import { Entry, LegalMove, Pile, Variant } from "../api/types.js" */

/**
 * A move, and the table that it is played on.
 * @typedef {Pick<LegalMove, "move" | "source" | "target" | "count"> & {before: Pile[]}} Move
 */

/**
 * A move of the game. Its `number` is what the table showed under Moves once it was made.
 * @typedef {Move & {version: number, number: number, turnedUp: string | undefined}} Step
 */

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
 * Lays out a legal line, as far as its first deal or reveal: what follows rests on unseen cards.
 * @type {(variant: Variant, piles: Pile[], texts: string[]) => Move[]}
 */
export function layOut(variant, piles, texts) {
  /** @type {Move[]} */
  const moves = [];
  let position = positionOf(variant, piles);
  for (const text of texts) {
    const legal = position.legalMoves().find(({ move }) => move === text);
    if (!legal) break;
    moves.push({ ...legal, before: Object.values(position.view()) });
    if (legal.reveals) break;
    position = position.play(legal);
  }
  return moves;
}
