/** The two-deck family: Rouge Forty, its open form, and Rouge et Noir. */

import { ACE, isRed, KING, rankOf } from "./cards.js";
import { numbered, ofKind, Variant, withPiles } from "./variant.js";

/**
 * Foundations A and B take one card at a time. Each pile's partner must have the other color.
 * @type {Record<string, string>}
 */
const PARTNER = { a1: "a2", a2: "a1", b1: "b2", b2: "b1" };
const RUN_FOUNDATIONS = numbered("c", 4);

export class TwoDecks extends Variant {
  /** @param {Variant["opening"]} opening */
  constructor(opening) {
    const foundation = [...Object.keys(PARTNER), ...RUN_FOUNDATIONS];
    super({ decks: 2, places: { stock: ["stock"], foundation }, opening });
  }

  /** @override @type {Variant["givesCards"]} */
  givesCards(pile) {
    return super.givesCards(pile) && !RUN_FOUNDATIONS.includes(pile.id);
  }

  /** @override @type {Variant["deal"]} */
  deal(piles) {
    const [{ stock }, columns] = [piles, ofKind(piles, "tableau")];
    const dealt = stock.down.slice(-columns.length).reverse();
    if (!dealt.length) return null;
    return withPiles(piles, [
      { ...stock, down: stock.down.slice(0, -dealt.length) },
      ...dealt.map((card, n) => ({ ...columns[n], up: [...columns[n].up, card] })),
    ]);
  }

  /** @override @type {Variant["foundationCount"]} */
  foundationCount(piles, run, { id, up }) {
    if (RUN_FOUNDATIONS.includes(id)) return run.length === KING ? KING : "incomplete_run";
    const card = run[run.length - 1];
    if (up.length) {
      if (rankOf(card) !== up.length + 1) return "wrong_rank";
      return isRed(card) === isRed(up[0]) ? 1 : "wrong_color";
    }
    if (rankOf(card) !== ACE) return "ace_required";
    const [partner] = piles[PARTNER[id]].up;
    return partner && isRed(partner) === isRed(card) ? "color_taken" : 1;
  }

  /** @override @type {Variant["warnings"]} */
  warnings(piles, legalMoves) {
    const leads = RUN_FOUNDATIONS.flatMap((id) => piles[id].up.slice(0, 1));
    return legalMoves.flatMap(({ move, source, target }) => {
      if (!RUN_FOUNDATIONS.some((id) => id === target)) return [];
      const red = isRed(piles[source].up.slice(-KING)[0]);
      if (leads.filter((king) => isRed(king) === red).length !== 2) return [];
      const color = red ? "red" : "black";
      const detail = `a third run led by a ${color} King leaves too few ${color} Kings for Foundations A and B, so the game could never be won`;
      return { move, detail };
    });
  }
}

export const VARIANTS = {
  "rouge-forty": new TwoDecks(Array(10).fill([4, 3])),
  "rouge-forty-open": new TwoDecks(Array(10).fill([4, 0])),
  "rouge-et-noir": new TwoDecks(
    [8, 7, 6, 5, 4, 3, 2, 1, 1, 0].map((size) => [size, Math.max(size - 1, 0)]),
  ),
};
