/** Saving files: the player's games, and whatever else a page offers. */

import { readAll } from "../api/request.js";
import { button, whileBusy } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { counted } from "../ui/format.js";
import { toast } from "../ui/notices.js";

/** @import { Identity } from "../api/players.js" */

/** @type {(content: Blob, name: string, signal: AbortSignal) => void} */
export function saveFile(content, name, signal) {
  const href = URL.createObjectURL(content);
  signal.addEventListener("abort", () => URL.revokeObjectURL(href));
  h("a", { href, download: name }).click();
}

/** @type {(me: Identity, signal: AbortSignal) => HTMLElement} */
export function downloadButton({ token }, signal) {
  async function download() {
    const records = await readAll(["records"], { token, signal });
    if (!records.length) return toast("There are no games to download yet.");
    const content = new Blob([JSON.stringify(records)], { type: "application/json" });
    saveFile(content, "rouge-forty-games.json", signal);
    return toast(`The file has ${counted(records.length, "game")}.`);
  }
  return button("Download your games", whileBusy(download));
}
