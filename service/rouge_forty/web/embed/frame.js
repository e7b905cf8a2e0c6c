/** Starts an embedded table. It takes the focus only where it has that already. */

import { meetHost, tellHost } from "./host.js";
import { Problem } from "../api/request.js";
import { watchDelays } from "../api/retrying.js";
import { sendUnsentMoves } from "../api/unsent.js";
import { button } from "../ui/controls.js";
import { closeDialog } from "../ui/dialog.js";
import { byId, h } from "../ui/dom.js";
import { currentAddress } from "../ui/links.js";
import { explain, toast, toastArrival } from "../ui/notices.js";
import { invitation, seat, showGame } from "./seating.js";
import { say } from "../words/say.js";

/** @import { Game } from "../api/types.js" */
/** @import { Start } from "./host.js" */

const main = byId("screen");
let shown = new AbortController();

/**
 * @param {HTMLElement} content
 * @param {boolean} [takesFocus]
 */
function present(content, takesFocus) {
  /** @type {Game | null} */
  let before = null;
  content.addEventListener("confirmed", (event) => {
    const game = /** @type {CustomEvent<Game>} */ (event).detail;
    tellHost("change", { game });
    if (before?.status === "playing" && game.status !== "playing") tellHost("end", { game });
    before = game;
  });
  main.inert = false;
  main.ariaLabel = say("table.title");
  main.replaceChildren(content);
  if (takesFocus) main.focus();
  content.dispatchEvent(new Event("shown"));
  toastArrival();
  tellHost("opened");
}

/** @param {unknown} error */
function failure(error) {
  // The request came from the attributes, whose author needs to know what is wrong with it.
  const isAuthors = error instanceof Problem && error.code === "invalid_request";
  const alert = h("p", { role: "alert" }, isAuthors ? error.detail : explain(error));
  return invitation(
    say("failure.title"),
    alert,
    button(say("failure.tryAgain"), () => tellHost("reload"), "gold"),
  );
}

/** @param {Start} start */
async function show(start) {
  shown.abort();
  const { signal } = (shown = new AbortController());
  const { screen, query } = currentAddress();
  const hadFocus = document.activeElement !== document.body;
  closeDialog();
  toast("");
  main.inert = true;
  const building =
    screen === "game" ? showGame(start, query.id, signal) : seat(start, screen !== "next", signal);
  const content = await building.catch(failure);
  if (content && !signal.aborted) present(content, hadFocus);
}

watchDelays((notice) => (byId("connection").textContent = notice));
meetHost(() => present(invitation(say("table.title"), h("p", {}, say("waiting.signIn"))))).then(
  (start) => {
    addEventListener("hashchange", () => show(start));
    show(start).then(sendUnsentMoves);
  },
  (error) => present(failure(error)),
);
