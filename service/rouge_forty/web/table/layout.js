/** Where every card lies, from the variant's grid and the room on the screen. */

import { placeOf, sizeOf } from "./piles.js";

/** @import { Pile, Place, Variant } from "../api/types.js" */
/** @typedef {{x: number, y: number}} Point */
/** @typedef {Point & {reach: number, spots: Point[]}} Spread `reach` is the height that takes a drop. */

// Lengths are in card widths, unless their names say pixels.
const CARD_HEIGHT = 1.4;
const ROW_GAP = 0.22;
const FAN_RIGHT = 0.4;
const STACK_STEP = 0.0012;
// Cards are sized to leave this much below the last row, and shrink only for a pile that needs more.
const USUAL_FAN = 1.9;
const LARGEST_CARD_PIXELS = 132;
const SMALLEST_FULL_FACE_PIXELS = 64;
// For a long pile, full faces shrink this far and then give way to compact ones, which shrink too.
const LEAST_FULL_PIXELS = 56;
const LEAST_COMPACT_PIXELS = 27;
// A pile that would not fit even so is scrolled to, and may as well be larger.
const SCROLLING_PIXELS = 35;
// A compact face needs this much of the card for its rank and suit at their whole size.
const COMPACT_STRIP = 0.44;

// A `tight` step still shows a card's whole rank and suit.
const FULL = { gap: 0.14, tight: { up: 0.27, down: 0.06 }, loose: { up: 0.32, down: 0.13 } };
const COMPACT = { gap: 0.06, tight: { up: 0.35, down: 0.1 }, loose: { up: 0.6, down: 0.22 } };

/** @typedef {typeof FULL} Style */

/** @type {(pile: Pile, steps: Style["tight"], index?: number) => number} */
function depthAt(pile, steps, index = Math.max(0, sizeOf(pile) - 1)) {
  return (
    Math.min(index, pile.face_down) * steps.down + Math.max(0, index - pile.face_down) * steps.up
  );
}

/**
 * Each card's offset from its pile's place.
 * @param {Place} place
 * @param {Pile} pile
 * @param {Style} style
 * @param {number} room How far a fan may reach down.
 * @returns {Point[]}
 */
function offsets(place, pile, { tight, loose }, room) {
  const size = sizeOf(pile);
  const unspread = Math.max(0, size - (place.fan_limit ?? size));
  const [least, most] = [depthAt(pile, tight), depthAt(pile, loose)];
  const slack = most > room ? Math.max(0, (room - least) / (most - least || 1)) : 1;
  const steps = {
    up: tight.up + slack * (loose.up - tight.up),
    down: tight.down + slack * (loose.down - tight.down),
  };
  return Array.from({ length: size }, (_, index) => {
    const spread = Math.max(index, unspread);
    if (place.fan === "down")
      return { x: 0, y: depthAt(pile, steps, spread) - depthAt(pile, steps, unspread) };
    if (place.fan === "right") return { x: (spread - unspread) * FAN_RIGHT, y: 0 };
    return { x: 0, y: -index * STACK_STEP };
  });
}

/**
 * @param {Variant} variant
 * @param {Pile[]} piles
 * @param {number} width
 * @param {number} height
 */
export function layOut(variant, piles, width, height) {
  const columns = 1 + Math.max(...variant.piles.map((place) => place.column));
  const rows = 1 + Math.max(...variant.piles.map((place) => place.row));
  const gridHeight = rows * (CARD_HEIGHT + ROW_GAP) + ROW_GAP / 2;
  /** @param {Style} style */
  const usualWidth = ({ gap }) =>
    Math.min(
      LARGEST_CARD_PIXELS,
      width / (columns * (1 + gap) + gap),
      height / (gridHeight + USUAL_FAN),
    );

  const fanned = piles.filter(({ id }) => placeOf(variant, id).fan === "down");
  /** @param {Style} style */
  const depth = ({ tight }) =>
    gridHeight + Math.max(0, ...fanned.map((pile) => depthAt(pile, tight)));

  const usual = usualWidth(FULL) < SMALLEST_FULL_FACE_PIXELS ? COMPACT : FULL;
  const style = height / depth(FULL) < LEAST_FULL_PIXELS ? COMPACT : usual;
  const fitting = height / depth(style);
  const cardWidth = Math.min(
    usualWidth(usual),
    fitting < LEAST_COMPACT_PIXELS ? SCROLLING_PIXELS : fitting,
  );
  const tableHeight = Math.max(height, Math.floor(cardWidth * depth(style)));
  // The columns keep their places while the cards shrink.
  const pitch = Math.min(
    usualWidth(usual) * 1.2,
    (width - usualWidth(usual) * usual.gap) / columns,
  );
  const left = (width - pitch * (columns - 1) - cardWidth) / 2;

  /** @type {Map<string, Spread>} */
  const spreads = new Map();
  for (const pile of piles) {
    const place = placeOf(variant, pile.id);
    const x = Math.round(left + place.column * pitch);
    const y = Math.round(cardWidth * (ROW_GAP + place.row * (CARD_HEIGHT + ROW_GAP)));
    const spots = offsets(place, pile, style, tableHeight / cardWidth - gridHeight).map(
      (offset) => ({
        x: x + Math.round(offset.x * cardWidth),
        y: y + Math.round(offset.y * cardWidth),
      }),
    );
    spreads.set(pile.id, {
      x,
      y,
      spots,
      reach: place.fan === "down" ? tableHeight - y : cardWidth * CARD_HEIGHT,
    });
  }
  const tops = [...spreads.values()].map(({ y, spots }) => spots.at(-1)?.y ?? y);
  const lowestEdge = Math.max(...tops) + cardWidth * CARD_HEIGHT;
  return {
    cardWidth: Math.floor(cardWidth),
    lowestEdge,
    compact: style === COMPACT,
    squeezedBelow: cardWidth * COMPACT_STRIP,
    tableHeight,
    spreads,
  };
}
