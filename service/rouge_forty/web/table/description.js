/** What the table reads of a variant's description. The JavaScript client interprets the rest. */

/** @import { Variant } from "../api/types.js" */
/** @typedef {{code: string} & Record<string, unknown>} Statement */

/**
 * @typedef {object} Description
 * @property {number} format
 * @property {boolean} numbered_deals
 * @property {number[]} face_down
 * @property {{redeal: boolean} | null} deal
 * @property {{ids: string[], automatic: boolean}[]} groups
 * @property {Statement[][]} statements
 */

const FORMAT = 1;

/**
 * Gives nothing for one of another format, or for a variant that an earlier release's page kept.
 * @param {Variant} variant
 */
export function descriptionOf(variant) {
  const description = /** @type {Description | undefined} */ (variant.description);
  return description?.format === FORMAT ? description : undefined;
}

/**
 * Lists the piles to which the table sends cards unasked.
 * @param {Variant} variant
 */
export const automaticPiles = (variant) =>
  descriptionOf(variant)?.groups.flatMap(({ ids, automatic }) => (automatic ? ids : [])) ?? [];

/**
 * Whether any card of a deal starts face down.
 * @param {Variant} variant
 */
export function hidesCards(variant) {
  const description = descriptionOf(variant);
  return !description || Boolean(description.deal) || description.face_down.some(Boolean);
}
