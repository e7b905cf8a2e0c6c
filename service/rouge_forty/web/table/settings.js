/** How this device's player likes the table. */

import { recall, remember, watchMemory } from "../api/memory.js";

/** @import { Variant } from "../api/types.js" */

const DEFAULTS = { autoPlay: false, oneTap: false, stockOnRight: false, hollowSuits: false };

/** @typedef {typeof DEFAULTS} Settings */

/** Dispatches `change`. */
export const settingsChanges = new EventTarget();
watchMemory("settings", () => settingsChanges.dispatchEvent(new Event("change")));

/** @returns {Settings} */
export const settings = () => ({ ...DEFAULTS, ...recall("settings") });

/** @param {Partial<Settings>} change */
export const changeSettings = (change) => remember("settings", { ...settings(), ...change });

/**
 * Gives a variant with its stock and waste at the right of their row, and the rest moved left.
 * @type {(variant: Variant) => Variant}
 */
export function withStockOnRight(variant) {
  const stock = variant.piles.find(({ kind }) => kind === "stock");
  if (!stock) return variant;
  const lastColumn = Math.max(...variant.piles.map(({ column }) => column));
  const row = variant.piles.filter((place) => place.row === stock.row);
  const others = row.filter(({ kind }) => kind !== "stock" && kind !== "waste");
  const shift = Math.min(...others.map(({ column }) => column));
  const piles = variant.piles.map((place) => {
    if (!row.includes(place)) return place;
    if (others.includes(place)) return { ...place, column: place.column - shift };
    // A fan spreads to the right, so it needs a free column before the stock.
    const fanRoom = place.fan === "right" && place.fan_limit !== 1 ? 1 : 0;
    return { ...place, column: lastColumn - place.column - fanRoom };
  });
  return { ...variant, piles };
}
