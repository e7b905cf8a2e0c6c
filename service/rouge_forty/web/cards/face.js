/** A card's face: drawn in full, compact for small cards, and along the edge for a sideways fan. */

import { isRed } from "../client/index.js";
import { svg } from "../ui/dom.js";
import { COURTS } from "./courts.js";
import { PIPS, RANKS, SUITS } from "./shapes.js";

/** @type {(suit: string, x: number, y: number, size: number) => SVGElement} */
const pip = (suit, x, y, size) =>
  svg("path", {
    class: "pip",
    d: SUITS[suit],
    transform: `translate(${x} ${y}) scale(${size / 100})`,
  });

/** @type {(rank: string, x: number, y: number, height: number) => SVGElement} */
const numeral = (rank, x, y, height) =>
  svg("path", {
    class: "numeral",
    d: RANKS[rank],
    transform: `translate(${x} ${y}) scale(${height / 20})`,
  });

/** @param {string} card */
function picture([rank, suit]) {
  if (rank in COURTS) return COURTS[rank].map(([paint, d]) => svg("path", { class: paint, d }));
  if (!(rank in PIPS)) return [pip(suit, 50, 80, 58)];
  const rows = PIPS[rank].split(" ");
  const [top, bottom, size] =
    rows.length > 5 ? [45, 119, 21] : rows.length > 2 ? [49, 115, 24] : [56, 108, 27];
  return rows.flatMap((row, down) => {
    const y = top + ((bottom - top) * down) / (rows.length - 1);
    return [...row].flatMap((mark, across) =>
      mark === "x" ? pip(suit, 27 + 23 * across, y, size) : [],
    );
  });
}

/** @param {string} card */
export function drawFace(card) {
  const [rank, suit] = card;
  const small =
    rank in COURTS
      ? svg("g", { transform: "translate(9 26) scale(.82)" }, ...picture(card))
      : pip(suit, 50, 93, 66);
  return svg(
    "svg",
    { class: `face ${isRed(card) ? "red" : "black"}`, viewBox: "0 0 100 140" },
    svg("g", { class: "full" }, numeral(rank, 9, 6.5, 17), pip(suit, 84, 15, 20), ...picture(card)),
    svg("g", { class: "compact" }, numeral(rank, 10, 9, 31), pip(suit, 75, 24, 37), small),
    svg("g", { class: "edge" }, numeral(rank, 9, 8, 24), pip(suit, 21, 54, 29)),
  );
}

/**
 * The faint rank in an empty place.
 * @param {string} rank
 */
export const drawBase = (rank) =>
  svg("svg", { class: "base", viewBox: "0 0 100 140" }, numeral(rank, 36, 51, 38));
