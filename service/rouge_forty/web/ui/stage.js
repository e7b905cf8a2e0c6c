/** Putting a screen on the page: loading it, showing its failure, and keeping it up to date. */

import { myself } from "../api/client.js";
import { pause } from "../client/index.js";
import { closeDialog } from "./dialog.js";
import { byId } from "./dom.js";
import { showAgain } from "./links.js";
import { toast, toastArrival, toastOnArrival } from "./notices.js";
import { recallPlace, rememberPlace } from "./place.js";

/**
 * @typedef {object} Staging
 * @property {(signal: AbortSignal) => Promise<HTMLElement | null>} build
 * @property {(error: unknown) => HTMLElement} failure
 * @property {string} [waiting] What to say while it loads, if that takes a while.
 * @property {boolean} [live] Others change what it shows, so it is built again now and then.
 */

const REFRESH_MS = 20_000;
const CONTROLS = "a, button, input, select, summary, textarea";

const main = byId("screen");
/** Aborts when what is on the page is no longer wanted. */
let shown = new AbortController();
/** The id of the player for whom it was built, and its text as it was then. */
let built = { player: myself()?.id, text: "" };

/** @param {Element} control */
const identityOf = (control) =>
  control.getAttribute("name") ?? `${control.getAttribute("href")} ${control.textContent}`;

/**
 * Puts content on the page, with the reader's place and the keyboard's focus as they were.
 * @param {HTMLElement} content
 * @param {string | null | undefined} focused The identity of the control that had the focus.
 */
function present(content, focused) {
  main.inert = false;
  main.replaceChildren(content);
  built = { player: myself()?.id, text: content.textContent ?? "" };
  const { scrollTop } = recallPlace();
  content.scrollTop = scrollTop ?? 0;
  const same = [...main.querySelectorAll(CONTROLS)].find((each) => identityOf(each) === focused);
  if (same instanceof HTMLElement) same.focus({ preventScroll: scrollTop !== undefined });
  else if (focused !== undefined) main.focus();
  content.dispatchEvent(new Event("shown"));
}

const keepScroll = () => rememberPlace({ scrollTop: main.firstElementChild?.scrollTop });

const isInUse = () => document.querySelector("dialog, main [aria-busy]");

/**
 * Puts what was typed into the forms on show into their successors, with the caret and any refusal.
 * @param {HTMLElement} content
 */
function keepTyping(content) {
  for (const typed of main.querySelectorAll("textarea[data-edited]")) {
    const next = content.querySelector(`textarea[name="${typed.getAttribute("name")}"]`);
    if (!(typed instanceof HTMLTextAreaElement && next instanceof HTMLTextAreaElement)) continue;
    next.value = typed.value;
    next.setSelectionRange(typed.selectionStart, typed.selectionEnd);
    next.toggleAttribute("data-edited", true);
    const refusal = typed.form?.querySelector(".failure");
    if (refusal) next.form?.querySelector(".failure")?.replaceWith(refusal);
  }
}

/**
 * Builds the screen again out of sight, and shows that if it differs. A failure leaves the old one.
 * @param {Staging} staging
 */
async function refresh({ build }) {
  const [old, fresh] = [shown, new AbortController()];
  const abandon = () => fresh.abort();
  old.signal.addEventListener("abort", abandon);
  const content = await build(fresh.signal).catch(() => null);
  old.signal.removeEventListener("abort", abandon);
  if (!content || old.signal.aborted || isInUse() || content.textContent === built.text)
    return abandon();
  const unfolded = [...main.querySelectorAll("details[open] > summary")].map(identityOf);
  for (const summary of content.querySelectorAll("summary"))
    summary.parentElement?.toggleAttribute("open", unfolded.includes(identityOf(summary)));
  const { activeElement } = document;
  old.abort();
  shown = fresh;
  keepScroll();
  keepTyping(content);
  return present(
    content,
    activeElement && main.contains(activeElement) ? identityOf(activeElement) : undefined,
  );
}

/** Aborts when the player goes to another address. */
let visit = new AbortController();

/** @type {(staging: Staging, signal: AbortSignal) => Promise<void>} */
async function keepUpToDate(staging, signal) {
  async function refreshIfSeen() {
    if (!document.hidden && !isInUse()) await refresh(staging);
  }
  document.addEventListener("visibilitychange", refreshIfSeen, { signal });
  while (!signal.aborted) await pause(REFRESH_MS, signal).then(refreshIfSeen, () => {});
}

/** @param {Staging} staging */
export async function stage(staging) {
  visit.abort();
  shown.abort();
  [visit, shown] = [new AbortController(), new AbortController()];
  const { signal } = shown;
  // Changing a filter rebuilds the screen, which should not cost the keyboard its place.
  const focused = document.activeElement?.getAttribute("name") ?? null;
  closeDialog();
  toast("");
  main.inert = true;
  byId("waiting").textContent = staging.waiting ?? "";

  const content = await staging.build(signal).catch(staging.failure);
  if (signal.aborted || !content) return;
  byId("waiting").textContent = "";
  present(content, focused);
  toastArrival();
  if (staging.live) keepUpToDate(staging, visit.signal);
}

/**
 * Stops a button on a page whose player is no longer the browser's, and shows the page afresh.
 * @param {Event} event Enter in a form clicks its button too.
 */
function refuseIfStale(event) {
  const isButton =
    event.target instanceof Element && event.target.closest("main .page button, dialog button");
  const hasChanged = built.player && built.player !== myself()?.id;
  if (!isButton || !hasChanged || !main.querySelector(".page")) return;
  event.preventDefault();
  event.stopPropagation();
  toastOnArrival(
    "This browser no longer has the player that the page showed, so nothing was done.",
  );
  showAgain();
}

addEventListener("click", refuseIfStale, { capture: true });
main.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("a")) keepScroll();
});
