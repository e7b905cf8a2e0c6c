/** Finding a game's rules: among those that ship with the package, or in its description. */

import { FORMAT } from "./description.js";
import { MalformedInput } from "./errors.js";
import { SHIPPED } from "./shipped.js";
import { Variant } from "./variant.js";

/** @import { Description } from "./description.js" */
/** @typedef {string | {id: string, description?: object | null}} VariantLike A name, or an item of `/v1/variants`. */

/** @param {string} name */
const nameKey = (name) => name.toLowerCase().replace(/[^a-z0-9]/g, "");

/**
 * Gives a variant's rules, or `null` if it is not shipped and has no description that we can read.
 * @param {string} id
 * @param {object | null} [description]
 */
export function rulesOf(id, description) {
  const found = SHIPPED.find((each) => each.id === id) ?? /** @type {Description} */ (description);
  return found?.format === FORMAT ? new Variant(found) : null;
}

/**
 * Throws `MalformedInput` where `rulesOf` gives `null`.
 * @param {VariantLike} variant
 */
export function findRules(variant) {
  const { id, description } =
    variant && typeof variant === "object" ? variant : { id: String(variant), description: null };
  const named = SHIPPED.find(({ id: own, name, other_names = [] }) =>
    [own, name, ...other_names].map(nameKey).includes(nameKey(id)),
  );
  const rules = rulesOf(id, description ?? named);
  if (rules) return rules;
  const ids = SHIPPED.map((each) => each.id).join(", ");
  throw new MalformedInput(`"${id}" is not a variant that this package knows; choose from ${ids}`);
}
