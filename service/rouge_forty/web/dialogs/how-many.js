/** Choosing how many cards go, where two piles leave that open. */

import { describeRun } from "../table/words.js";
import { button } from "../ui/controls.js";
import { closeDialog, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { capitalized, say } from "../words/say.js";

/** @import { LegalMove } from "../api/types.js" */

/**
 * @param {string[]} cards The source's.
 * @param {LegalMove[]} moves The largest first.
 * @param {(move: LegalMove) => unknown} play
 * @param {AbortSignal} signal Aborts when the table changes, which ends the question.
 */
export function askHowMany(cards, moves, play, signal) {
  const buttons = moves.map((move) =>
    button(capitalized(describeRun(cards.slice(-move.count))), () => (closeDialog(), play(move))),
  );
  const dialog = openDialog(say("howMany.title"), h("div", { class: "counts" }, ...buttons));
  signal.addEventListener("abort", () => dialog.close());
  dialog.addEventListener("keydown", ({ key, target }) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    if (step) buttons[buttons.findIndex((each) => each === target) + step]?.focus();
  });
  buttons[0].focus();
}
