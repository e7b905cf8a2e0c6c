/** Choosing among the legal moves. Nothing here decides whether a move is legal. */

import { sizeOf, withId } from "../table/piles.js";

/** @import { Game, LegalMove } from "../api/types.js" */

/**
 * The moves of a pile's top `count` cards, or of any of its cards if `count` is null.
 * @param {Game} game
 * @param {{pile: string, count: number | null}} grip
 */
export const movesOf = (game, { pile, count }) =>
  game.legal_moves.filter(
    (move) => move.source === pile && (count === null || move.count === count),
  );

/** @param {Game} game */
export const dealOf = (game) => game.legal_moves.find((move) => move.target === null);

/** @type {(game: Game, move: LegalMove) => boolean} */
const scores = (game, { target }) =>
  target !== null && withId(game.piles, target).kind === "foundation";

/**
 * The moves that differ in a way that a player would care about, the likeliest first. One
 * foundation is as good as another that takes the same cards, and so is one empty pile.
 * @param {Game} game
 * @param {LegalMove[]} moves
 */
export function distinctChoices(game, moves) {
  const scoring = moves.filter((move) => scores(game, move)).sort((a, b) => b.count - a.count);
  const others = moves.filter((move) => !scoring.includes(move));
  const building = others.filter(({ target }) => target && sizeOf(withId(game.piles, target)));
  const toEmptyPiles = others.filter((move) => !building.includes(move));
  return [...scoring.slice(0, 1), ...building, ...toEmptyPiles.slice(0, 1)];
}
