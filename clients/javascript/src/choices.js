/** The order in which a tap tries its moves. */

/** @import { LegalMove, Pile } from "./api.js" */

const [FOUNDATION, OWN_SUIT, OTHER_SUIT, EMPTY_PILE, CELL] = [0, 1, 2, 3, 4];

/** @type {(target: Pile | undefined, lead: string | undefined) => number} */
function rankOfTarget(target, lead) {
  if (!target || target.kind === "foundation") return FOUNDATION;
  const top = target.cards.at(-1);
  if (top) return top[1] === lead?.[1] ? OWN_SUIT : OTHER_SUIT;
  return target.kind === "cell" ? CELL : EMPTY_PILE;
}

/**
 * Lists the moves of a pile's top cards, the likeliest first. One foundation is as good as another
 * that takes the same cards, and so is one empty pile or cell.
 * @type {(legalMoves: LegalMove[], piles: Pile[], source: string, count: number | null) => LegalMove[]}
 */
export function choicesAmong(legalMoves, piles, source, count) {
  const pile = (/** @type {string | null} */ id) => piles.find((each) => each.id === id);
  const from = pile(source);
  const ranked = legalMoves
    .filter((legal) => legal.source === source)
    .filter((legal) => legal.target === null || count === null || legal.count === count)
    .map((legal) => ({ legal, rank: rankOfTarget(pile(legal.target), from?.cards.at(-legal.count)) }))
    .filter(({ rank }) => rank !== CELL || from?.kind !== "cell")
    .sort((a, b) => a.rank - b.rank || b.legal.count - a.legal.count);
  return ranked
    .filter(({ legal, rank }, n) => {
      const [last, builds] = [ranked[n - 1], rank === OWN_SUIT || rank === OTHER_SUIT];
      return builds || rank !== last?.rank || legal.count !== last.legal.count;
    })
    .map(({ legal }) => legal);
}
