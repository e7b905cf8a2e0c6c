/** What the player holds, and what a tap, a drop or a key does with it. */

import { theCard } from "../cards/names.js";
import { askHowMany } from "../dialogs/how-many.js";
import { placeOf, withId } from "../table/piles.js";
import { describeRefusal } from "../table/refusals.js";
import { settings } from "../table/settings.js";
import { pileName } from "../table/words.js";
import { narrate, toast } from "../ui/notices.js";
import { listed, say } from "../words/say.js";

/** @import { Session } from "./session.js" */
/** @typedef {{pile: string, count: number | null}} Hold With no count, the target settles it. */

// The refusals that are about the cards in hand, wherever they might go.
const OF_THE_HAND = ["not_a_source", "not_a_run", "top_only", "run_too_long"];

/** @type {(hold: Hold, target: string) => string} */
const moveText = ({ pile, count }, target) => `${pile}-${target}${count ? `:${count}` : ""}`;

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
    const moves = this.#movesOf(hold);
    const targets = [...new Set(moves.flatMap((move) => move.target ?? []))];
    const count = hold.count ?? Math.max(1, ...moves.map((move) => move.count));
    this.board.highlight({ pile: hold.pile, count }, targets);
    return targets;
  }

  deal() {
    const unfilled = this.session.live.refusal("deal")?.values.piles ?? [];
    this.release();
    this.board.highlight(null, unfilled);
    this.session.playOrExplain("deal");
  }

  /**
   * A tap on a card plays it if it has one place to go, and otherwise picks it up. Choosing a whole
   * pile, as the keyboard does, always picks up. The next choice is the place to put it down.
   * @param {Hold} choice
   */
  choose(choice) {
    const { session } = this;
    if (session.game.status !== "playing") return;
    if (placeOf(this.board.variant, choice.pile).kind === "stock") return this.deal();
    const held = this.#held;
    this.release();
    if (!held) return this.#pickUp(choice);
    if (held.pile === choice.pile) {
      if (held.count !== choice.count) return this.#pickUp(choice);
      const [likeliest] = session.live.choices(held.pile, held.count);
      return likeliest ? session.playOrWarn(likeliest) : this.#refuse(held);
    }
    const fits = this.#movesOf(held).some((move) => move.target === choice.pile);
    const changedMind = !fits && choice.count !== null && this.#movesOf(choice).length > 0;
    return changedMind ? this.#pickUp(choice) : this.drop(held, choice.pile);
  }

  /**
   * Puts cards down on a pile, after asking how many if neither the hand nor that pile settles it.
   * @param {Hold} hold
   * @param {string} target
   */
  drop(hold, target) {
    const { session } = this;
    const moves = this.#movesOf(hold).filter((move) => move.target === target);
    const { cards } = withId(this.board.piles, hold.pile);
    if (moves.length === 1) return session.playOrWarn(moves[0]);
    if (moves.length)
      return askHowMany(cards, moves, (move) => session.playOrWarn(move), session.untilChange());
    const refusal = session.live.refusal(moveText(hold, target));
    return toast(describeRefusal(refusal, cards.at(-(hold.count ?? 1))));
  }

  /** @param {Hold} hold */
  #movesOf({ pile, count }) {
    return this.session.game.legal_moves.filter(
      (move) => move.source === pile && (count === null || move.count === count),
    );
  }

  /** @param {Hold} hold */
  #pickUp(hold) {
    const { live } = this.session;
    const { pile, count } = hold;
    if (!this.board.leadOf({ pile, count: count ?? 1 }))
      return count ? toast(say("refusal.faceDown")) : undefined;
    if (count !== null) {
      const choices = live.choices(pile, count);
      if (!choices.length) return this.#refuse(hold);
      const only = choices.length === 1 ? choices[0] : settings().oneTap && live.tap(pile, count);
      if (only) return this.session.playOrWarn(only);
    }
    this.#held = hold;
    const nameOf = (/** @type {string} */ id) => pileName(placeOf(this.board.variant, id));
    const targets = listed(this.showTargets(hold).map(nameOf), "disjunction");
    toast("");
    return narrate(
      say(targets ? "heard.pickedUp" : "heard.pickedUpStuck", { pile: nameOf(pile), targets }),
    );
  }

  /**
   * Says why some cards have no move: by the rule that holds them back, if there is one.
   * @param {Hold} hold
   */
  #refuse(hold) {
    const grip = { pile: hold.pile, count: hold.count ?? 1 };
    const lead = this.board.leadOf(grip);
    if (!lead) return;
    for (const card of this.board.cardsIn(grip)) card.shake();
    const [rule] = this.board.piles
      .filter(({ kind }) => kind === "tableau")
      .flatMap(({ id }) => this.session.live.refusal(moveText(hold, id)) ?? [])
      .filter(({ key }) => OF_THE_HAND.includes(key))
      .sort((a, b) => (b.values.limit ?? 0) - (a.values.limit ?? 0));
    toast(rule ? describeRefusal(rule, lead) : say("refusal.nowhere", { card: theCard(lead) }));
  }
}
