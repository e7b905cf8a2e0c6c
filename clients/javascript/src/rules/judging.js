/** How many cards may go from one pile to another, and why none or not that many. */

import { isRed, KING, matches, rankOf } from "./cards.js";
import { ofKind, sizeOf, UNSEEN } from "./piles.js";

/** @import { Group, Order } from "./description.js" */
/** @import { Key, Reason, Values } from "./errors.js" */
/** @import { Pile, Piles } from "./piles.js" */
/** @typedef {{reason: Reason, key?: Key, values?: Values}} Refusal */

/** @type {(order: Order, beneath: string, card: string) => boolean} */
const follows = ({ step, match }, beneath, card) =>
  rankOf(card) === rankOf(beneath) + step && matches(match, beneath, card);

/**
 * Counts the top cards that are in an order.
 * @type {(order: Order, cards: string[]) => number}
 */
function runLength(order, cards) {
  let start = Math.max(0, cards.length - 1);
  while (start > 0 && follows(order, cards[start - 1], cards[start])) start--;
  return cards.length - start;
}

/** @type {(most: number) => number[]} */
const downFrom = (most) => Array.from({ length: most }, (_, n) => most - n);

/** Judges the moves of one position. */
export class Judge {
  #groups;
  #piles;

  /**
   * @param {Record<string, Group>} groups By pile.
   * @param {Piles} piles
   */
  constructor(groups, piles) {
    this.#groups = groups;
    this.#piles = piles;
  }

  /**
   * Counts the top cards that may leave a pile together.
   * @param {Pile} pile
   */
  movable({ id, up }) {
    const { lift, run } = this.#groups[id];
    if (lift === "none" || up.includes(UNSEEN)) return 0;
    if (run) return runLength(run, up);
    return lift === "any" ? up.length : Math.min(1, up.length);
  }

  /**
   * Lists the numbers of cards that may move, largest first.
   * @param {Pile} source
   * @param {Pile} target
   */
  counts(source, target, movable = this.movable(source)) {
    if (!movable || this.#refusalOfPiles(source, target)) return [];
    const fitting = this.#fitting(source, target, movable);
    const limit = fitting[0] > 1 ? this.#limit(target) : 1;
    return fitting.filter((count) => count <= limit);
  }

  /**
   * Says why a move that `counts` does not list is refused.
   * @type {(source: Pile, target: Pile, count: number | null) => Refusal}
   */
  refusal(source, target, count) {
    const ofPiles = this.#refusalOfPiles(source, target);
    if (ofPiles) return ofPiles;
    const movable = this.movable(source);
    const fitting = this.#fitting(source, target, movable);
    const counts = this.counts(source, target);
    /** @type {Refusal} */
    let refusal = {
      reason: "wrong_count",
      values: { count, counts, card: source.up.at(-counts[0]) },
    };
    if (!fitting.length) refusal = this.#misfit(source, target, downFrom(movable));
    else if (count !== null && fitting.includes(count))
      refusal = { reason: "run_too_long", values: { count, limit: this.#limit(target) } };
    else if (!counts.length)
      refusal = {
        reason: "run_too_long",
        values: { count: fitting.at(-1), limit: this.#limit(target) },
      };
    if (count === null || count > source.up.length || fitting.includes(count)) return refusal;
    if (count <= movable && counts.length && target.kind !== "cell") return refusal;
    // The reason is of all that could move, while a player asks about the cards in their hand.
    const { reason, key = reason, values } = this.#refusalOfHand(source, target, count);
    return { reason: refusal.reason, key, values };
  }

  /** @type {(source: Pile, target: Pile, count: number) => Refusal} */
  #refusalOfHand(source, target, count) {
    const { takes, kind } = this.#groups[target.id];
    if (count > 1 && takes === "one")
      return { reason: "wrong_count", key: "one_card", values: { kind } };
    if (count > this.movable(source) && takes === "many") return this.#notARun(source, count);
    return this.#misfitOfLead(source, target, [count]);
  }

  /** @type {(source: Pile, target: Pile) => Refusal | null} */
  #refusalOfPiles(source, target) {
    const { sources = [], capacity, kind } = this.#groups[target.id];
    if (source === target) return { reason: "same_pile" };
    if (this.#groups[source.id].lift === "none")
      return { reason: "not_a_source", values: { kind: source.kind } };
    if (!source.up.length) return { reason: "empty_source" };
    if (!sources.includes(source.kind))
      return source.kind === "foundation" && kind === "foundation"
        ? { reason: "between_foundations" }
        : { reason: "not_a_target", values: { kind } };
    if (source.up.includes(UNSEEN) || target.up.includes(UNSEEN)) return { reason: "not_listed" };
    if (target.up.length !== capacity) return null;
    return {
      reason: kind === "cell" ? "cell_full" : "foundation_full",
      values: { top: target.up.at(-1) },
    };
  }

  /** @type {(source: Pile, target: Pile, movable: number) => number[]} */
  #fitting({ up }, target, movable) {
    const { takes, build } = this.#groups[target.id];
    if (takes === "whole_run")
      return movable >= KING && build && runLength(build, up) >= KING ? [KING] : [];
    const counts = takes === "one" ? [1] : downFrom(movable);
    return counts.filter((count) => this.#accepts(target, up[up.length - count]));
  }

  /** @type {(target: Pile, card: string) => boolean} */
  #accepts({ id, up }, card) {
    const { build, start, distinct_colors, ids } = this.#groups[id];
    if (up.length) return build ? follows(build, up[up.length - 1], card) : false;
    if (start && card[0] !== start) return false;
    const firsts = distinct_colors ? ids.flatMap((each) => this.#piles[each].up.slice(0, 1)) : [];
    return firsts.every((first) => isRed(first) !== isRed(card));
  }

  /**
   * The most cards that could be brought one at a time, by way of the empty cells and piles.
   * @param {Pile} target
   */
  #limit(target) {
    const { limited_by_space, kind } = this.#groups[target.id];
    if (!limited_by_space) return Infinity;
    const empty = (/** @type {string} */ of) =>
      ofKind(this.#piles, of).filter((pile) => pile !== target && !sizeOf(pile)).length;
    return (empty("cell") + 1) * 2 ** empty(kind);
  }

  /** @type {(source: Pile, target: Pile, counts: number[]) => Refusal} */
  #misfit(source, target, counts) {
    const { takes, build } = this.#groups[target.id];
    const built = takes === "many" && source.kind === "tableau" && build;
    const deeper = downFrom(built ? runLength(built, source.up) : 0).filter(
      (count) => count > counts[0] && this.#accepts(target, source.up[source.up.length - count]),
    );
    if (deeper.length) return this.#notARun(source, Math.min(...deeper));
    return this.#misfitOfLead(source, target, takes === "one" ? [1] : counts);
  }

  /** @type {(source: Pile, count: number) => Refusal} */
  #notARun({ id, up }, count) {
    const { run } = this.#groups[id];
    const values = { card: up.at(-count), match: run?.match };
    return { reason: "not_a_run", key: run ? "not_a_run" : "top_only", values };
  }

  /**
   * Says why a target takes none of the cards that lie these many deep.
   * @type {(source: Pile, target: Pile, counts: number[]) => Refusal}
   */
  #misfitOfLead({ up }, target, counts) {
    const { takes, build, start, kind } = this.#groups[target.id];
    const [leads, top] = [counts.map((count) => up[up.length - count]), target.up.at(-1)];
    const values = { card: leads[0], top, kind, ...build };
    if (takes === "whole_run") return { reason: "incomplete_run", values };
    if (!top && leads.at(-1)?.[0] === start) return { reason: "color_taken", values };
    if (!top) return { reason: start === "K" ? "king_required" : "ace_required", values };
    const card = leads.find((lead) => build && rankOf(lead) === rankOf(top) + build.step);
    if (!card) return { reason: "wrong_rank", values };
    const reason = build?.match === "suit" ? "wrong_suit" : "wrong_color";
    return { reason, values: { ...values, card } };
  }
}
