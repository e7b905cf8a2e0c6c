/** What the player holds, and what a tap, a drop or a key does with it. */

import { isRun, theCard } from "../cards/names.js";
import { hasWaste, placeOf, withId } from "../table/piles.js";
import { settings } from "../table/settings.js";
import { describeRefusal, describeRun, pileName } from "../table/words.js";
import { narrate, toast } from "../ui/notices.js";
import { dealOf, distinctChoices, movesOf } from "./choices.js";
import { say } from "../words/say.js";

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
    const { game, live } = this.session;
    if (game.status !== "playing") return;
    if (!dealOf(game)) return toast(say("refusal.stock_empty"));
    // A deal onto the tableau would bury cards that the player has not seen yet.
    if (hasWaste(game.piles) || !Object.keys(live.turning).length) this.session.play("deal");
  }

  /**
   * A tap on a card plays it if it has one place to go, and otherwise picks it up. Choosing a whole
   * pile, as the keyboard does, always picks up. The next choice is the place to put it down.
   * @param {Hold} choice
   */
  choose(choice) {
    if (placeOf(this.board.variant, choice.pile).kind === "stock") return this.deal();
    if (this.session.game.status !== "playing") return;
    const held = this.#held;
    const { game } = this.session;
    this.release();
    if (!held) return this.#pickUp(choice);
    if (held.pile === choice.pile) {
      const [likeliest] = distinctChoices(game, movesOf(game, held));
      if (held.count !== choice.count) return this.#pickUp(choice);
      return likeliest ? this.session.playOrWarn(likeliest) : this.#refuse(held);
    }
    const fits = movesOf(game, held).some((move) => move.target === choice.pile);
    const changedMind = !fits && choice.count !== null && movesOf(game, choice).length > 0;
    return changedMind ? this.#pickUp(choice) : this.#putDown(held, choice.pile);
  }

  /**
   * @param {Grip} grip
   * @param {string} target
   */
  drop(grip, target) {
    this.#putDown(grip, target);
  }

  /** @param {Hold} hold */
  #pickUp(hold) {
    const { game } = this.session;
    const { pile, count } = hold;
    if (!this.board.leadOf({ pile, count: count ?? 1 }))
      return count ? toast(say("refusal.faceDown")) : undefined;
    const choices = distinctChoices(game, movesOf(game, hold));
    if (count !== null && choices.length === 1) return this.session.playOrWarn(choices[0]);
    const likeliest = count !== null && settings().oneTap && this.session.live.tap(pile, count);
    if (likeliest) return this.session.play(likeliest.move);
    if (count !== null && !choices.length) return this.#refuse(hold);
    this.#held = hold;
    const nameOf = (/** @type {string} */ id) => pileName(placeOf(this.board.variant, id));
    const targets = this.showTargets(hold).map(nameOf).join(", ");
    toast("");
    return narrate(
      say(targets ? "heard.pickedUp" : "heard.pickedUpStuck", { pile: nameOf(pile), targets }),
    );
  }

  /** @param {Hold} hold */
  #refuse({ pile, count }) {
    const grip = { pile, count: count ?? 1 };
    const lead = this.board.leadOf(grip);
    for (const card of this.board.cardsIn(grip)) card.shake();
    if (lead) toast(say("refusal.nowhere", { card: theCard(lead) }));
  }

  /**
   * @param {Hold} hold
   * @param {string} target
   */
  #putDown({ pile, count }, target) {
    const { session } = this;
    const legal = movesOf(session.game, { pile, count: null }).find(
      (move) => move.target === target,
    );
    if (legal && (count === null || count === legal.count)) return session.playOrWarn(legal);
    const { cards } = withId(session.game.piles, pile);
    const lead = cards[cards.length - (count ?? 1)];
    const card = theCard(lead);
    if (legal)
      return toast(
        say("refusal.otherCards", { card, cards: describeRun(cards.slice(-legal.count), theCard) }),
      );
    const reason = session.live.whyNot(`${pile}-${target}`) ?? "";
    const isCovered = count !== null && count > 1 && !isRun(cards.slice(-count));
    return toast(
      isCovered
        ? say("refusal.covered", { card })
        : describeRefusal(reason, lead, withId(session.game.piles, target)),
    );
  }
}
