/** A line of moves on the table, under a slider: a game's history, or the solver's win. */

import { listenForShortcuts } from "../play/keyboard.js";
import { moveCounts } from "../review/line.js";
import { describeEntry } from "../table/words.js";
import { figures, iconButton } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { select } from "../ui/forms.js";
import { icon } from "../ui/icons.js";
import { narrate } from "../ui/notices.js";
import { scoreText, tabletop } from "./tabletop.js";

/** @import { Playback } from "../play/playback.js" */
/** @import { Child } from "../ui/dom.js" */

// Browsers limit how often an address may be rewritten.
const BOOKMARK_MS = 400;

/** @type {(playback: Playback, counts: number[]) => HTMLElement} */
function transport(playback, counts) {
  const slider = h("input", { type: "range", max: playback.entries.length, "aria-label": "Move" });
  slider.addEventListener("input", () => playback.seek(slider.valueAsNumber));
  const speed = select("speed", { 1: "1×", 2: "2×", 5: "5×" });
  speed.ariaLabel = "Speed";
  speed.addEventListener("change", () => (playback.speed = Number(speed.value)));
  const toggle = iconButton("play", "Play", () => playback.toggle());
  playback.addEventListener("change", () => {
    slider.valueAsNumber = playback.version;
    slider.ariaValueText = String(counts[playback.version]);
    const label = playback.running ? "Pause" : "Play";
    // Redrawing the icon under a pressed pointer would lose the click.
    if (toggle.title !== label) fill(toggle, icon(playback.running ? "pause" : "play"));
    toggle.ariaLabel = toggle.title = label;
  });
  const back = iconButton("back", "Previous move", () => playback.seek(playback.version - 1));
  const forward = iconButton("forward", "Next move", () => playback.seek(playback.version + 1));
  return h("div", { class: "transport" }, back, toggle, forward, slider, speed);
}

/**
 * @param {Playback} playback
 * @param {object} parts
 * @param {Child} parts.caption
 * @param {Child[]} parts.tools
 * @param {string | undefined} parts.start The step to open at, as the address has it.
 * @param {(step: number) => void} parts.bookmark Puts the step in the address.
 */
export function viewer(playback, { caption, tools, start, bookmark }) {
  const { board, entries } = playback;
  const counts = moveCounts(entries);
  const controls = transport(playback, counts);
  const tally = h("div", { class: "tally" });
  playback.addEventListener("change", () => {
    const { version, running } = playback;
    fill(
      tally,
      figures({ Score: scoreText(board), Move: `${counts[version]}/${counts[entries.length]}` }),
    );
    if (!running)
      narrate(version ? describeEntry(board.variant, entries[version - 1]) : "The first position.");
  });
  playback.seek(Math.trunc(Number(start)) || 0);

  let timer = 0;
  function keepStep() {
    timer = 0;
    if (!board.signal.aborted) bookmark(playback.version);
  }
  playback.addEventListener("change", () => (timer ||= setTimeout(keepStep, BOOKMARK_MS)));
  listenForShortcuts(
    {
      k: () => playback.toggle(),
      j: () => playback.seek(playback.version - 1),
      l: () => playback.seek(playback.version + 1),
    },
    board.signal,
  );
  return tabletop(board, { caption, tools: [controls, ...tools], tally });
}
