/** Positions, for play with no service at all. */

import { parseDeck, shuffle } from "./cards.js";
import { MalformedInput } from "./errors.js";
import { VARIANTS as KLONDIKE } from "./klondike.js";
import { VARIANTS as TWO_DECKS } from "./rouge-forty.js";
import { look, parseMove, scoreOf } from "./variant.js";

/** @import { LegalMove, Pile } from "../api.js" */
/** @import { Piles, Variant } from "./variant.js" */

/** @type {Map<string, Variant>} */
export const VARIANTS = new Map(Object.entries({ ...TWO_DECKS, ...KLONDIKE }));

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
    this.score = scoreOf(piles);
    /** @readonly */
    this.isWon = variant.isWon(piles);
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
    return this.#variant.warnings(this.#piles, this.legalMoves());
  }

  /**
   * Gives the position after a move. Throws `IllegalMove`, or `MalformedInput` for what is no move.
   * @param {string | LegalMove} move
   */
  play(move) {
    const text = parseMove(move, Object.keys(this.#piles));
    if (text === "undo" || text === "resign")
      throw new MalformedInput(`${text} applies to a game, not to a position`);
    return new Position(this.#variant, this.#variant.play(this.#piles, text));
  }

  /**
   * Gives what the player sees of each pile, by id.
   * @returns {Record<string, Pile>}
   */
  view() {
    return Object.fromEntries(look(this.#piles).map((pile) => [pile.id, pile]));
  }
}

/** @param {string} name */
const nameKey = (name) => name.toLowerCase().replace(/[^a-z0-9]/g, "");

/**
 * Gives the opening position, from either a seed or a whole deck in dealing order.
 * @param {string} [variant]
 * @param {{seed?: string | number | bigint | null, deck?: string | Iterable<string> | null}} [cards]
 */
export async function deal(variant = "rouge-forty", { seed, deck } = {}) {
  const [, rules] = [...VARIANTS].find(([id]) => nameKey(id) === nameKey(String(variant))) ?? [];
  if (!rules)
    throw new MalformedInput(
      `"${variant}" is not a variant; choose from ${[...VARIANTS.keys()].join(", ")}`,
    );
  if (seed != null && deck == null)
    return new Position(rules, rules.layOut(await shuffle(seed, rules.decks)));
  if (deck != null && seed == null)
    return new Position(rules, rules.layOut(parseDeck(deck, rules.decks)));
  throw new MalformedInput("a deal needs either a seed or a deck");
}
