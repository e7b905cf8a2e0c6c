/** The variants on offer, which are read once and then at hand everywhere. */

import { recall, remember } from "./memory.js";
import { readAll } from "./request.js";
import { say } from "../words/say.js";

/** @import { Variant } from "./types.js" */

/** @type {Variant[]} */
export const variants = [];

/** @type {Promise<void> | null} */
let reading = null;

/** @param {boolean} once */
async function read(once) {
  variants.splice(0, Infinity, ...(await readAll(["variants"], { once })));
  remember("variants", variants);
}

/**
 * Makes the variants ready. Those of the last visit serve while they are read again.
 * @param {string} [needed] The id of one that the last visit may not have known.
 */
export async function loadVariants(needed) {
  if (!variants.length) variants.push(...(recall("variants") ?? []));
  if (variants.some(({ id }) => !needed || id === needed)) reading ??= read(true).catch(() => {});
  else await (reading = (!variants.length && reading) || read(false).catch(forgetReading));
}

/** @param {unknown} error */
function forgetReading(error) {
  reading = null;
  throw error;
}

/** @param {string} id */
export function variantOf(id) {
  const variant = variants.find((each) => each.id === id);
  if (!variant) throw new Error(say("failure.noSuchGame"));
  return variant;
}

/** The id of the variant that the player last chose, or else of the service's default. */
export function preferredVariant() {
  const chosen = recall("preferences")?.variant;
  return (variants.find(({ id }) => id === chosen) ?? variants[0]).id;
}

/**
 * Whether a variant has hints, solutions and winnable deals on this service.
 * @param {string} id
 */
export const hasSolver = (id) => variantOf(id).solver;

/**
 * The body of a new casual game as the player last chose it, less what the variant cannot give.
 * @param {string} variant
 */
export function preferredDeal(variant) {
  const { winnable, difficulty } = recall("preferences") ?? {};
  if (!hasSolver(variant)) return { variant };
  return difficulty ? { variant, difficulty } : { variant, winnable };
}
