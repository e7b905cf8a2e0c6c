/** Saying what has yet to reach the service: quietly, unless play has to wait for it. */

import { forThePlayer, noteDelay, noticeOf, SLOW_MS } from "../api/retrying.js";
import { Problem, Setback } from "../client/index.js";
import { h } from "../ui/dom.js";
import { toastFailure } from "../ui/notices.js";
import { say } from "../words/say.js";

/** @import { Session } from "./session.js" */

// As long as the JavaScript client would wait for any other request.
const SHORT_PAUSE_MS = 60_000;

/**
 * Picks the troubles that will not soon pass by themselves. A banner tells of a refused token.
 * @param {Setback | Problem} trouble
 */
function failureToTell(trouble) {
  if (trouble instanceof Problem)
    return trouble.code !== "unauthenticated" && forThePlayer(trouble);
  const { code, waitMs } = trouble;
  return waitMs > SHORT_PAUSE_MS && new Problem({ code, retryAfter: waitMs / 1000 });
}

/** @param {Session} session */
export function unsentNote(session) {
  const { live, board } = session;
  const element = h("div", { class: "unsent", role: "status" });
  let [isSlow, timer, version] = [false, 0, -1];
  /** @type {unknown} */
  let told = null;

  function update() {
    const { pending, trouble, turning, confirmed } = live;
    if (!pending || confirmed.version !== version) {
      clearTimeout(timer);
      [isSlow, timer, version] = [false, 0, confirmed.version];
    }
    if (pending) timer ||= setTimeout(() => ((isSlow = true), update()), SLOW_MS);
    board.element.ariaBusy = String(pending > 0);
    element.textContent =
      pending && (trouble || isSlow) ? say("table.unsent", { count: pending }) : "";
    const holdsUpPlay = Object.keys(turning).length > 0 && !board.signal.aborted;
    const notice =
      trouble instanceof Setback ? noticeOf(trouble) : isSlow ? say("waiting.slow") : "";
    noteDelay(session, holdsUpPlay ? notice : "");
    const failure = trouble && trouble !== told && failureToTell(trouble);
    if (failure) toastFailure(failure);
    told = trouble;
  }
  session.addEventListener("sync", update);
  board.signal.addEventListener("abort", update);
  update();
  return element;
}
