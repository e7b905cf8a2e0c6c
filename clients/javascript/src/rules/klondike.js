/** Klondike, the classic Solitaire, drawing one card or three. */

import { ACE, isRed, rankOf } from "./cards.js";
import { numbered, ofKind, Variant, withPiles } from "./variant.js";

export class Klondike extends Variant {
  /** @param {number} draw */
  constructor(draw) {
    super({
      decks: 1,
      places: { stock: ["stock"], waste: ["waste"], foundation: numbered("f", 4) },
      opening: Array.from({ length: 7 }, (_, hidden) => [hidden + 1, hidden]),
    });
    this.draw = draw;
  }

  /** @override @type {Variant["deal"]} */
  deal(piles) {
    const { stock, waste } = piles;
    const drawn = stock.down.slice(-this.draw).reverse();
    if (!drawn.length && !waste.up.length) return null;
    return withPiles(piles, [
      { ...stock, down: drawn.length ? stock.down.slice(0, -this.draw) : [...waste.up].reverse() },
      { ...waste, up: drawn.length ? [...waste.up, ...drawn] : [] },
    ]);
  }

  /** @override @type {Variant["foundationCount"]} */
  foundationCount(_, run, { up }) {
    const card = run[run.length - 1];
    if (!up.length) return rankOf(card) === ACE ? 1 : "ace_required";
    if (rankOf(card) !== up.length + 1) return "wrong_rank";
    return card[1] === up[0][1] ? 1 : "wrong_suit";
  }

  /** @override @type {Variant["safeMoves"]} */
  safeMoves(piles, legalMoves) {
    const homes = ofKind(piles, "foundation");
    /** @type {(card: string, suit: string) => boolean} */
    const canSpare = (card, suit) => {
      const height = homes.find(({ up }) => up[0]?.[1] === suit)?.up.length ?? 0;
      return rankOf(card) <= height + (isRed(card) === isRed(`A${suit}`) ? 3 : 2);
    };
    return legalMoves
      .filter(({ target }) => homes.some(({ id }) => id === target))
      .filter(({ source }, index, all) => source !== all[index - 1]?.source)
      .filter(({ source }) => source !== "waste" || this.draw === 1)
      .filter(({ source }) =>
        [..."CDHS"].every((suit) => canSpare(piles[source].up.slice(-1)[0], suit)),
      )
      .map(({ move }) => move);
  }
}

export const VARIANTS = { klondike: new Klondike(1), "klondike-draw-3": new Klondike(3) };
