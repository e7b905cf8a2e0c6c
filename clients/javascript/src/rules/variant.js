/** The base of every variant, with the judging that they all share. */

import { isRed, KING, rankOf } from "./cards.js";
import { IllegalMove, MalformedInput } from "./errors.js";

/** @import { LegalMove, MoveWarning, Pile as PileView } from "../api.js" */
/** @import { Reason } from "./errors.js" */
/** @typedef {{id: string, kind: string, down: string[], up: string[]}} Pile Cards are bottom first. */
/** @typedef {Record<string, Pile>} Piles By id, in the API's order. They are never changed. */

/** Stands for a card of a secret deal that the service has yet to show. */
export const UNSEEN = "";

const WORDS = ["deal", "undo", "resign"];
const TWO_PILES = /^(waste|stock|[a-z]\d+)(?:\s*[-=–—→>]+\s*|\s+to\s+|\s*)(waste|stock|[a-z]\d+)$/;

/** @type {(prefix: string, count: number) => string[]} */
export const numbered = (prefix, count) =>
  Array.from({ length: count }, (_, n) => prefix + (n + 1));

/** @param {Piles} piles */
export const ofKind = (piles, /** @type {string} */ kind) =>
  Object.values(piles).filter((pile) => pile.kind === kind);

/** @type {(piles: Piles, changed: Pile[]) => Piles} */
export const withPiles = (piles, changed) => ({
  ...piles,
  ...Object.fromEntries(changed.map((pile) => [pile.id, pile])),
});

/** @param {Piles} piles */
export const scoreOf = (piles) =>
  ofKind(piles, "foundation").reduce((score, { up }) => score + up.length, 0);

/**
 * Gives what a player may see. A card that has yet to be shown counts as face down.
 * @type {(piles: Piles) => PileView[]}
 */
export const look = (piles) =>
  Object.values(piles).map(({ id, kind, down, up }) => {
    const cards = up.filter((card) => card !== UNSEEN);
    return { id, kind, face_down: down.length + up.length - cards.length, cards };
  });

/**
 * Gives a move's canonical text, such as `t8-t5`.
 * @param {string | {move: string}} move
 * @param {string[]} pileIds
 */
export function parseMove(move, pileIds) {
  const text = typeof move === "string" ? move : move?.move;
  if (typeof text !== "string")
    throw new MalformedInput("a move is text or one of the legal moves");
  const plain = text
    .trim()
    .toLowerCase()
    .replace(/^draw$/, "deal");
  if (WORDS.includes(plain)) return plain;
  const piles = plain.match(TWO_PILES)?.slice(1);
  if (piles?.every((id) => pileIds.includes(id))) return piles.join("-");
  throw new MalformedInput(
    `"${text}" is no move of this game; write two piles like t2-t5, or deal`,
  );
}

/** @type {(lower: string, upper: string) => boolean} */
const takes = (lower, upper) =>
  rankOf(lower) === rankOf(upper) + 1 && isRed(lower) !== isRed(upper);

/**
 * The top cards that could leave a pile together.
 * @param {Pile} pile
 */
function runOf({ kind, up }) {
  let start = up.length - 1;
  while (kind === "tableau" && start > 0 && takes(up[start - 1], up[start])) start--;
  return up.slice(start);
}

/** @type {(run: string[], target: Pile) => number | Reason} */
function tableauCount(run, { up }) {
  if (!up.length) return rankOf(run[0]) === KING ? run.length : "king_required";
  const top = up[up.length - 1];
  const count = rankOf(top) - rankOf(run[run.length - 1]);
  if (count < 1 || count > run.length) return "wrong_rank";
  return takes(top, run[run.length - count]) ? count : "wrong_color";
}

/** One game's rules. A variant extends this with a `deal` and a `foundationCount`. */
export class Variant {
  /**
   * @param {object} layout
   * @param {number} layout.decks
   * @param {Record<string, string[]>} layout.places The ids of the piles above the tableau, by kind.
   * @param {[size: number, faceDown: number][]} layout.opening One for each tableau pile.
   */
  constructor({ decks, places, opening }) {
    this.decks = decks;
    this.places = { ...places, tableau: numbered("t", opening.length) };
    this.opening = opening;
  }

  /**
   * Deals row by row. The rest is the stock.
   * @param {string[]} deck
   * @returns {Piles}
   */
  layOut(deck) {
    const stock = [...deck].reverse();
    const columns = this.opening.map(() => /** @type {string[]} */ ([]));
    for (let row = 0; this.opening.some(([size]) => size > row); row++)
      this.opening.forEach(
        ([size], column) => size > row && columns[column].push(...stock.splice(-1)),
      );
    const piles = Object.entries(this.places).flatMap(([kind, ids]) =>
      ids.map((id, column) => {
        if (kind !== "tableau") return { id, kind, down: kind === "stock" ? stock : [], up: [] };
        const [cards, [, hidden]] = [columns[column], this.opening[column]];
        return { id, kind, down: cards.slice(0, hidden), up: cards.slice(hidden) };
      }),
    );
    return withPiles({}, piles);
  }

  /** @param {Piles} piles */
  isWon(piles) {
    return scoreOf(piles) === 52 * this.decks;
  }

  /**
   * Lists the legal moves in the service's order: up, across, back down, and the deal.
   * @param {Piles} piles
   * @returns {LegalMove[]}
   */
  legalMoves(piles) {
    const [waste, homes, columns] = ["waste", "foundation", "tableau"].map((kind) =>
      ofKind(piles, kind),
    );
    /** @type {(sources: Pile[], targets: Pile[]) => LegalMove[]} */
    const between = (sources, targets) =>
      sources.flatMap((source) =>
        targets
          .flatMap((target) => {
            const count = this.judge(piles, source, target);
            if (typeof count !== "number") return [];
            const reveals = count === source.up.length && source.down.length > 0;
            return {
              move: `${source.id}-${target.id}`,
              source: source.id,
              target: target.id,
              count,
              reveals,
            };
          })
          .sort((a, b) => a.count - b.count),
      );
    const dealt = this.deal(piles);
    const count = dealt && Math.abs(dealt.stock.down.length - piles.stock.down.length);
    return [
      ...between([...waste, ...columns], homes),
      ...between([...columns, ...waste, ...homes], columns),
      ...(count ? [{ move: "deal", source: "stock", target: null, count, reveals: true }] : []),
    ];
  }

  /**
   * Gives the piles after `deal` or a canonical move between two piles. Throws `IllegalMove`.
   * @param {Piles} piles
   * @param {string} move
   */
  play(piles, move) {
    if (move === "deal") {
      const dealt = this.deal(piles);
      if (!dealt) throw new IllegalMove(move, "stock_empty");
      return dealt;
    }
    const [source, target] = move.split("-").map((id) => piles[id]);
    const count = this.judge(piles, source, target);
    if (typeof count !== "number") throw new IllegalMove(move, count);
    const { down, up } = source;
    const left =
      count < up.length
        ? { up: up.slice(0, -count) }
        : { down: down.slice(0, -1), up: down.slice(-1) };
    return withPiles(piles, [
      { ...source, ...left },
      { ...target, up: [...target.up, ...up.slice(-count)] },
    ]);
  }

  /**
   * Counts the cards that would move, or says why none can.
   * @type {(piles: Piles, source: Pile, target: Pile) => number | Reason}
   */
  judge(piles, source, target) {
    if (source === target) return "same_pile";
    if (!this.givesCards(source)) return "not_a_source";
    if (!source.up.length) return "empty_source";
    if (source.up.includes(UNSEEN) || target.up.includes(UNSEEN)) return "not_listed";
    const run = runOf(source);
    if (target.kind === "tableau") return tableauCount(run, target);
    if (target.kind !== "foundation") return "not_a_target";
    if (source.kind === "foundation") return "between_foundations";
    if (target.up.length === KING) return "foundation_full";
    return this.foundationCount(piles, run, target);
  }

  /** @param {Pile} pile */
  givesCards(pile) {
    return pile.kind !== "stock";
  }

  /**
   * Gives the piles after a deal, or `null` if there is nothing to deal.
   * @type {(piles: Piles) => Piles | null}
   */
  deal(_piles) {
    return null;
  }

  /**
   * Counts the cards of a run that an unfinished foundation takes, or says why it takes none.
   * @type {(piles: Piles, run: string[], target: Pile) => number | Reason}
   */
  foundationCount(_piles, _run, _target) {
    return "not_a_target";
  }

  /**
   * Picks the legal moves that surely lose.
   * @type {(piles: Piles, legalMoves: LegalMove[]) => MoveWarning[]}
   */
  warnings(_piles, _legalMoves) {
    return [];
  }

  /**
   * Picks the legal moves to a foundation that can never cost the win.
   * @type {(piles: Piles, legalMoves: LegalMove[]) => string[]}
   */
  safeMoves(_piles, _legalMoves) {
    return [];
  }
}
