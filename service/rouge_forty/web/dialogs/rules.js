/** A variant's rules in the service's words, and how to work the table. */

import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";

/** @import { Variant } from "../api/types.js" */

const KEYS = {
  Arrows: "Go from pile to pile",
  D: "Deal",
  Enter: "Pick up, or put down",
  "U, R": "Undo, redo",
  "Enter twice": "Play the likeliest move",
  H: "Hint",
  Esc: "Put the cards back",
  F: "Finish, if offered",
  "J K L": "Replay: back, play, forward",
  N: "New game",
};

/** @param {Variant} variant */
export function openRules({ name, rules }) {
  const keys = Object.entries(KEYS).flatMap(([key, effect]) => [
    h("dt", {}, h("kbd", {}, key)),
    h("dd", {}, effect),
  ]);
  const dialog = openDialog(
    `How to play ${name}`,
    ...rules.split("\n\n").map((paragraph) => h("p", {}, paragraph)),
    h("h3", {}, "Moving cards"),
    h(
      "p",
      {},
      "Drag a card, or tap it. If it has more than one place to go, those light up: tap one, or tap the card again for the likeliest. Tap the stock to deal.",
    ),
    h("dl", { class: "keys" }, ...keys),
  );
  dialog.classList.add("wide");
}
