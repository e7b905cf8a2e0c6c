/** What the table shows once its game has ended. The result waits for the service's word. */

import { isLeaving } from "../dialogs/leaving.js";
import { openResult } from "../dialogs/result.js";
import { isEmbedded } from "../embed/place.js";
import { celebrate } from "../table/flourishes.js";
import { button } from "../ui/controls.js";
import { byId, fill, h } from "../ui/dom.js";
import { statusName } from "../ui/format.js";
import { toast } from "../ui/notices.js";
import { say } from "../words/say.js";

/** @import { Session } from "../play/session.js" */
/** @import { Stopwatch } from "../play/stopwatch.js" */

/**
 * @param {Session} session
 * @param {Stopwatch} stopwatch
 */
export function endingOffer(session, stopwatch) {
  const { live, board } = session;
  const element = h("div", { class: "offer", role: "status" });
  let shown = "playing";

  async function showResult() {
    await stopwatch.caughtUp;
    if (board.signal.aborted) return;
    // Opening a dialog takes the toast away, which may say why the game ended.
    const told = byId("toast").textContent;
    openResult(live, stopwatch.read(live.confirmed), board.signal);
    if (told) toast(told);
  }

  function update() {
    const { status } = session.game;
    const isUnsent = status !== "playing" && live.pending > 0;
    const state = isUnsent ? `${status} ${live.trouble?.code}` : status;
    if (session.isAnimating || state === shown) return;
    if (status === "won" && !shown.startsWith("won")) celebrate(board);
    shown = state;
    if (status === "playing" || (isUnsent && !live.trouble)) return fill(element);
    const promise = say(status === "won" ? "result.winUnsent" : "result.resignationUnsent");
    if (isUnsent && live.trouble?.code === "unauthenticated" && !isEmbedded)
      return fill(element, h("span", {}, say("result.signedOut")));
    if (isUnsent) return fill(element, h("span", {}, promise));
    fill(element, h("span", {}, statusName(status)), button(say("result.see"), showResult, "gold"));
    // A game that is given up or restarted is on its way to another. And a dialog takes the focus.
    if (!isLeaving(live) && (!isEmbedded || session.lastStep)) showResult();
  }
  session.addEventListener("change", update);
  session.addEventListener("sync", update);
  return { element, update };
}
