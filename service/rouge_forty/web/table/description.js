/** What the table reads of a variant's description. The JavaScript client interprets the rest. */

/** @import { Variant } from "../api/types.js" */
/** @typedef {{code: string} & Record<string, unknown>} Statement */

/**
 * @typedef {object} Description
 * @property {number} format
 * @property {Statement[][]} statements
 */

const FORMAT = 1;

/**
 * Gives nothing for one of another format, or for a variant that an earlier release's page kept.
 * @param {Variant} variant
 */
export function descriptionOf(variant) {
  const { description } = /** @type {{description?: Description}} */ (variant);
  return description?.format === FORMAT ? description : undefined;
}
