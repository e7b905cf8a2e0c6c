/** The table's settings. */

import { changeSettings, settings } from "../table/settings.js";
import { note } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { checkbox } from "../ui/forms.js";
import { say } from "../words/say.js";

/** @import { Settings } from "../table/settings.js" */

/** @type {(keyof Settings)[]} */
const CHOICES = ["autoPlay", "oneTap", "stockOnRight", "hollowSuits"];

export function openSettings() {
  const rows = CHOICES.map((name) => {
    const box = h("input", { type: "checkbox", name, checked: settings()[name] });
    box.addEventListener("change", () => changeSettings({ [name]: box.checked }));
    return h("div", {}, checkbox(say(`settings.${name}`), box), note(say(`settings.${name}.note`)));
  });
  openDialog(say("tool.settings"), ...rows, note(say("settings.kept")));
}
