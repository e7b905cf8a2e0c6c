/** What a move did to the piles, as an entry of the API's history says it. */

import { sizeOf, UNSEEN } from "./rules/piles.js";

/** @import { Entry } from "./api.js" */
/** @import { Pile, Piles } from "./rules/piles.js" */
/** @typedef {{move: string | null} & Pick<Entry, "turned_down" | "transfers" | "turned_up">} Change */

/** @type {() => Change} */
export const noChange = () => ({ move: null, turned_down: [], transfers: [], turned_up: [] });

/**
 * Lists the cards that lie face down in some piles, and face up in the same place in others.
 * @type {(hidden: Piles, shown: Piles) => Entry["turned_up"]}
 */
const turned = (hidden, shown) =>
  Object.values(shown)
    .filter(({ id, down, up }) => down.length < hidden[id].down.length && up[0])
    .map(({ id, up }) => ({ pile: id, card: up[0] }));

/**
 * Gives the change of one move or undo. It goes by the piles' sizes, since cards may be identical.
 * @type {(move: string, before: Piles, after: Piles) => Change}
 */
export function changeOf(move, before, after) {
  const gain = (/** @type {Pile} */ pile) => sizeOf(pile) - sizeOf(before[pile.id]);
  const sources = Object.values(after).filter((pile) => gain(pile) < 0);
  const targets = Object.values(after).filter((pile) => gain(pile) > 0);
  const transfers = sources.reverse().flatMap((source) =>
    targets.map((target) => ({
      source: source.id,
      target: target.id,
      cards:
        target.kind === "stock"
          ? before[source.id].up.slice(gain(source)).reverse()
          : target.up.slice(-gain(target)),
    })),
  );
  return { move, turned_down: turned(after, before), transfers, turned_up: turned(before, after) };
}

/**
 * Lists the cards that the service has shown since the same position was last looked at.
 * @type {(before: Piles, after: Piles) => Entry["turned_up"]}
 */
export const newlyShown = (before, after) =>
  Object.values(after).flatMap(({ id, up }) =>
    up
      .filter((card, n) => card !== UNSEEN && before[id].up[n] === UNSEEN)
      .map((card) => ({ pile: id, card })),
  );
