/** The piles of a position, hidden cards included, and what a player sees of them. */

/** @import { Pile as PileView } from "../api.js" */
/** @typedef {{id: string, kind: string, down: string[], up: string[]}} Pile Cards are bottom first. */
/** @typedef {Record<string, Pile>} Piles By id, in the API's order. They are never changed. */

/** Stands for a card of a secret deal that the service has yet to show. */
export const UNSEEN = "";

/** @param {Pile} pile */
export const sizeOf = ({ down, up }) => down.length + up.length;

/** @type {(piles: Piles, kind: string) => Pile[]} */
export const ofKind = (piles, kind) => Object.values(piles).filter((pile) => pile.kind === kind);

/** @type {(piles: Piles, changed: Pile[]) => Piles} */
export const withPiles = (piles, changed) => ({
  ...piles,
  ...Object.fromEntries(changed.map((pile) => [pile.id, pile])),
});

/** @param {Piles} piles */
export const isWon = (piles) =>
  Object.values(piles).every((pile) => pile.kind === "foundation" || !sizeOf(pile));

/**
 * Counts the cards on the foundations.
 * @param {PileView[]} piles
 */
export const scoreOf = (piles) =>
  piles.reduce((score, { kind, cards }) => score + (kind === "foundation" ? cards.length : 0), 0);

/**
 * Gives what a player may see. A card that has yet to be shown counts as face down.
 * @type {(piles: Piles) => PileView[]}
 */
export const look = (piles) =>
  Object.values(piles).map((pile) => {
    const cards = pile.up.filter((card) => card !== UNSEEN);
    return { id: pile.id, kind: pile.kind, face_down: sizeOf(pile) - cards.length, cards };
  });

/**
 * Gives the piles as far as the API's view of them tells.
 * @type {(view: PileView[]) => Piles}
 */
export const fromView = (view) =>
  withPiles(
    {},
    view.map(({ id, kind, face_down, cards }) => ({
      id,
      kind,
      down: Array(face_down).fill(UNSEEN),
      up: [...cards],
    })),
  );
