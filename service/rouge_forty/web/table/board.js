/** The table: it shows any variant's piles and animates the changes between them. */

import { pause } from "../client/index.js";
import { h, prefersStillness } from "../ui/dom.js";
import { Card } from "./card.js";
import { layOut } from "./layout.js";
import { applyEffects, placeOf, sizeOf, withId } from "./piles.js";
import { settings, settingsChanges, withStockOnRight } from "./settings.js";
import { Slot } from "./slot.js";
import { say } from "../words/say.js";

/** @import { Effects, Pile, Transfer, Variant } from "../api/types.js" */
/** @typedef {{pile: string, count: number}} Grip The top `count` cards of a pile. */

const DEAL_STAGGER_MS = 24;

export class Board {
  /** @type {Map<string, Card[]>} */
  #stacks = new Map();
  /** The variant, with its piles where the player likes them. */
  #arranged;
  #lowestEdge = 0;
  /**
   * The very list that was last passed to `highlight`.
   * @type {(string | null)[]}
   */
  litTargets = [];

  /**
   * @param {Variant} variant
   * @param {Pile[]} piles
   * @param {AbortSignal} signal Aborts when the board is no longer wanted.
   */
  constructor(variant, piles, signal) {
    this.variant = this.#arranged = variant;
    this.piles = piles;
    this.signal = signal;
    this.slots = new Map(variant.piles.map((place) => [place.id, new Slot(place)]));
    for (const pile of piles)
      this.#stacks.set(
        pile.id,
        Array.from({ length: sizeOf(pile) }, () => new Card()),
      );
    const cards = [...this.#stacks.values()].flat().map((card) => card.element);
    const slots = [...this.slots.values()].map((slot) => slot.element);
    this.cloth = h(
      "div",
      { class: "cloth" },
      ...slots,
      h("div", { "aria-hidden": "true" }, ...cards),
    );
    this.element = h(
      "div",
      {
        class: "board",
        role: "group",
        "aria-label": say("table.label"),
        "data-more": say("table.moreBelow"),
      },
      this.cloth,
    );
    this.element.addEventListener("scroll", () => this.#markOverflow());
    this.#applySettings();
    settingsChanges.addEventListener("change", () => (this.#applySettings(), this.fit()), {
      signal,
    });

    const observer = new ResizeObserver(() => this.fit());
    observer.observe(this.element, { box: "border-box" });
    signal.addEventListener("abort", () => observer.disconnect());
  }

  #applySettings() {
    const { stockOnRight, hollowSuits } = settings();
    this.#arranged = stockOnRight ? withStockOnRight(this.variant) : this.variant;
    for (const [id, slot] of this.slots) slot.place = placeOf(this.#arranged, id);
    this.cloth.classList.toggle("hollow-suits", hollowSuits);
  }

  /** Shows that a pile goes on below, since a phone draws no scroll bar. */
  #markOverflow() {
    const { scrollTop, clientHeight } = this.element;
    this.element.classList.toggle("more-below", this.#lowestEdge > scrollTop + clientHeight + 2);
  }

  /** Lays the cards out at once, to suit the room that the board has. */
  fit() {
    this.cloth.classList.add("still");
    this.#draw(false);
    // Reading the layout makes the browser take the new places before transitions are back.
    this.cloth.getBoundingClientRect();
    this.cloth.classList.remove("still");
  }

  /**
   * Shows these piles. The transfers say which cards travel; without them the table just changes.
   * @param {Pile[]} piles
   * @param {Transfer[]} [transfers]
   */
  show(piles, transfers = []) {
    const flights = transfers.map((transfer) => this.#carry(transfer));
    this.piles = piles;
    if (this.#matchSizes()) return this.fit();
    this.#draw(true);
    flights.forEach((cards, turn) =>
      cards.forEach((card, order) => card.fly(order, turn * DEAL_STAGGER_MS)),
    );
  }

  /**
   * Shows entries one after another.
   * @param {Effects[]} entries
   * @param {number} stepMs
   * @param {() => void} [onStep]
   */
  async playOut(entries, stepMs, onStep) {
    for (const [index, entry] of entries.entries()) {
      if (index && !prefersStillness() && !document.hidden) await pause(stepMs, this.signal);
      this.show(applyEffects(this.piles, entry), entry.transfers);
      onStep?.();
    }
  }

  /** Every card, with its pile's id and its height in that pile. */
  *cards() {
    for (const [pile, stack] of this.#stacks) {
      for (const [index, card] of stack.entries()) yield { pile, index, card };
    }
  }

  /** @param {Grip} grip */
  cardsIn({ pile, count }) {
    return count ? this.#stack(pile).slice(-count) : [];
  }

  /**
   * What a hand would pick up at a point of the window. Cards count as lying where they will land,
   * so a quick second tap never catches one in flight.
   * @param {{clientX: number, clientY: number}} point
   * @returns {Grip | undefined}
   */
  gripAt({ clientX, clientY }) {
    const { left, top } = this.cloth.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top];
    const found = [...this.cards()]
      .filter(({ card: { spot, element } }) => {
        const [across, down] = [x - spot.x, y - spot.y];
        return (
          across >= 0 && across <= element.offsetWidth && down >= 0 && down <= element.offsetHeight
        );
      })
      .at(-1);
    if (!found) return undefined;
    const { pile, index } = found;
    const squared = this.slots.get(pile)?.place.fan === "none";
    return { pile, count: squared ? 1 : this.#stack(pile).length - index };
  }

  /**
   * The face of a grip's lowest card, if it is face up.
   * @param {Grip} grip
   */
  leadOf({ pile, count }) {
    return withId(this.piles, pile).cards.at(-count);
  }

  /**
   * Lights up some cards and some piles, and no others.
   * @param {Grip | null} grip
   * @param {(string | null)[]} targets
   */
  highlight(grip, targets) {
    this.litTargets = targets;
    const lit = grip ? this.cardsIn(grip) : [];
    for (const { card } of this.cards()) card.element.classList.toggle("lit", lit.includes(card));
    for (const [id, slot] of this.slots)
      slot.element.classList.toggle("target", targets.includes(id));
  }

  /** @param {string} pile */
  #stack(pile) {
    return this.#stacks.get(pile) ?? [];
  }

  /** @param {Transfer} transfer */
  #carry({ source, target, cards }) {
    const lifted = this.#stack(source).splice(-cards.length);
    // A run keeps its order. Cards are turned over to or from a stock, and so land in reverse.
    if ([source, target].some((id) => placeOf(this.variant, id).kind === "stock")) lifted.reverse();
    this.#stack(target).push(...lifted);
    return lifted;
  }

  /** Gives each stack as many cards as its pile has. True if any had to be moved. */
  #matchSizes() {
    const spare = this.piles.flatMap((pile) => this.#stack(pile.id).splice(sizeOf(pile)));
    const moved = spare.length > 0;
    for (const pile of this.piles) {
      const stack = this.#stack(pile.id);
      stack.push(...spare.splice(0, sizeOf(pile) - stack.length));
    }
    return moved;
  }

  /** @param {boolean} flipping */
  #draw(flipping) {
    const { offsetWidth, offsetHeight } = this.element;
    if (!offsetWidth) return;
    const { cardWidth, compact, squeezedBelow, lowestEdge, tableHeight, spreads } = layOut(
      this.#arranged,
      this.piles,
      offsetWidth,
      offsetHeight,
    );
    this.cloth.style.setProperty("--card-width", `${cardWidth}px`);
    this.cloth.style.height = `${tableHeight}px`;
    this.cloth.classList.toggle("small-cards", compact);
    for (const pile of this.piles) {
      const spread = spreads.get(pile.id);
      if (!spread) continue;
      this.slots.get(pile.id)?.show(pile, spread);
      this.#stack(pile.id).forEach((card, index) => {
        const [spot, next, above] = spread.spots.slice(index, index + 3);
        card.turn(pile.cards[index - pile.face_down] || null, flipping);
        card.lay(spot, index + 1);
        Object.assign(card.element.dataset, { pile: pile.id, kind: pile.kind });
        card.element.classList.toggle("edge-on", next?.x > spot.x);
        const showing = next ? next.y - spot.y : 0;
        card.element.classList.toggle("squeezed", showing > 0 && showing < squeezedBelow);
        // The shadows of a squared pile would add up to black.
        card.element.classList.toggle(
          "buried",
          index > 0 && above?.x === spot.x && above.y <= spot.y,
        );
      });
    }
    this.#lowestEdge = lowestEdge;
    this.#markOverflow();
  }
}
