/** The line of play that stands in a history, which is the one that a review follows. */

import { applyEffects } from "../table/piles.js";

/** @import { Entry, LegalMove, Pile } from "../api/types.js" */
/** @typedef {Entry & {before: Pile[]}} Step An entry, and the table that it was played on. */

/**
 * Gives the moves that were not taken back.
 * @param {Pile[]} opening
 * @param {Entry[]} entries
 */
export function standingLine(opening, entries) {
  /** @type {Step[]} */
  const line = [];
  let piles = opening;
  for (const entry of entries) {
    if (entry.move === "undo") line.pop();
    else if (entry.transfers.length) line.push({ ...entry, before: piles });
    piles = applyEffects(piles, entry);
  }
  return line;
}

/** @type {(step: Step) => Omit<LegalMove, "move">} */
export function moveOf({ move, transfers: [{ source, target, cards }] }) {
  return { source, target: move === "deal" ? null : target, count: cards.length };
}
