/** The order in which a tap tries its moves. */

/** @import { LegalMove, Pile } from "./api.js" */

/** @param {Pile | undefined} target */
function rankOfTarget(target) {
  if (!target || target.kind === "foundation") return 0;
  if (target.cards.length) return 1;
  return target.kind === "cell" ? 3 : 2;
}

/**
 * Lists the moves of a pile's top cards, the likeliest first. One foundation is as good as another
 * that takes the same cards, and so is one empty pile or cell.
 * @type {(legalMoves: LegalMove[], piles: Pile[], source: string, count: number | null) => LegalMove[]}
 */
export function choicesAmong(legalMoves, piles, source, count) {
  const ranked = legalMoves
    .filter((legal) => legal.source === source)
    .filter((legal) => legal.target === null || count === null || legal.count === count)
    .map((legal) => ({ legal, rank: rankOfTarget(piles.find(({ id }) => id === legal.target)) }))
    .sort((a, b) => a.rank - b.rank || b.legal.count - a.legal.count);
  return ranked
    .filter(({ legal, rank }, n) => {
      const last = ranked[n - 1];
      return rank === 1 || rank !== last?.rank || legal.count !== last.legal.count;
    })
    .map(({ legal }) => legal);
}
