/** The solver's line, from the opening or from any point of a game. */

import { createGame, getRecord, getSolution } from "../api/games.js";
import { actions, linkButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { linkTo, redirectTo } from "../ui/links.js";
import { page, panel } from "../parts/page.js";

/** @import { Screen } from "../parts/page.js" */

class NoWin extends Error {
  /** @param {string} verdict */
  constructor(verdict) {
    super(
      verdict === "unwinnable"
        ? "The solver has tried everything: there is no way to win."
        : "The solver found no way to win, though there may be one.",
    );
  }
}

/**
 * The address of the solver's win from a version. A solution is only moves, and it takes entries to
 * show them, so the line is imported as a game, which counts for nothing.
 * @param {string} id
 * @param {number} at
 * @param {AbortSignal} signal
 */
export async function solveFrom(id, at, signal) {
  const { verdict, moves } = await getSolution(id, at, { signal });
  if (verdict !== "winnable") throw new NoWin(verdict);
  const record = await getRecord(id, signal);
  const line = await createGame(
    { ...record, moves: [...record.moves.slice(0, at), ...moves] },
    signal,
  );
  return { id: line.id, at, line: "solver" };
}

/** @type {Screen} */
export async function solutionScreen({ id = "" }, signal) {
  try {
    return redirectTo("replay", await solveFrom(id, 0, signal));
  } catch (error) {
    if (!(error instanceof NoWin)) throw error;
    const ways = actions(
      linkButton("Play on", linkTo(""), "primary"),
      linkButton("Replay the game", linkTo("replay", { id })),
    );
    return page("A hard deal", panel(null, h("p", {}, error.message), ways));
  }
}
