/** The table's settings. */

import { changeSettings, settings } from "../table/settings.js";
import { note } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { checkbox } from "../ui/forms.js";

/** @import { Settings } from "../table/settings.js" */

/** @type {[name: keyof Settings, label: string, effect: string][]} */
const CHOICES = [
  [
    "autoPlay",
    "Auto-play safe cards",
    "A card goes up by itself once no other can need it. The two-deck games have no such cards.",
  ],
  [
    "oneTap",
    "One tap to move",
    "A card with several places to go takes the likeliest, without asking.",
  ],
  ["stockOnRight", "Stock on the right", "Under your right thumb."],
  ["hollowSuits", "Suits told apart without color", "Hearts and diamonds are drawn hollow."],
];

export function openSettings() {
  const rows = CHOICES.map(([name, label, effect]) => {
    const box = h("input", { type: "checkbox", name, checked: settings()[name] });
    box.addEventListener("change", () => changeSettings({ [name]: box.checked }));
    return h("div", {}, checkbox(label, box), note(effect));
  });
  openDialog("Settings", ...rows, note("These are kept on this device."));
}
