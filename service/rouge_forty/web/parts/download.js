/** Saving the player's games as a file. */

import { listMyRecords } from "../api/games.js";
import { button, whileBusy } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { counted } from "../ui/format.js";
import { toast } from "../ui/notices.js";

/** @param {AbortSignal} signal */
export function downloadButton(signal) {
  async function download() {
    const records = await listMyRecords(signal);
    if (!records.length) return toast("There are no games to download yet.");
    const href = URL.createObjectURL(
      new Blob([JSON.stringify(records)], { type: "application/json" }),
    );
    signal.addEventListener("abort", () => URL.revokeObjectURL(href));
    h("a", { href, download: "rouge-forty-games.json" }).click();
    return toast(`The file has ${counted(records.length, "game")}.`);
  }
  return button("Download your games", whileBusy(download));
}
