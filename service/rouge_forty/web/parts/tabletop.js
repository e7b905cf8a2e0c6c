/** What playing, watching and replaying share: the board, and the bar below it. */

import { scoreOf } from "../client/index.js";
import { walkPilesWithArrows } from "../play/keyboard.js";
import { variantName } from "../table/words.js";
import { figures } from "../ui/controls.js";
import { byId, fill, h } from "../ui/dom.js";
import { duration } from "../ui/format.js";
import { nameWindow } from "./page.js";
import { say } from "../words/say.js";

/** @import { Game } from "../api/types.js" */
/** @import { Stopwatch } from "../play/stopwatch.js" */
/** @import { Board } from "../table/board.js" */
/** @import { Child } from "../ui/dom.js" */

/**
 * Tells the style of the notices how much of the window lies below and beside the board.
 * @param {Board} board
 */
function keepNoticesOn({ element, signal }) {
  const { style } = byId("notices");
  const observer = new ResizeObserver(() => {
    const { bottom, right } = element.getBoundingClientRect();
    style.setProperty("--below-board", `${innerHeight - bottom}px`);
    style.setProperty("--beside-board", `${innerWidth - right}px`);
  });
  observer.observe(element);
  signal.addEventListener("abort", () => {
    observer.disconnect();
    style.cssText = "";
  });
}

/**
 * @param {Board} board
 * @param {{caption: Child, tools: Child[], tally: HTMLElement, offer?: Child, finishButton?: Child, notice?: Child, unsent?: Child}} parts
 */
export function tabletop(board, { caption, tools, tally, offer, finishButton, notice, unsent }) {
  nameWindow(variantName(board.variant));
  walkPilesWithArrows(board);
  keepNoticesOn(board);
  const title = h(
    "div",
    { class: "caption" },
    h("h1", {}, variantName(board.variant)),
    h("p", {}, caption),
    unsent,
  );
  const bar = h(
    "div",
    { class: "bar" },
    title,
    finishButton,
    h("div", { class: "tools" }, ...tools),
    tally,
  );
  return h(
    "div",
    { class: "tabletop", onshown: () => board.fit() },
    board.element,
    offer,
    notice,
    bar,
  );
}

/** @param {Board} board */
export const scoreText = (board) => `${scoreOf(board.piles)}/${board.variant.winning_score}`;

/**
 * Score, moves and a running clock. `update` brings it up to date between ticks.
 * @param {Board} board
 * @param {Stopwatch} stopwatch
 * @param {() => Game} currentGame
 * @param {(game: Game) => void} [onUpdate] For whatever else keeps time with it.
 */
export function liveTally(board, stopwatch, currentGame, onUpdate) {
  const element = h("div", { class: "tally" });
  function update() {
    const game = currentGame();
    fill(
      element,
      figures({
        [say("figure.score")]: scoreText(board),
        [say("figure.moves")]: game.move_count,
        [say("figure.time")]: duration(stopwatch.read(game)),
      }),
    );
    onUpdate?.(game);
  }
  const ticking = setInterval(update, 1000);
  board.signal.addEventListener("abort", () => clearInterval(ticking));
  update();
  return { element, update };
}
