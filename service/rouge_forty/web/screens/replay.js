/** A game's history under a slider. */

import { isMe } from "../api/client.js";
import { isCoached } from "../api/coaching.js";
import { getGame, getHistory } from "../api/games.js";
import { variantOf } from "../api/variants.js";
import { playerLink } from "../parts/page.js";
import { viewer } from "../parts/viewer.js";
import { Playback } from "../play/playback.js";
import { Board } from "../table/board.js";
import { tool } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { statusName } from "../ui/format.js";
import { amendAddress, goTo } from "../ui/links.js";

/** @import { Screen } from "../parts/page.js" */

/** @type {Screen} */
export async function replayScreen({ id = "", at, line }, signal) {
  const [game, opening, entries] = await Promise.all([
    getGame(id, { signal }),
    getGame(id, { signal }, 0),
    getHistory(id, { signal }),
  ]);
  const { variant, seed, status, player } = game;
  const playback = new Playback(new Board(variantOf(variant), opening.piles, signal), entries);
  const playing = status === "playing";
  // A finished game has nothing to solve, so its last position stands for the one before the end.
  const lastInPlay = playing ? entries.length : entries.length - 1;
  const solve = () => goTo("solution", { id, at: Math.min(playback.version, lastInPlay) });
  const tools = [
    playing && tool("spark", isMe(player) ? "Resume" : "Live", () => goTo("game", { id })),
    isCoached(game) && tool("bulb", "Solve", solve, "See the solver's line from this position"),
    isCoached(game) && tool("chart", "Review", () => goTo("review", { id })),
    seed !== null &&
      tool("cards", "Try it", () => goTo("deal", { variant, seed }), "Play this deal yourself"),
  ];

  // Links from when the solver's lines were stored as games are still about.
  const bySolver = line === "solver" && game.mode === "imported";
  const caption = bySolver
    ? "The solver's line"
    : h("span", {}, playerLink(player), ` · ${statusName(status)}`);
  const bookmark = (/** @type {number} */ step) => amendAddress("replay", { id, at: step, line });
  return viewer(playback, { caption, tools, start: at, bookmark });
}
