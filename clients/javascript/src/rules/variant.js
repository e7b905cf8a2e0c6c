/** The interpreter of a game's description. */

import { safeMoves, warnings } from "./advice.js";
import { DECK, SUITS } from "./cards.js";
import { IllegalMove } from "./errors.js";
import { Judge } from "./judging.js";
import { splitMove } from "./moves.js";
import { ofKind, sizeOf, withPiles } from "./piles.js";
import { dealNumberOf, numberedDeck, shuffle } from "./seeds.js";

/** @import { LegalMove } from "../api.js" */
/** @import { Description } from "./description.js" */
/** @import { Refusal } from "./judging.js" */
/** @import { Pile, Piles } from "./piles.js" */

/** @type {(source: Pile, target: Pile, count: number, largest: number) => LegalMove} */
const listed = (source, target, count, largest) => ({
  move: `${source.id}-${target.id}${count < largest ? `:${count}` : ""}`,
  source: source.id,
  target: target.id,
  count,
  reveals: count === source.up.length && source.down.length > 0,
});

export class Variant {
  /** @param {Description} description */
  constructor(description) {
    this.description = description;
    /** Each pile's group, by its id. */
    this.groups = Object.fromEntries(
      description.groups.flatMap((group) => group.ids.map((id) => [id, group])),
    );
  }

  /** @param {string[]} cards Of whole decks. */
  #inOwnSuits(cards) {
    return cards.map(([rank, suit]) => rank + this.description.suits[SUITS.indexOf(suit)]);
  }

  get cards() {
    return this.#inOwnSuits(Array(this.description.decks).fill(DECK).flat());
  }

  /**
   * Gives a seed's deck in dealing order.
   * @param {string | number | bigint} seed
   */
  async shuffle(seed) {
    const number = this.description.numbered_deals && dealNumberOf(seed);
    return this.#inOwnSuits(
      number ? numberedDeck(number) : await shuffle(seed, this.description.decks),
    );
  }

  /**
   * Deals row by row. The rest is the stock.
   * @param {string[]} deck
   * @returns {Piles}
   */
  layOut(deck) {
    const { opening, face_down, groups } = this.description;
    const stock = [...deck].reverse();
    const columns = opening.map(() => /** @type {string[]} */ ([]));
    for (let row = 0; row < Math.max(...opening); row++)
      opening.forEach((size, column) => size > row && columns[column].push(...stock.splice(-1)));
    const piles = groups.flatMap(({ kind, ids }) =>
      ids.map((id, column) => {
        if (kind !== "tableau") return { id, kind, down: kind === "stock" ? stock : [], up: [] };
        const [cards, hidden] = [columns[column], face_down[column]];
        return { id, kind, down: cards.slice(0, hidden), up: cards.slice(hidden) };
      }),
    );
    return withPiles({}, piles);
  }

  /** @param {Piles} piles */
  judgeOf(piles) {
    return new Judge(this.groups, piles);
  }

  /**
   * Lists the legal moves in the service's order: up, across, down, to cells, and the deal.
   * @param {Piles} piles
   * @returns {LegalMove[]}
   */
  legalMoves(piles) {
    const [judge, all, columns] = [
      this.judgeOf(piles),
      Object.values(piles),
      ofKind(piles, "tableau"),
    ];
    /** @type {(sources: Pile[], targets: Pile[]) => LegalMove[]} */
    const between = (sources, targets) =>
      sources.flatMap((source) => {
        const movable = judge.movable(source);
        return targets
          .map((target) => ({ target, counts: judge.counts(source, target, movable) }))
          .filter(({ counts }) => counts.length)
          .sort((a, b) => a.counts[0] - b.counts[0])
          .flatMap(({ target, counts }) =>
            counts.map((count) => listed(source, target, count, counts[0])),
          );
      });
    const others = all.filter(({ kind }) => kind !== "tableau");
    const moves = [
      ...between(all, ofKind(piles, "foundation")),
      ...between([...columns, ...others], columns),
      ...between(all, ofKind(piles, "cell")),
    ];
    if (this.#refusalOfDeal(piles)) return moves;
    const count = Math.abs(sizeOf(this.#afterDeal(piles).stock) - sizeOf(piles.stock));
    return [...moves, { move: "deal", source: "stock", target: null, count, reveals: true }];
  }

  /** @type {(piles: Piles, legalMoves: LegalMove[]) => string[]} */
  safeMoves(piles, legalMoves) {
    return safeMoves(this, piles, legalMoves);
  }

  /** @type {(piles: Piles, legalMoves: LegalMove[]) => ReturnType<typeof warnings>} */
  warnings(piles, legalMoves) {
    return warnings(this, piles, legalMoves);
  }

  /**
   * Gives a deal or a move of cards as it is listed, and the piles after it. Throws `IllegalMove`.
   * @type {(piles: Piles, move: string) => {move: string, piles: Piles}}
   */
  play(piles, move) {
    const parts = splitMove(move);
    if (!parts) {
      const refusal = this.#refusalOfDeal(piles);
      if (refusal) throw new IllegalMove(move, refusal.reason, refusal);
      return { move, piles: this.#afterDeal(piles) };
    }
    const [judge, source, target] = [this.judgeOf(piles), piles[parts.source], piles[parts.target]];
    const counts = judge.counts(source, target);
    const count = parts.count ?? counts[0];
    if (!counts.includes(count)) {
      const refusal = judge.refusal(source, target, parts.count);
      throw new IllegalMove(move, refusal.reason, refusal);
    }
    const { down, up } = source;
    const left =
      count < up.length
        ? { up: up.slice(0, -count) }
        : { down: down.slice(0, -1), up: down.slice(-1) };
    return {
      move: listed(source, target, count, counts[0]).move,
      piles: withPiles(piles, [
        { ...source, ...left },
        { ...target, up: [...target.up, ...up.slice(-count)] },
      ]),
    };
  }

  /** @type {(piles: Piles) => Refusal | null} */
  #refusalOfDeal(piles) {
    const { deal } = this.description;
    if (!deal || !(sizeOf(piles.stock) || (deal.redeal && sizeOf(piles.waste))))
      return { reason: "stock_empty", key: deal ? "stock_empty" : "no_stock" };
    const columns = deal.needs_filled_piles ? ofKind(piles, "tableau") : [];
    const empty = columns.filter((pile) => !sizeOf(pile)).map(({ id }) => id);
    const canFill = columns.reduce((sum, pile) => sum + sizeOf(pile), 0) >= columns.length;
    return empty.length && canFill ? { reason: "empty_pile", values: { piles: empty } } : null;
  }

  /** @param {Piles} piles */
  #afterDeal(piles) {
    const [{ deal }, { stock, waste }] = [this.description, piles];
    if (!stock.down.length)
      return withPiles(piles, [
        { ...stock, down: [...waste.up].reverse() },
        { ...waste, up: [] },
      ]);
    const [targets, each] =
      deal?.to === "waste" ? [[waste], deal.draw] : [ofKind(piles, "tableau"), 1];
    const dealt = stock.down.slice(-targets.length * each).reverse();
    return withPiles(piles, [
      { ...stock, down: stock.down.slice(0, -dealt.length) },
      ...targets.map((pile, n) => ({
        ...pile,
        up: [...pile.up, ...dealt.slice(n * each, (n + 1) * each)],
      })),
    ]);
  }
}
