/** Positions, for play with no service at all. */

import { parseDeck } from "./cards.js";
import { findRules } from "./catalog.js";
import { MalformedInput } from "./errors.js";
import { parseMove } from "./moves.js";
import { fromView, isWon, look, scoreOf } from "./piles.js";

/** @import { LegalMove, Pile } from "../api.js" */
/** @import { VariantLike } from "./catalog.js" */
/** @import { Piles } from "./piles.js" */
/** @import { Variant } from "./variant.js" */

/** An immutable position. Get one from `deal`, and the next from `play`. */
export class Position {
  #variant;
  #piles;

  /**
   * @param {Variant} variant
   * @param {Piles} piles
   */
  constructor(variant, piles) {
    this.#variant = variant;
    this.#piles = piles;
    /** @readonly */
    this.score = scoreOf(look(piles));
    /** @readonly */
    this.isWon = isWon(piles);
    Object.freeze(this);
  }

  /** Lists exactly the moves that `play` accepts. Even a won position has some: check `isWon`. */
  legalMoves() {
    return this.#variant.legalMoves(this.#piles);
  }

  /** Lists the moves to a foundation that can never cost the win. */
  safeMoves() {
    return this.#variant.safeMoves(this.#piles, this.legalMoves());
  }

  /** Lists the legal moves that surely lose, each with why. */
  warnings() {
    return this.#variant
      .warnings(this.#piles, this.legalMoves())
      .map(({ move, detail }) => ({ move, detail }));
  }

  /**
   * Gives the position after a move. Throws `IllegalMove`, or `MalformedInput` for what is no move.
   * @param {string | LegalMove} move
   */
  play(move) {
    const text = parseMove(move, Object.keys(this.#piles));
    if (text === "undo" || text === "resign")
      throw new MalformedInput(`${text} applies to a game, not to a position`);
    return new Position(this.#variant, this.#variant.play(this.#piles, text).piles);
  }

  /**
   * Gives what the player sees of each pile, by id.
   * @returns {Record<string, Pile>}
   */
  view() {
    return Object.fromEntries(look(this.#piles).map((pile) => [pile.id, pile]));
  }
}

/**
 * Gives the opening position, from either a seed or a whole deck in dealing order.
 * @param {VariantLike} [variant]
 * @param {{seed?: string | number | bigint | null, deck?: string | Iterable<string> | null}} [cards]
 */
export async function deal(variant = "rouge-forty", { seed, deck } = {}) {
  const rules = findRules(variant);
  const opening = (/** @type {string[]} */ cards) => new Position(rules, rules.layOut(cards));
  if (seed != null && deck == null) return opening(await rules.shuffle(seed));
  if (deck != null && seed == null)
    return opening(parseDeck(deck, rules.cards, rules.description.opening));
  throw new MalformedInput("a deal needs either a seed or a deck");
}

/**
 * Gives the position that the API's piles show. A card that a move reveals stays face down.
 * @type {(variant: VariantLike, piles: Pile[]) => Position}
 */
export const positionOf = (variant, piles) => new Position(findRules(variant), fromView(piles));

/**
 * Gives the deck that a seed deals in a variant, in dealing order.
 * @type {(variant: VariantLike, seed: string | number | bigint) => Promise<string[]>}
 */
export const deckOf = async (variant, seed) => findRules(variant).shuffle(seed);
