/** One card on the table. Which card it is can change, since a face-down one is unknown. */

import { drawFace } from "../cards/face.js";
import { h, prefersStillness } from "../ui/dom.js";

/** @import { Point } from "./layout.js" */

// As long as the transition in cards.css.
export const FLIGHT_MS = 260;
const ABOVE_ALL_PILES = 500;

export class Card {
  element = h("div", { class: "card" });
  /** @type {string | null} */
  face = null;
  /** Where it lies, or will once it has landed. */
  spot = { x: 0, y: 0 };

  /**
   * @param {string | null} face
   * @param {boolean} flipping Whether to be seen turning.
   */
  turn(face, flipping) {
    if (face === this.face) return;
    this.face = face;
    this.element.replaceChildren(...(face ? [drawFace(face)] : []));
    if (face) this.element.dataset.card = face;
    else delete this.element.dataset.card;
    if (flipping) this.#animate({ scale: ["0.1 1.04", "1 1"] }, FLIGHT_MS);
  }

  /**
   * @param {Point} spot
   * @param {number} layer
   */
  lay({ x, y }, layer) {
    const { style } = this.element;
    this.spot = { x, y };
    style.translate = `${x}px ${y}px`;
    style.setProperty("--layer", String(layer));
    style.removeProperty("--wait");
  }

  /**
   * Keeps the card above the others on its way to where it was just laid, and lets clicks through.
   * @param {number} order Its place among the cards that travel together.
   * @param {number} waitMs
   */
  fly(order, waitMs) {
    this.element.style.setProperty("--wait", `${waitMs}ms`);
    this.#animate(
      {
        zIndex: [ABOVE_ALL_PILES + order, ABOVE_ALL_PILES + order],
        pointerEvents: ["none", "none"],
      },
      FLIGHT_MS + waitMs,
    );
  }

  shake() {
    this.#animate({ rotate: ["0deg", "-3deg", "3deg", "-2deg", "0deg"] }, 300);
  }

  /** @type {(keyframes: PropertyIndexedKeyframes, duration: number) => void} */
  #animate(keyframes, duration) {
    if (!prefersStillness()) this.element.animate(keyframes, { duration, easing: "ease-out" });
  }
}
