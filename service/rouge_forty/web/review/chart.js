/** The chance of winning through a game, as a chart. */

import { h, svg } from "../ui/dom.js";
import { percent } from "../ui/format.js";

/**
 * Shades the chart from the losing move on, with its label on the side that has more room.
 * @type {(across: number, words: string) => SVGElement[]}
 */
function lossMark(across, words) {
  const x = `${across}%`;
  const label = across < 50 ? { dx: -2, "text-anchor": "start" } : { dx: 2, "text-anchor": "end" };
  return [
    svg("rect", { class: "lost", x, width: `${100 - across}%`, height: "100%" }),
    svg("line", { class: "loss", x1: x, x2: x, y2: "100%" }),
    svg("text", { class: "loss", x, y: -13, ...label }, words),
  ];
}

/**
 * @param {object} game All of it by the table's numbers for moves.
 * @param {{move: number, chance: number}[]} game.chances
 * @param {number} game.lastMove
 * @param {number[]} game.mistakes
 * @param {{move: number, words: string} | null} game.loss
 */
export function chanceChart({ chances, lastMove, mistakes, loss }) {
  // Percentages let the plot stretch while its text and dots keep their size.
  const x = (/** @type {number} */ at) => (100 * at) / Math.max(1, lastMove);
  const y = (/** @type {number} */ chance) => 100 * (1 - chance);
  const chanceAt = (/** @type {number} */ at) =>
    chances.filter((each) => each.move <= at).at(-1)?.chance ?? 0;

  // A chance holds until the next card turns up.
  const steps = chances.map((each) => `H${x(each.move)}V${y(each.chance)}`).join("");
  const outline = `M0 ${y(chanceAt(0))}${steps}H100`;
  const plot = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    svg("path", { class: "grid", d: "M0 0H100M0 50H100M0 100H100" }),
    svg("path", { class: "area", d: `${outline}V100H0Z` }),
    svg("path", { class: "line", d: outline }),
  );
  const dots = mistakes.flatMap((at, index) => {
    const [across, down] = [`${x(at)}%`, `${y(chanceAt(at - 1))}%`];
    return [
      svg("circle", { cx: across, cy: down, r: 10 }),
      svg("text", { x: across, y: down }, String(index + 1)),
    ];
  });
  const shading = loss ? lossMark(x(loss.move), loss.words) : [];
  const values = chances.map(({ chance }) => chance);
  const summary = `The chance of winning began at ${percent(chanceAt(0))}, was ${percent(Math.max(...values))} at best, and ended at ${percent(chanceAt(lastMove))}.${loss ? ` A mark says: ${loss.words}.` : ""}`;
  const labels = (/** @type {string} */ axis, /** @type {string[]} */ texts) =>
    h("div", { class: axis }, ...texts.map((text) => h("span", {}, text)));
  return h(
    "div",
    { class: "chart", role: "img", "aria-label": summary },
    labels("chances", ["100%", "50%", "0%"]),
    svg("svg", { class: "plot" }, plot, ...shading, ...dots),
    labels("moves", ["Start", `Move ${lastMove}`]),
  );
}
