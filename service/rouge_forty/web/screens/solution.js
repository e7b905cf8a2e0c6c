/** The solver's line, from the opening or from any point of a game. Nothing is stored. */

import { getSolution } from "../api/coaching.js";
import { getGame } from "../api/games.js";
import { variantOf } from "../api/variants.js";
import { page, panel } from "../parts/page.js";
import { viewer } from "../parts/viewer.js";
import { Playback } from "../play/playback.js";
import { Board } from "../table/board.js";
import { actions, linkButton, tool } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { amendAddress, goTo, linkTo } from "../ui/links.js";

/** @import { Solution } from "../api/types.js" */
/** @import { Screen } from "../parts/page.js" */

/** @type {(id: string, solution: Solution) => HTMLElement} */
function noWinPage(id, { verdict, version }) {
  const finding =
    verdict === "unwinnable"
      ? "The solver has tried everything: there is no way to win."
      : "The solver found no way to win, though there may be one.";
  const ways = actions(
    linkButton("Play on", linkTo(""), "primary"),
    linkButton("Replay the game", linkTo("replay", { id, at: version })),
  );
  const title = version ? `No win from move ${version}` : "A hard deal";
  return page(title, panel(null, h("p", {}, finding), ways));
}

/** @type {Screen} */
export async function solutionScreen({ id = "", at = "0", step }, signal) {
  const [game, solution] = await Promise.all([
    getGame(id, { signal }, at),
    getSolution(id, { at, entries: true }, { signal }),
  ]);
  if (solution.verdict !== "winnable") return noWinPage(id, solution);
  const board = new Board(variantOf(game.variant), game.piles, signal);
  return viewer(new Playback(board, solution.entries ?? []), {
    caption: solution.version ? `The solver's line from move ${at}` : "The solver's line",
    tools: [
      tool("undo", "Replay", () => goTo("replay", { id, at }), "Go to the game as it was played"),
      tool("chart", "Review", () => goTo("review", { id })),
    ],
    start: step,
    bookmark: (step) => amendAddress("solution", { id, at, step }),
  });
}
