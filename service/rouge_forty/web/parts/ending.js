/** What the table shows once its game has ended, or cannot go on. The result waits for the service's word. */

import { client } from "../api/client.js";
import { isLeaving } from "../dialogs/leaving.js";
import { openResult } from "../dialogs/result.js";
import { isEmbedded } from "../embed/place.js";
import { setResultDue } from "../play/unfinished.js";
import { celebrate } from "../table/flourishes.js";
import { button } from "../ui/controls.js";
import { byId, fill, h } from "../ui/dom.js";
import { statusName } from "../ui/format.js";
import { redirectTo } from "../ui/links.js";
import { toast } from "../ui/notices.js";
import { say } from "../words/say.js";

/** @import { Session } from "../play/session.js" */
/** @import { Stopwatch } from "../play/stopwatch.js" */

/**
 * @param {Session} session
 * @param {Stopwatch} stopwatch
 */
export function endingOffer(session, stopwatch) {
  const { live, board, halt } = session;
  const element = h("div", { class: "offer", role: "status" });
  let [shownStatus, shownState] = ["playing", ""];

  async function showResult() {
    await stopwatch.caughtUp;
    if (board.signal.aborted) return;
    // Opening a dialog takes the toast away, which may say why the game ended.
    const told = byId("toast").textContent;
    openResult(live, stopwatch.read(live.confirmed), board.signal);
    if (told) toast(told);
    // Firefox asks the player, who by now has something to lose. Not every browser can be asked.
    if (!isEmbedded) navigator.storage?.persist?.().catch(() => {});
  }

  /** @param {Session["game"]["status"]} status */
  function markEnding(status) {
    if (status === "won") celebrate(board);
    // The service has refused the winning move.
    if (shownStatus === "won")
      for (const dance of board.element.getAnimations({ subtree: true })) dance.cancel();
    shownStatus = status;
  }

  function showHalt() {
    const goOn = () => redirectTo(isEmbedded ? "next" : "");
    const canGoOn = halt.cause !== "forbidden" && !client.awaitsToken;
    fill(
      element,
      h("span", {}, halt.words),
      canGoOn && button(say("result.continue"), goOn, "gold"),
    );
  }

  function update() {
    const { status } = session.game;
    const isUnsent = status !== "playing" && live.pending > 0;
    if (isUnsent) setResultDue(live.id, true);
    const isOpen = status === "playing" || isUnsent;
    const state = isOpen ? `${status} ${halt.words} ${isUnsent && Boolean(live.trouble)}` : status;
    if (session.isAnimating || state === shownState) return;
    shownState = state;
    if (status !== shownStatus) markEnding(status);
    if (!isUnsent) setResultDue(live.id, false);
    if (isOpen && halt.cause) return showHalt();
    if (status === "playing" || (isUnsent && !live.trouble)) return fill(element);
    const promise = say(status === "won" ? "result.winUnsent" : "result.resignationUnsent");
    if (isUnsent) return fill(element, h("span", {}, promise));
    fill(element, h("span", {}, statusName(status)), button(say("result.see"), showResult, "gold"));
    // A game that is given up or restarted is on its way to another. And a dialog takes the focus.
    if (!isLeaving(live) && (!isEmbedded || session.lastStep)) showResult();
  }
  session.addEventListener("change", update);
  session.addEventListener("sync", update);
  return { element, update };
}
