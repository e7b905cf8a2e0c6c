/** A game's history under a slider. */

import { getGame, getHistory, isSecret } from "../api/games.js";
import { hasSolver, variantOf } from "../api/variants.js";
import { listenForShortcuts } from "../play/keyboard.js";
import { Playback } from "../play/playback.js";
import { Board } from "../table/board.js";
import { describeEntry } from "../table/words.js";
import { figures, iconButton, select, tool, whileBusy } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { statusName } from "../ui/format.js";
import { icon } from "../ui/icons.js";
import { goTo } from "../ui/links.js";
import { narrate } from "../ui/notices.js";
import { playerLink } from "../parts/page.js";
import { solveFrom } from "./solution.js";
import { scoreText, tabletop } from "../parts/tabletop.js";

/** @import { Screen } from "../parts/page.js" */

/** @param {Playback} playback */
function transport(playback) {
  const slider = h("input", { type: "range", max: playback.entries.length, "aria-label": "Move" });
  slider.addEventListener("input", () => playback.seek(slider.valueAsNumber));
  const speed = select("speed", { 1: "1×", 2: "2×", 5: "5×" });
  speed.ariaLabel = "Speed";
  speed.addEventListener("change", () => (playback.speed = Number(speed.value)));
  const toggle = iconButton("play", "Play", () => playback.toggle());
  playback.addEventListener("change", () => {
    slider.valueAsNumber = playback.version;
    const label = playback.running ? "Pause" : "Play";
    // Redrawing the icon under a pressed pointer would lose the click.
    if (toggle.title !== label) fill(toggle, icon(playback.running ? "pause" : "play"));
    toggle.ariaLabel = toggle.title = label;
  });
  const back = iconButton("back", "Previous move", () => playback.seek(playback.version - 1));
  const forward = iconButton("forward", "Next move", () => playback.seek(playback.version + 1));
  return h("div", { class: "transport" }, back, toggle, forward, slider, speed);
}

/** @type {Screen} */
export async function replayScreen({ id = "", at, line }, signal) {
  const [game, opening, entries] = await Promise.all([
    getGame(id, signal),
    getGame(id, signal, 0),
    getHistory(id, signal),
  ]);
  const board = new Board(variantOf(game.variant), opening.piles, signal);
  const playback = new Playback(board, entries);
  const tally = h("div", { class: "tally" });
  // A finished game has nothing to solve, so its last position stands for the one before the end.
  const lastInPlay = game.status === "playing" ? entries.length : entries.length - 1;
  const solve = tool(
    "bulb",
    "Solve",
    whileBusy(async () => {
      playback.stop();
      goTo("replay", await solveFrom(id, Math.min(playback.version, lastInPlay), signal));
    }),
  );
  solve.title = "See the solver's line from this position";
  solve.disabled = isSecret(game);
  solve.hidden = !hasSolver(game.variant);
  const retry = tool("cards", "Try it", () =>
    goTo("deal", { variant: game.variant, seed: game.seed }),
  );
  retry.title = "Play this deal yourself";
  retry.disabled = game.seed === null;

  const tools = [transport(playback), solve, retry];
  playback.addEventListener("change", () => {
    const { version, running } = playback;
    fill(tally, figures({ Score: scoreText(board), Move: `${version}/${entries.length}` }));
    if (!running)
      narrate(
        version ? describeEntry(board.variant, entries[version - 1]) : "The opening position.",
      );
  });
  listenForShortcuts(
    {
      k: () => playback.toggle(),
      j: () => playback.seek(playback.version - 1),
      l: () => playback.seek(playback.version + 1),
    },
    signal,
  );

  const bySolver = line === "solver" && game.mode === "imported";
  const caption = bySolver
    ? "The solver's line"
    : h("span", {}, playerLink(game.player), ` · ${statusName(game.status)}`);
  playback.seek(Math.trunc(Number(at)) || 0);
  return tabletop(board, { caption, tools, tally });
}
