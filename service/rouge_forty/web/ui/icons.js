/** Line icons on a grid of 24. */

import { svg } from "./dom.js";

const PATHS = {
  cards:
    "M10 4h8a2 2 0 0 1 2 2v11a2 2 0 0 1-2 2h-8a2 2 0 0 1-2-2V6a2 2 0 0 1 2-2ZM5 7 3.5 7.5a1.5 1.5 0 0 0-1 1.8L5 19M14 8.5l2.2 3-2.2 3-2.2-3Z",
  calendar: "M4 6h16v14H4ZM4 10.5h16M8 3.5V7M16 3.5V7M8 14.5h2",
  trophy:
    "M7 4h10v6a5 5 0 0 1-10 0ZM7 6H3.5c0 3.5 1.5 5 3.8 5.5M17 6h3.5c0 3.5-1.5 5-3.8 5.5M12 15v5M8 20h8",
  podium: "M9 20V5h6v15M3 20v-9h6M15 14h6v6H3",
  person: "M12 12a4 4 0 1 0 0-8 4 4 0 0 0 0 8ZM4.5 20.5c1-7 14-7 15 0",
  plus: "M12 5v14M5 12h14",
  undo: "M9 5 4 10l5 5M4 10h11a5 5 0 0 1 0 10h-4",
  redo: "m15 5 5 5-5 5M20 10H9a5 5 0 0 0 0 10h4",
  sliders: "M4 7h9M17 7h3M15 4.5v5M4 17h3M11 17h9M9 14.5v5",
  bulb: "M9.5 17c0-3-3.5-3.5-3.5-8a6 6 0 0 1 12 0c0 4.5-3.5 5-3.5 8ZM10 20.5h4",
  link: "m9.5 14.5 5-5M11 7l2-2a4.2 4.2 0 0 1 6 6l-2 2M13 17l-2 2a4.2 4.2 0 0 1-6-6l2-2",
  book: "M12 6.5C10 4.5 6 4.5 3 5v13.5c3-.5 7-.5 9 1.5 2-2 6-2 9-1.5V5c-3-.5-7-.5-9 1.5ZM12 6.5V20",
  flag: "M5 21V4M5 5c5-3 9 3 14 0v9c-5 3-9-3-14 0",
  spark: "M12 3c1 6 3 8 9 9-6 1-8 3-9 9-1-6-3-8-9-9 6-1 8-3 9-9Z",
  chart: "M4 4v16h16M7.5 9l4 5 3.5-3.5 4.5 5",
  again: "M19.5 12a7.5 7.5 0 1 1-3-6M17 2v4.5h-4.5",
  play: "M7 4.5v15l12-7.5Z",
  pause: "M8 5v14M16 5v14",
  back: "m15 5-7 7 7 7",
  forward: "m9 5 7 7-7 7",
  check: "m5 12.5 4.5 4.5L19 7",
  close: "m6 6 12 12M18 6 6 18",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}
