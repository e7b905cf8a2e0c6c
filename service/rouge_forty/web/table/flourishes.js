/** Motion for its own sake: the opening deal, and the cards' dance after a win. */

import { prefersStillness } from "../ui/dom.js";
import { FLIGHT_MS } from "./card.js";

/** @import { Board } from "./board.js" */

/**
 * Throws the cards to where they already lie, from the stock or else from the first pile's place.
 * @param {Board} board
 */
export function dealOut(board) {
  if (prefersStillness()) return;
  const stock = board.piles.find((pile) => pile.kind === "stock");
  const origin = board.slots.get((stock ?? board.piles[0]).id)?.element.style;
  if (!origin?.left) return;
  const dealt = [...board.cards()]
    .filter(({ pile }) => pile !== stock?.id)
    .sort((a, b) => a.index - b.index);
  dealt.forEach(({ card }, order) => {
    const start = { translate: `${origin.left} ${origin.top}`, offset: 0 };
    card.element.animate([start], {
      duration: 1.4 * FLIGHT_MS,
      delay: 14 * order,
      easing: "ease-out",
      fill: "backwards",
    });
  });
}

/**
 * Sends the cards round the table in a ring, and home again.
 * @param {Board} board
 */
export function celebrate(board) {
  if (prefersStillness()) return;
  const cards = [...board.cards()]
    .sort((a, b) => b.index - a.index)
    .map(({ card }) => card.element);
  const { offsetWidth: cardWidth, offsetHeight: cardHeight } = cards[0];
  const across = (board.element.offsetWidth - cardWidth) / 2;
  const down = (board.element.offsetHeight - cardHeight) / 2;
  const STEPS = 48;
  cards.forEach((element, order) => {
    const ring = Array.from({ length: STEPS + 1 }, (_, step) => {
      const turns = step / STEPS + order / cards.length;
      const [x, y] = [Math.sin(2 * Math.PI * turns), -Math.cos(2 * Math.PI * turns)];
      return {
        translate: `${across * (1 + 0.88 * x)}px ${down * (1 + 0.92 * y)}px`,
        rotate: `${turns}turn`,
        zIndex: 500 + order,
        offset: 0.08 + (0.84 * step) / STEPS,
      };
    });
    element.animate(ring, { duration: 10_000 });
  });
}
