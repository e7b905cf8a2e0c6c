/** What the rules throw. No message names a hidden card. */

const SENTENCES = {
  same_pile: "a pile cannot move onto itself",
  empty_source: "that pile is empty",
  not_a_source: "no card can be taken from that pile",
  not_a_target: "no card can be put on that pile",
  wrong_rank: "the rank does not fit there",
  wrong_color: "the color does not fit there",
  wrong_suit: "the suit does not fit there",
  king_required: "only a King fills an empty pile",
  ace_required: "only an Ace starts a foundation",
  color_taken: "that foundation needs an Ace of the other color",
  incomplete_run: "that foundation takes a whole run, King to Ace",
  foundation_full: "that foundation is complete",
  between_foundations: "a foundation card can only go back to the tableau",
  stock_empty: "there is nothing left to deal",
  nothing_to_undo: "there is no move to take back",
  undo_past_reveal: "on a secret deal, a move that revealed a card is final",
  nothing_to_redo: "no move has just been taken back",
  not_listed: "the service does not list it among the legal moves",
  game_over: "the game is over",
  history_full: "the game has reached its limit of moves",
};

/** @typedef {keyof typeof SENTENCES} Reason */

/** A move that cannot be played now. */
export class IllegalMove extends Error {
  /** @override */
  name = "IllegalMove";

  /**
   * @param {string} move
   * @param {Reason} reason
   */
  constructor(move, reason) {
    super(`${move} cannot be played: ${SENTENCES[reason]}`);
    this.move = move;
    this.reason = reason;
  }
}

/** Text that is no move, seed, deck or variant at all, whatever the position. */
export class MalformedInput extends Error {
  /** @override */
  name = "MalformedInput";
}
