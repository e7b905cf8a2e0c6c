/** Dragging and tapping, by mouse, finger or pen. */

import { placeOf } from "../table/piles.js";

/** @import { Board, Grip } from "../table/board.js" */
/** @import { Hand, Hold } from "./hand.js" */

const DRAG_PIXELS = 6;
// A finger rolls as it taps, so a drag that never gets further than this is a tap after all.
const SLIP_PIXELS = 14;
const DOUBLE_TAP_PIXELS = 24;
const DOUBLE_TAP_MS = 400;
// A pile that takes the cards wins the drop with this share of the card over it.
const NEAR_ENOUGH = 0.2;

/** @type {(a: PointerEvent, b: PointerEvent) => number} */
const distance = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

/**
 * The pile that a dragged card is meant for, if any.
 * @param {Board} board
 * @param {DOMRect} card
 * @param {string} source
 * @param {string[]} takers
 */
function pileUnder(board, card, source, takers) {
  const covered = [...board.slots]
    .map(([id, slot]) => {
      const zone = slot.element.getBoundingClientRect();
      const across = Math.max(0, Math.min(card.right, zone.right) - Math.max(card.left, zone.left));
      const down = Math.max(0, Math.min(card.bottom, zone.bottom) - Math.max(card.top, zone.top));
      return { id, share: (across * down) / (card.width * card.height) };
    })
    .filter(({ share }) => share > 0)
    .sort((a, b) => b.share - a.share);
  if (covered[0]?.id === source) return undefined;
  return (
    covered.find(({ id, share }) => share >= NEAR_ENOUGH && takers.includes(id)) ?? covered[0]
  )?.id;
}

/** @param {Hand} hand */
export function listenToPointer(hand) {
  const { board, session } = hand;
  /** @type {{start: PointerEvent, grip: Grip, elements: HTMLElement[], reach: number} | null} */
  let press = null;
  /** @type {PointerEvent | null} */
  let tapThatPlayed = null;
  /** @type {PointerEvent | null} */
  let lastPress = null;
  let pressedCard = false;

  /** @param {PointerEvent} event */
  function begin(event) {
    if (press || event.button !== 0 || session.game.status !== "playing") return;
    lastPress = event;
    const grip = board.gripAt(event);
    pressedCard = grip !== undefined;
    if (!grip) return;
    const elements = board.leadOf(grip) ? board.cardsIn(grip).map((card) => card.element) : [];
    press = { start: event, grip, elements, reach: 0 };
    board.cloth.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  function move(event) {
    if (press?.start.pointerId !== event.pointerId || !press.elements.length) return;
    const { start, grip, elements } = press;
    const before = press.reach;
    press.reach = Math.max(before, distance(start, event));
    if (press.reach < DRAG_PIXELS) return;
    // Whatever is held stays held until this is surely no tap.
    if (before <= SLIP_PIXELS && press.reach > SLIP_PIXELS) {
      hand.release();
      hand.showTargets(grip);
    }
    for (const element of elements) {
      element.classList.add("dragged");
      element.style.transform = `translate(${event.clientX - start.clientX}px, ${event.clientY - start.clientY}px)`;
    }
  }

  /** @param {PointerEvent} event */
  function end(event) {
    if (press?.start.pointerId !== event.pointerId) return;
    const { start, grip, elements, reach } = press;
    const meant = event.type === "pointerup";
    const dropped = elements[0]?.getBoundingClientRect();
    press = null;
    for (const element of elements) {
      element.classList.remove("dragged");
      element.style.transform = "";
    }
    // A reply that came meanwhile may have changed the pile under the player's finger.
    const intact = !elements.length || board.cardsIn(grip)[0]?.element === elements[0];
    if (reach <= SLIP_PIXELS) return meant && intact && tap(start, grip);

    const target = pileUnder(board, dropped, grip.pile, hand.showTargets(grip));
    hand.release();
    return meant && intact && target && hand.drop(grip, target);
  }

  /** @type {(event: PointerEvent, choice: Hold) => void} */
  function tap(event, choice) {
    // The second half of a double click would play whatever the first half uncovered or put down.
    const isDouble =
      tapThatPlayed &&
      event.timeStamp - tapThatPlayed.timeStamp < DOUBLE_TAP_MS &&
      distance(tapThatPlayed, event) < DOUBLE_TAP_PIXELS;
    const isStock = placeOf(board.variant, choice.pile).kind === "stock";
    if (isDouble && !isStock) return;
    const before = board.piles;
    hand.choose(choice);
    tapThatPlayed = !isStock && board.piles !== before ? event : null;
  }

  /** @param {string} pile */
  function clickPlace(pile) {
    const choice = { pile, count: null };
    // A screen reader may click with no press before.
    if (!lastPress) hand.choose(choice);
    // A press on a card that is still on its way there ends in a click on the bare place.
    else if (!pressedCard) tap(lastPress, choice);
  }

  for (const [pile, { element }] of board.slots)
    element.addEventListener("click", ({ detail }) => detail && clickPlace(pile));
  board.cloth.addEventListener("click", () => (lastPress = null));
  board.cloth.addEventListener("pointerdown", begin);
  board.cloth.addEventListener("pointermove", move);
  board.cloth.addEventListener("pointerup", end);
  board.cloth.addEventListener("pointercancel", end);
  // A finger's tap on a card ends in a click on whatever lies there by then, such as the bare slot.
  board.cloth.addEventListener("touchend", (event) => {
    if (!event.cancelable || !pressedCard) return;
    event.preventDefault();
    lastPress = null;
  });
  board.cloth.addEventListener(
    "pointerdown",
    (event) => event.target === board.cloth && hand.release(),
  );
}
