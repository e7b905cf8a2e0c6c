/** The chance of winning through a game, as a chart. */

import { h, svg } from "../ui/dom.js";
import { percent } from "../ui/format.js";

/** @import { Review } from "../api/types.js" */

/**
 * @param {Review} review
 * @param {number[]} marks The version at which to draw each mistake's number.
 */
export function chanceChart({ version, chances }, marks) {
  // Percentages let the plot stretch while its text and dots keep their size.
  const x = (/** @type {number} */ at) => (100 * at) / Math.max(1, version);
  const y = (/** @type {number} */ chance) => 100 * (1 - chance);
  const chanceAt = (/** @type {number} */ at) =>
    chances.filter((each) => each.version <= at).at(-1)?.chance ?? 0;

  // A chance holds until the next card turns up.
  const steps = chances.map((each) => `H${x(each.version)}V${y(each.chance)}`).join("");
  const outline = `M0 ${y(chanceAt(0))}${steps}H100`;
  const plot = svg(
    "svg",
    { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
    svg("path", { class: "grid", d: "M0 0H100M0 50H100M0 100H100" }),
    svg("path", { class: "area", d: `${outline}V100H0Z` }),
    svg("path", { class: "line", d: outline }),
  );
  const dots = marks.flatMap((at, index) => {
    const [across, down] = [`${x(at)}%`, `${y(chanceAt(at))}%`];
    return [
      svg("circle", { cx: across, cy: down, r: 10 }),
      svg("text", { x: across, y: down }, String(index + 1)),
    ];
  });
  const values = chances.map(({ chance }) => chance);
  const summary = `The chance of winning began at ${percent(chanceAt(0))}, was ${percent(Math.max(...values))} at best, and ended at ${percent(chanceAt(version))}.`;
  const labels = (/** @type {string} */ axis, /** @type {string[]} */ texts) =>
    h("div", { class: axis }, ...texts.map((text) => h("span", {}, text)));
  return h(
    "div",
    { class: "chart", role: "img", "aria-label": summary },
    labels("chances", ["100%", "50%", "0%"]),
    svg("svg", { class: "plot" }, plot, ...dots),
    labels("moves", ["Start", `Move ${version}`]),
  );
}
