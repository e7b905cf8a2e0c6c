/** What the player holds, and what a tap, a drop or a key does with it. */

import { cardName } from "../cards/names.js";
import { placeOf, withId } from "../table/piles.js";
import { describeRun, inPlainWords } from "../table/words.js";
import { narrate, toast } from "../ui/notices.js";
import { dealOf, distinctChoices, movesOf } from "./choices.js";
import { playOrWarn } from "./warnings.js";

/** @import { Grip } from "../table/board.js" */
/** @import { Session } from "./session.js" */
/** @typedef {{pile: string, count: number | null}} Hold With no count, the target settles it. */

export class Hand {
  /** @type {Hold | null} */
  #held = null;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    this.board = session.board;
    session.addEventListener("change", () => this.release());
  }

  release() {
    this.#held = null;
    this.board.highlight(null, []);
  }

  /**
   * Lights up the piles that would take these cards, and returns their ids.
   * @param {Hold} hold
   */
  showTargets(hold) {
    const moves = movesOf(this.session.game, hold);
    const targets = moves.flatMap((move) => move.target ?? []);
    const count = hold.count ?? Math.max(1, ...moves.map((move) => move.count));
    this.board.highlight({ pile: hold.pile, count }, targets);
    return targets;
  }

  deal() {
    // A deal that waited its turn would cover cards that the player has not seen yet.
    if (!this.session.busy)
      this.session.act(() => this.session.submit([dealOf(this.session.game)?.move ?? "deal"]));
  }

  /**
   * A tap on a card plays it if it has one place to go, and otherwise picks it up. Choosing a whole
   * pile, as the keyboard does, always picks up. The next choice is the place to put it down.
   * @param {Hold} choice
   */
  choose(choice) {
    if (placeOf(this.board.variant, choice.pile).kind === "stock") return this.deal();
    this.#whileUnchanged(choice, () => {
      const held = this.#held;
      const { game } = this.session;
      this.release();
      if (!held) return this.#pickUp(choice);
      if (held.pile === choice.pile) {
        const [likeliest] = distinctChoices(game, movesOf(game, held));
        if (held.count !== choice.count) return this.#pickUp(choice);
        return likeliest ? playOrWarn(this.session, likeliest) : this.#refuse(held);
      }
      const fits = movesOf(game, held).some((move) => move.target === choice.pile);
      const changedMind = !fits && choice.count !== null && movesOf(game, choice).length > 0;
      return changedMind ? this.#pickUp(choice) : this.#putDown(held, choice.pile);
    });
  }

  /**
   * @param {Grip} grip
   * @param {string} target
   */
  drop(grip, target) {
    this.#whileUnchanged(grip, () => this.#putDown(grip, target));
  }

  /**
   * Acts in turn, unless an earlier action has put other cards where these were.
   * @param {Hold} hold
   * @param {() => unknown} action
   */
  #whileUnchanged({ pile, count }, action) {
    const lead = () => count && this.board.leadOf({ pile, count });
    const seen = lead();
    this.session.act(() => lead() === seen && action());
  }

  /** @param {Hold} hold */
  #pickUp(hold) {
    const { game } = this.session;
    const { pile, count } = hold;
    if (!this.board.leadOf({ pile, count: count ?? 1 }))
      return count ? toast("That card is still face down.") : undefined;
    const choices = distinctChoices(game, movesOf(game, hold));
    if (count !== null && choices.length === 1) return playOrWarn(this.session, choices[0]);
    if (count !== null && !choices.length) return this.#refuse(hold);
    this.#held = hold;
    const labels = this.showTargets(hold).map((id) => placeOf(this.board.variant, id).label);
    const from = placeOf(this.board.variant, pile).label;
    toast("");
    return narrate(
      `Picked up from ${from}. ${labels.length ? `It can go to ${labels.join(", ")}.` : "It has no move."}`,
    );
  }

  /** @param {Hold} hold */
  #refuse({ pile, count }) {
    const grip = { pile, count: count ?? 1 };
    const lead = this.board.leadOf(grip);
    for (const card of this.board.cardsIn(grip)) card.shake();
    if (lead) toast(`The ${cardName(lead)} has nowhere to go.`);
  }

  /**
   * @param {Hold} hold
   * @param {string} target
   */
  #putDown({ pile, count }, target) {
    const { session, board } = this;
    const legal = movesOf(session.game, { pile, count: null }).find(
      (move) => move.target === target,
    );
    if (legal && (count === null || count === legal.count)) return playOrWarn(session, legal);
    const { cards } = withId(session.game.piles, pile);
    const lead = cards[cards.length - (count ?? 1)];
    const cannot = `The ${cardName(lead)} cannot go there`;
    if (legal)
      return toast(
        `${cannot}. From that pile, only the ${describeRun(cards.slice(-legal.count))} can.`,
      );
    // The service will refuse an unlisted move, and it alone can say why. It knows the two piles
    // but not which card was held, so its reason is no use when that is a covered one.
    return session.submit([`${pile}-${target}`], (detail) =>
      count !== null && count > 1 && !detail.includes(lead)
        ? `${cannot} with other cards lying on it.`
        : inPlainWords(board.variant, detail, target),
    );
  }
}
