/** A game as data: the `description` of an item of `/v1/variants`. A falsy field may be left out. */

/** @typedef {{step: number, match: string}} Order How a card follows the one beneath it. */

/**
 * Piles that follow the same rules.
 * @typedef {object} Group
 * @property {string} kind
 * @property {string[]} ids
 * @property {string[]} [sources] The kinds of pile that its cards may come from.
 * @property {string | null} [start] The rank that starts an empty pile, unless any may.
 * @property {Order | null} [build]
 * @property {string} takes What arrives in one move: `one`, `many` or `whole_run`.
 * @property {number | null} [capacity]
 * @property {string} lift What may leave in one move: `none`, `top`, `run` or `any`.
 * @property {Order | null} [run]
 * @property {boolean} [limited_by_space]
 * @property {boolean} [distinct_colors]
 * @property {boolean} [balanced_colors]
 * @property {boolean} [automatic] A table makes these moves unasked. The shipped ones leave it out.
 */

/**
 * @typedef {object} Description
 * @property {number} format
 * @property {string} id
 * @property {string} name
 * @property {string[]} [other_names]
 * @property {number} decks
 * @property {string} suits What the shuffled deck's clubs, diamonds, hearts and spades become.
 * @property {boolean} [numbered_deals]
 * @property {number[]} opening
 * @property {number[]} face_down
 * @property {{to: string, draw: number, redeal?: boolean, needs_filled_piles?: boolean} | null} [deal]
 * @property {string[]} [safe_moves]
 * @property {Group[]} groups
 */

/** The only format that this package interprets. */
export const FORMAT = 1;
