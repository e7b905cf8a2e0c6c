/** Reading piles, and applying an entry's effects to them. No rule of any game is needed. */

/** @import { Effects, Pile, Place, Variant } from "../api/types.js" */

/**
 * @template {{id: string}} Item
 * @param {Item[]} items
 * @param {string} id
 */
export function withId(items, id) {
  const item = items.find((each) => each.id === id);
  if (!item) throw new Error(`There is no pile named ${id}.`);
  return item;
}

/** @type {(variant: Variant, id: string) => Place} */
export const placeOf = (variant, id) => withId(variant.piles, id);

/** @param {Pile} pile */
export const sizeOf = (pile) => pile.face_down + pile.cards.length;

/**
 * @param {Pile[]} before It is left as it is.
 * @param {Effects} effects
 * @returns {Pile[]}
 */
export function applyEffects(before, { turned_down, transfers, turned_up }) {
  const piles = [...before];

  /** @type {(id: string, change: (pile: Pile) => Partial<Pile>) => void} */
  function update(id, change) {
    const pile = withId(piles, id);
    piles[piles.indexOf(pile)] = { ...pile, ...change(pile) };
  }

  for (const { pile } of turned_down) {
    update(pile, ({ face_down, cards }) => ({ face_down: face_down + 1, cards: cards.slice(1) }));
  }
  for (const { source, target, cards: moved } of transfers) {
    update(source, ({ kind, face_down, cards }) =>
      kind === "stock"
        ? { face_down: face_down - moved.length }
        : { cards: cards.slice(0, -moved.length) },
    );
    update(target, ({ kind, face_down, cards }) =>
      kind === "stock" ? { face_down: face_down + moved.length } : { cards: [...cards, ...moved] },
    );
  }
  for (const { pile, card } of turned_up) {
    update(pile, ({ face_down, cards }) => ({ face_down: face_down - 1, cards: [card, ...cards] }));
  }
  return piles;
}

/**
 * Gives a game's piles with an empty text on top for each card that the service has yet to show.
 * @type {(game: {piles: Pile[], turning: Record<string, number>}) => Pile[]}
 */
export const withTurningCards = ({ piles, turning }) =>
  piles.map((pile) => {
    const count = turning[pile.id] ?? 0;
    return {
      ...pile,
      face_down: pile.face_down - count,
      cards: [...pile.cards, ...Array(count).fill("")],
    };
  });

/**
 * Whether a foundation holds a whole run, which lies with its Ace on top.
 * @param {Pile} pile
 */
export const holdsRun = ({ kind, cards }) =>
  kind === "foundation" && cards.length > 1 && cards[cards.length - 1][0] === "A";
