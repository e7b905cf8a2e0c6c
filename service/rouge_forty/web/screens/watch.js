/** Someone's game, as they play it. */

import { followGame } from "../api/events.js";
import { getGame } from "../api/games.js";
import { Problem } from "../api/request.js";
import { variantOf } from "../api/variants.js";
import { openRules } from "../dialogs/rules.js";
import { playerLink } from "../parts/page.js";
import { liveTally, tabletop } from "../parts/tabletop.js";
import { Stopwatch } from "../play/stopwatch.js";
import { Board } from "../table/board.js";
import { celebrate } from "../table/flourishes.js";
import { describeEntry } from "../table/words.js";
import { linkButton, tool } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { statusName } from "../ui/format.js";
import { goTo, linkTo, redirectTo } from "../ui/links.js";
import { explain, narrate } from "../ui/notices.js";

/** @import { Screen } from "../parts/page.js" */

// A burst of moves is shown within about this time, or a bot would leave the watcher far behind.
const CATCH_UP_MS = 1500;
const LONGEST_STEP_MS = 250;

/** @type {Screen} */
export async function watchScreen({ id = "" }, signal) {
  let game = await getGame(id, { signal });
  if (game.status !== "playing") return redirectTo("replay", { id });
  const board = new Board(variantOf(game.variant), game.piles, signal);
  const stopwatch = await new Stopwatch(game).catchUp(game, { signal });
  const tally = liveTally(board, stopwatch, () => game);
  const offer = h("div", { class: "offer", role: "status" });
  const live = h("span", { class: "tag live", role: "status" }, "Live");

  /** @param {boolean} connected */
  function showConnection(connected) {
    live.textContent = connected ? "Live" : "Reconnecting…";
    live.classList.toggle("live", connected);
  }

  async function follow() {
    for await (const next of followGame(game, signal, showConnection)) {
      const latest = next.applied.at(-1);
      await board.playOut(
        next.applied,
        Math.min(LONGEST_STEP_MS, CATCH_UP_MS / next.applied.length),
        tally.update,
      );
      await stopwatch.catchUp(next, { signal });
      game = next;
      board.show(game.piles);
      tally.update();
      if (latest) narrate(describeEntry(board.variant, latest));
    }
    live.remove();
    fill(
      offer,
      h("span", {}, statusName(game.status)),
      linkButton("Watch the replay", linkTo("replay", { id }), "gold"),
    );
    if (game.status === "won") celebrate(board);
  }

  /** @param {unknown} error */
  function giveUp(error) {
    const isGone = error instanceof Problem && error.code === "not_found";
    live.remove();
    fill(
      offer,
      h("span", {}, isGone ? "This game has been deleted." : explain(error)),
      linkButton("Go to your own game", linkTo(""), "gold"),
    );
  }

  const tools = [
    tool("play", "Replay", () => goTo("replay", { id })),
    tool("book", "Rules", () => openRules(board.variant)),
  ];
  const screen = tabletop(board, {
    caption: h("span", {}, playerLink(game.player), live),
    tools,
    tally: tally.element,
    offer,
  });
  screen.addEventListener("shown", () => follow().catch(giveUp));
  return screen;
}
