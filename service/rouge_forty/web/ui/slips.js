/** Keeps a double click, a double tap or a held key from working a control that it was not meant for. */

// Longer than the gap within a double tap, and shorter than it takes to read a question.
const READING_MS = 500;
// A pile is meant to be clicked again and again, and play/pointer.js knows when it is not.
const CONTROLS = "a, button:not(.slot)";

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** @param {Event} event */
const controlOf = ({ target }) => (target instanceof Element ? target.closest(CONTROLS) : null);

/**
 * Names a control, so that one which was drawn anew between two clicks is known again.
 * @param {Element} control
 */
const nameOf = (control) =>
  `${Boolean(control.closest("dialog"))} ${control.ariaLabel ?? control.textContent}`;

/** Drops the later clicks of a double click, if the first has put another control under them. */
export function dropStrayClicks() {
  /** @type {{control: Element, name: string} | null} */
  let first = null;
  /** @param {MouseEvent} event */
  function judge(event) {
    const control = controlOf(event);
    if (event.detail <= 1) first = control && { control, name: nameOf(control) };
    else if (control && control !== first?.control && nameOf(control) !== first?.name)
      swallow(event);
  }
  addEventListener("click", judge, { capture: true });
}

/**
 * Makes a new dialog ignore the pointer until that has rested for a moment, and any key that is
 * being held. Not every phone counts the taps of a double tap, so only time tells them apart.
 * @param {HTMLDialogElement} dialog
 */
export function holdOffInput(dialog) {
  const wait = dialog.animate(null, READING_MS);
  dialog.classList.add("opening");
  wait.onfinish = () => dialog.classList.remove("opening");
  dialog.addEventListener("pointerdown", () => isOpening(dialog) && (wait.currentTime = 0));
  dialog.addEventListener("keydown", (event) => {
    if (event.repeat && ["Enter", " "].includes(event.key) && controlOf(event)) swallow(event);
  });
}

/** @param {HTMLDialogElement} dialog */
export const isOpening = (dialog) => dialog.classList.contains("opening");
