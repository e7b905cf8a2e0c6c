/** A pile's place on the table: its outline, its drop zone, and its button for the keyboard. */

import { drawBase } from "../cards/face.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { holdsRun } from "./piles.js";
import { describePile } from "./words.js";
import { say } from "../words/say.js";

/** @import { Pile, Place } from "../api/types.js" */
/** @import { Spread } from "./layout.js" */

export class Slot {
  /** @param {Place} place */
  constructor(place) {
    this.place = place;
    this.counter = h("span", { class: "counter" });
    const outline = h(
      "span",
      { class: "outline" },
      place.base && drawBase(place.base),
      place.kind === "stock" && icon("again"),
      place.kind === "foundation" && h("small", {}, place.id),
    );
    const attributes = {
      type: "button",
      class: "slot",
      "data-pile": place.id,
      "data-kind": place.kind,
      tabindex: -1,
    };
    this.element = h("button", attributes, outline, h("span", { class: "halo" }), this.counter);
  }

  /**
   * @param {Pile} pile
   * @param {Spread} spread
   */
  show(pile, { x, y, reach, spots }) {
    const { style } = this.element;
    const top = spots.at(-1) ?? { x, y };
    // Not `translate`, which would trap the halo and the counter beneath the cards.
    Object.assign(style, { left: `${x}px`, top: `${y}px`, height: `${reach}px` });
    style.setProperty("--top-x", `${top.x - x}px`);
    style.setProperty("--top-y", `${top.y - y}px`);
    this.element.ariaLabel = describePile(this.place, pile);
    const count = pile.kind === "stock" && pile.face_down ? String(pile.face_down) : "";
    this.counter.textContent = holdsRun(pile) ? say("pile.wholeRunMark") : count;
  }
}
