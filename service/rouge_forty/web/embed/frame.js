/** Starts an embedded table. It takes the focus only where it has that already. */

import { Problem } from "../api/request.js";
import { watchDelays } from "../api/retrying.js";
import { sendUnsentMoves } from "../api/unsent.js";
import { loadVariants } from "../api/variants.js";
import { button } from "../ui/controls.js";
import { closeDialog } from "../ui/dialog.js";
import { byId, h } from "../ui/dom.js";
import { currentAddress, showAgain } from "../ui/links.js";
import { explain, toast, toastArrival } from "../ui/notices.js";
import { say } from "../words/say.js";
import { Closed } from "./contests.js";
import { listenToHost, tellHost } from "./host.js";
import { invitation } from "./lobby.js";
import { takeLooks } from "./looks.js";
import { outcomeOf } from "./outcome.js";
import { hosted } from "./place.js";
import { awaitsUser, followHostsPlayer } from "./players.js";
import { seat, showGame } from "./seating.js";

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
  tellHost("opened", { value: main.ariaLabel });
}

/** @param {unknown} error */
function failure(error) {
  if (error instanceof Closed)
    return invitation(say("table.title"), h("p", { role: "alert" }, error.message));
  // The request came from the attributes, whose author needs to know what is wrong with it.
  const isAuthors = error instanceof Problem && error.code === "invalid_request";
  const alert = h("p", { role: "alert" }, isAuthors ? error.detail : explain(error));
  return invitation(
    say("failure.title"),
    alert,
    button(say("failure.tryAgain"), () => tellHost("reload"), "gold"),
  );
}

/** @type {(start: Start, signal: AbortSignal) => Promise<HTMLElement>} */
async function build(start, signal) {
  const { screen, query } = currentAddress();
  if (await awaitsUser()) return invitation(say("table.title"), h("p", {}, say("waiting.signIn")));
  signal.throwIfAborted();
  return screen === "game"
    ? showGame(start, query.id, signal)
    : seat(start, screen !== "next", signal);
}

/** @param {Start} start */
async function show(start) {
  shown.abort();
  const { signal } = (shown = new AbortController());
  const hadFocus = document.hasFocus() && document.activeElement !== document.body;
  closeDialog();
  toast("");
  main.inert = true;
  const content = await build(start, signal).catch(failure);
  if (!signal.aborted) present(content, hadFocus);
}

watchDelays((notice) => (byId("connection").textContent = notice));
listenToHost("looks", async ({ looks }) => (await takeLooks(looks)) && showAgain());
listenToHost("start", async (/** @type {Start} */ start) => {
  hosted.wishes = start.wishes;
  hosted.outcomeOf = (game, signal) => outcomeOf(game, start.address ?? "", signal);
  followHostsPlayer(start);
  // Whatever needs them asks again, and meets any failure then.
  loadVariants().catch(() => {});
  await takeLooks(start.looks);
  addEventListener("hashchange", () => show(start));
  await show(start);
  sendUnsentMoves();
});
tellHost("loaded");
