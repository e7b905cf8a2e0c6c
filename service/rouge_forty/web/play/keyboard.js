/** Playing without a pointer. */

/** @import { Board } from "../table/board.js" */
/** @import { Slot } from "../table/slot.js" */
/** @import { Hand } from "./hand.js" */

/**
 * @param {Slot[]} unordered
 * @param {Slot} from
 * @param {string} key
 * @returns {Slot | undefined}
 */
function neighbor(unordered, from, key) {
  const slots = [...unordered].sort(
    (a, b) => a.place.row - b.place.row || a.place.column - b.place.column,
  );
  const { row, column } = from.place;
  const along = (/** @type {number} */ step) =>
    slots.at((slots.indexOf(from) + step) % slots.length);
  const nearestIn = (/** @type {number} */ wanted) =>
    slots
      .filter(({ place }) => place.row === wanted)
      .sort((a, b) => Math.abs(a.place.column - column) - Math.abs(b.place.column - column))[0] ??
    from;
  const ways = new Map([
    ["ArrowLeft", along(-1)],
    ["ArrowRight", along(1)],
    ["ArrowUp", nearestIn(row - 1)],
    ["ArrowDown", nearestIn(row + 1)],
    ["Home", slots[0]],
    ["End", slots.at(-1)],
  ]);
  return ways.get(key);
}

/**
 * Makes the table one stop for Tab, with the arrows going from pile to pile.
 * @param {Board} board
 */
export function walkPilesWithArrows(board) {
  const slots = [...board.slots.values()];
  slots[0].element.tabIndex = 0;
  for (const slot of slots) {
    slot.element.addEventListener("focus", () => {
      for (const { element } of slots) element.tabIndex = element === slot.element ? 0 : -1;
    });
    slot.element.addEventListener("keydown", (event) => {
      const next = event.altKey || event.metaKey ? undefined : neighbor(slots, slot, event.key);
      next?.element.focus();
      if (next) event.preventDefault();
    });
  }
}

/**
 * Enter, Space and a screen reader's activation arrive as a click, with no count, on a pile's button.
 * @param {Hand} hand
 */
export function choosePilesByButton(hand) {
  for (const [pile, { element }] of hand.board.slots)
    element.addEventListener("click", ({ detail }) => detail || hand.choose({ pile, count: null }));
}

/**
 * Names a key by its character or, on a layout with no Latin letters, by the letter in its place.
 * @param {KeyboardEvent} event
 */
const keyOf = ({ key, code }) =>
  (/[^\p{ASCII}\p{Script=Latin}]/u.test(key) ? code.replace("Key", "") : key).toLowerCase();

/**
 * @param {Record<string, () => unknown>} shortcuts By key, in lower case, with `ctrl+` for Ctrl or ⌘, and then `shift+`.
 * @param {AbortSignal} signal
 */
export function listenForShortcuts(shortcuts, signal) {
  /** @param {KeyboardEvent} event */
  function onKey(event) {
    if (event.altKey || event.repeat || document.querySelector("dialog[open]")) return;
    const withControl = event.ctrlKey || event.metaKey;
    const modifiers = withControl ? `ctrl+${event.shiftKey ? "shift+" : ""}` : "";
    const shortcut = shortcuts[modifiers + keyOf(event)];
    if (!shortcut) return;
    event.preventDefault();
    shortcut();
  }
  document.addEventListener("keydown", onKey, { signal });
}
