/** The solver's line, from the opening or from any point of a game. Nothing is stored. */

import { isMe } from "../api/client.js";
import { getSolution } from "../api/coaching.js";
import { forkGame, getGame } from "../api/games.js";
import { variantOf } from "../api/variants.js";
import { page, panel } from "../parts/page.js";
import { viewer } from "../parts/viewer.js";
import { Playback } from "../play/playback.js";
import { Board } from "../table/board.js";
import { actions, button, linkButton, tool, whileBusy } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { amendAddress, goTo, linkTo } from "../ui/links.js";
import { toastOnArrival } from "../ui/notices.js";

/** @import { Game, Solution } from "../api/types.js" */
/** @import { Screen } from "../parts/page.js" */

/**
 * Leads back to the visitor's own game if it is in play, and otherwise to practice from a version.
 * @type {(id: string, version: number, signal: AbortSignal) => Promise<HTMLElement>}
 */
async function playOn(id, version, signal) {
  const now = await getGame(id, { signal });
  const isInPlay = now.status === "playing";
  if (isInPlay && isMe(now.player)) return linkButton("Play on", linkTo("game", { id }), "primary");
  async function practice() {
    // An ending is an entry too, and there is no playing on after it.
    const game = await forkGame(id, Math.min(version, now.version - (isInPlay ? 0 : 1)), signal);
    toastOnArrival("This is a practice game, which counts nowhere.");
    goTo("game", { id: game.id });
  }
  return button("Play on", whileBusy(practice), "primary");
}

/** @type {(game: Game, solution: Solution, signal: AbortSignal) => Promise<HTMLElement>} */
async function noWinPage({ id, move_count }, { verdict, version }, signal) {
  const finding =
    verdict === "unwinnable"
      ? "The solver has tried everything: there is no way to win."
      : "The solver found no way to win, though there may be one.";
  const ways = actions(
    await playOn(id, version, signal),
    linkButton("Replay the game", linkTo("replay", { id, at: version })),
  );
  const title = move_count ? `No win from move ${move_count}` : "A hard deal";
  return page(title, panel(null, h("p", {}, finding), ways));
}

/** @type {Screen} */
export async function solutionScreen({ id = "", at = "0", step }, signal) {
  const [game, solution] = await Promise.all([
    getGame(id, { signal }, at),
    getSolution(id, { at, entries: true }, { signal }),
  ]);
  if (solution.verdict !== "winnable") return noWinPage(game, solution, signal);
  const board = new Board(variantOf(game.variant), game.piles, signal);
  return viewer(new Playback(board, solution.entries ?? []), {
    caption: game.move_count
      ? `The solver's line from move ${game.move_count}`
      : "The solver's line",
    tools: [
      tool("undo", "Replay", () => goTo("replay", { id, at }), "Go to the game as it was played"),
      tool("chart", "Review", () => goTo("review", { id })),
    ],
    start: step,
    bookmark: (step) => amendAddress("solution", { id, at, step }),
  });
}
