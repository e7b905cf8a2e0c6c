/** Saying what has yet to reach the service: quietly, unless play has to wait for it. */

import { mayNeedLogin, noteDelay, noticeOf, SLOW_MS } from "../api/retrying.js";
import { Problem, Setback } from "../client/index.js";
import { h } from "../ui/dom.js";
import { explain, holdToast, toast } from "../ui/notices.js";
import { say } from "../words/say.js";

/** @import { Session } from "./session.js" */

// As long as the JavaScript client would wait for any other request.
const SHORT_PAUSE_MS = 60_000;

/**
 * Words the setbacks that may not soon pass by themselves. The `halt` tells of a refusal.
 * @param {Setback} setback
 */
function failureToTell(setback) {
  const { code, waitMs } = setback;
  if (mayNeedLogin(setback)) return say("failure.signInAgain");
  return waitMs > SHORT_PAUSE_MS ? explain(new Problem({ code, retryAfter: waitMs / 1000 })) : "";
}

/** @param {Session["live"]} live */
function countOfUnsent({ pending, isStored }) {
  const unsent = say("table.unsent", { count: pending });
  return isStored ? unsent : say("table.keepOpen", { unsent });
}

/** @param {Session} session */
export function unsentNote(session) {
  const { live, board } = session;
  const element = h("div", { class: "unsent", role: "status" });
  let [isSlow, timer, version] = [false, 0, -1];
  let told = "";

  function update() {
    const { pending, trouble, turning, confirmed } = live;
    if (!pending || confirmed.version !== version) {
      clearTimeout(timer);
      [isSlow, timer, version] = [false, 0, confirmed.version];
    }
    if (pending) timer ||= setTimeout(() => ((isSlow = true), update()), SLOW_MS);
    board.element.ariaBusy = String(pending > 0);
    element.textContent = pending && (trouble || isSlow) ? countOfUnsent(live) : "";
    const holdsUpPlay = Object.keys(turning).length > 0 && !board.signal.aborted;
    const setback = trouble instanceof Setback ? trouble : null;
    const slow = isSlow && !trouble ? say("waiting.slow") : "";
    noteDelay(session, holdsUpPlay ? (setback ? noticeOf(setback) : slow) : "");
    const failure = setback ? failureToTell(setback) : "";
    if (failure && failure !== told) toast(failure);
    told = failure;
  }
  session.addEventListener("sync", update);
  // The session has just told of the loss, and the player's next move would take that away.
  live.addEventListener("conflict", ({ detail }) => detail.dropped.length && holdToast());
  board.signal.addEventListener("abort", update);
  update();
  return element;
}
