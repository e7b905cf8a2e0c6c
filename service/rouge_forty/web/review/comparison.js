/** A move beside a better one, each on the table as it stood, and a way to try the better one. */

import { createPractice } from "../api/games.js";
import { request } from "../api/request.js";
import { Board } from "../table/board.js";
import { button, whileBusy } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { goTo } from "../ui/links.js";
import { toastOnArrival } from "../ui/notices.js";
import { inWords } from "./partings.js";

/** @import { Variant } from "../api/types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Move } from "./line.js" */
/** @import { Parting } from "./partings.js" */

/**
 * Makes a practice game in which Hint follows a line.
 * @type {(label: string, id: string, way: Pick<Parting, "version" | "approach" | "line">, signal: AbortSignal) => HTMLElement}
 */
export function practiceButton(label, id, { version, approach, line }, signal) {
  async function practice() {
    const record = await request("GET", ["games", id, "record"], { signal });
    const moves = [...record.moves.slice(0, version), ...approach];
    const game = await createPractice({ ...record, moves }, signal);
    toastOnArrival("This is a practice game, which counts nowhere. Hint leads the way.");
    goTo("game", { id: game.id, from: game.version, line: line.join(",") });
  }
  return button(label, whileBusy(practice), "primary");
}

/**
 * @param {Variant} variant
 * @param {{title: string, move: Move, more?: Child}} shown
 * @param {AbortSignal} signal
 */
function diagram(variant, { title, move, more }, signal) {
  const { before, source, target, count } = move;
  const board = new Board(variant, before, signal);
  board.highlight(target ? { pile: source, count } : null, [target ?? source]);
  return h(
    "div",
    {},
    h("p", {}, h("strong", {}, title)),
    h("p", {}, `${inWords(move)}.`, more),
    // The words above it say all that it shows.
    h("div", { class: "diagram", inert: true }, board.element),
  );
}

/**
 * @param {Variant} variant
 * @param {Parameters<typeof diagram>[1]} played
 * @param {Parameters<typeof diagram>[1]} better
 * @param {AbortSignal} signal
 */
export function comparison(variant, played, better, signal) {
  const asPlayed = diagram(variant, played, signal);
  asPlayed.classList.add("as-played");
  return h("div", { class: "pair comparison" }, asPlayed, diagram(variant, better, signal));
}
