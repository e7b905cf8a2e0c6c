/** Short messages: seen in a toast, or only heard through a screen reader. */

import { Problem } from "../api/request.js";
import { byId } from "./dom.js";
import { refusalInWords } from "./refusals.js";
import { say } from "../words/say.js";

const TOAST_MS = 7000;
// A tapped toast stays to catch the rest of a double tap.
const DISMISS_MS = 600;

let toastTimer = 0;
let arrivalText = "";
let heldText = "";

function clear() {
  if (heldText && document.hidden)
    document.addEventListener("visibilitychange", () => clearAfter(TOAST_MS), { once: true });
  else byId("toast").textContent = heldText = "";
}

/** @param {number} milliseconds */
function clearAfter(milliseconds) {
  clearTimeout(toastTimer);
  toastTimer = setTimeout(clear, milliseconds);
}

const dismiss = () => clearAfter(DISMISS_MS);

/** @param {string} text Empty to take the toast away. */
export function toast(text) {
  byId("toast").textContent = heldText.includes(text) ? heldText : `${heldText} ${text}`.trim();
  byId("toast").addEventListener("click", dismiss);
  if (text) clearAfter(TOAST_MS);
}

/** Keeps the toast on show through moves, dialogs and screens, until it has had its time in view. */
export function holdToast() {
  heldText = byId("toast").textContent ?? "";
}

/**
 * Keeps a toast for the next screen, since leaving this one takes any toast away.
 * @param {string} text
 */
export function toastOnArrival(text) {
  arrivalText = text;
}

export function toastArrival() {
  if (arrivalText) toast(arrivalText);
  arrivalText = "";
}

/** @param {string} text */
export function narrate(text) {
  byId("narration").textContent = text;
}

/**
 * What to tell the player about a failure. Nothing, if they had walked away from the task.
 * @param {unknown} error
 */
export function explain(error) {
  if (error instanceof DOMException && error.name === "AbortError") return "";
  if (error instanceof Problem) return refusalInWords(error);
  // The browser's own errors have other names. They are our faults, and belong in the console.
  if (error instanceof Error && error.name === "Error") return error.message;
  reportError(error);
  return say("failure.page");
}

/** @param {unknown} error */
export function toastFailure(error) {
  const text = explain(error);
  if (text) toast(text);
}
