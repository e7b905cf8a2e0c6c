/** What the rules throw. No message names a hidden card. */

/**
 * The facts of a refusal, for a sentence in any language. Each key has those that bear on it.
 * @typedef {object} Values
 * @property {string} [card] The card that would lead.
 * @property {string} [top] The target's top card.
 * @property {string} [kind] The kind of the pile at fault.
 * @property {string} [match] What the suits must be: `alternate`, `color`, `suit` or `any`.
 * @property {number} [step] Whether the target builds up, 1, or down, -1.
 * @property {number | null} [count]
 * @property {number[]} [counts] The numbers of cards that could go.
 * @property {number} [limit]
 * @property {string[]} [piles]
 */

/** @type {Record<string, string>} */
const MATCHES = {
  alternate: "in alternating colors",
  color: "in one color",
  suit: "in one suit",
  any: "in any suits",
};

/** @param {Values} values */
const notNext = ({ card, top, step, match = "" }) =>
  `${card} does not follow ${top}, as that pile builds ${step === 1 ? "up" : "down"} ${MATCHES[match]}`;

/** @satisfies {Record<string, string | ((values: Values) => string)>} */
const SENTENCES = {
  same_pile: "a pile cannot move onto itself",
  empty_source: "that pile is empty",
  not_a_source: "no card can be taken from that pile",
  not_a_target: "no card can be put on that pile",
  wrong_rank: notNext,
  wrong_color: notNext,
  wrong_suit: notNext,
  king_required: "only a King fills an empty pile",
  ace_required: "only an Ace starts a foundation",
  color_taken: "that foundation needs an Ace of the other color",
  incomplete_run: ({ match = "" }) =>
    `that foundation takes a whole run, King to Ace ${MATCHES[match]}`,
  foundation_full: "that foundation is complete",
  cell_full: ({ top }) => `a cell holds one card, and that one has ${top}`,
  between_foundations: "a foundation card can only go back to the tableau",
  not_a_run: ({ match = "" }) => `cards move together only as a run ${MATCHES[match]}`,
  top_only: "only the top card of that pile can move",
  one_card: ({ kind }) => `a ${kind} takes one card at a time`,
  run_too_long: ({ count, limit }) =>
    `the empty cells and piles let ${limit} move there together, not ${count}`,
  wrong_count: ({ count, counts = [] }) => `${counts.join(" or ")} can move there, not ${count}`,
  stock_empty: "there is nothing left to deal",
  no_stock: "this game has no stock",
  empty_pile: ({ piles = [] }) => `fill ${piles.join(", ")} first, as no pile may be empty`,
  nothing_to_undo: "there is no move to take back",
  undo_past_reveal: "on a secret deal, a move that revealed a card is final",
  nothing_to_redo: "no move has just been taken back",
  not_listed: "the service does not list it among the legal moves",
  game_over: "the game is over",
  history_full: "the game has reached its limit of moves",
};

/** @typedef {keyof typeof SENTENCES} Key */
/** @typedef {Exclude<Key, "top_only" | "one_card" | "no_stock">} Reason */

/** A move that cannot be played now. */
export class IllegalMove extends Error {
  /** @override */
  name = "IllegalMove";

  /**
   * @param {string} move
   * @param {Reason} reason
   * @param {{key?: Key, values?: Values}} [words]
   */
  constructor(move, reason, { key = reason, values = {} } = {}) {
    const sentence = SENTENCES[key];
    const detail = typeof sentence === "string" ? sentence : sentence(values);
    super(`${move} cannot be played: ${detail}`);
    this.move = move;
    /** The one that the service would give. */
    this.reason = reason;
    /** It names the sentence, which for a move with a count is about just those cards. */
    this.key = key;
    this.values = values;
    this.detail = detail;
  }
}

/** Text that is no move, seed, deck or variant at all, whatever the position. */
export class MalformedInput extends Error {
  /** @override */
  name = "MalformedInput";
}
