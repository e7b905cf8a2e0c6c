/** The API's refusals in a player's words. */

import { locale, say, sayIfKnown } from "../words/say.js";

/** @import { Problem } from "../api/request.js" */

/**
 * The refusals that only the English pages can meet, by field or by code.
 * @type {Record<string, string>}
 */
const OF_PAGES = {
  too_many_tokens: "That player has too many devices. Sign one out, then try again.",
  name: "That name cannot be used. It needs 1 to 32 characters on one line, and something visible among them.",
  label: "Give the device a name of 1 to 100 characters, on one line.",
  code: "A code has 12 letters and digits. Check it and try again.",
  entrants: "That list of players cannot be used. Each finds their player id under Profile.",
  opens_at: "Choose a start within the next year.",
  rounds: "That is too many rounds. Choose fewer.",
  round_seconds: "A tournament can last a year at most. Choose fewer rounds, or shorter ones.",
};

/** @param {number} seconds */
function roughly(seconds) {
  const minutes = Math.max(1, Math.ceil(seconds / 60));
  const [count, unit] = minutes < 90 ? [minutes, "minute"] : [Math.ceil(minutes / 60), "hour"];
  return count.toLocaleString(locale(), { style: "unit", unit, unitDisplay: "long" });
}

/** @param {Problem} problem */
export function refusalInWords({ code, field, retryAfter }) {
  if (code === "rate_limited") return say("problem.rate_limited", { wait: roughly(retryAfter) });
  const [, entrant] = field.match(/^entrants\[(\d+)\]/) ?? [];
  if (entrant)
    return `Number ${Number(entrant) + 1} in your list is not a player id. Each player finds theirs under Profile.`;
  const ofField = OF_PAGES[field] ?? sayIfKnown(`field.${field}`);
  return ofField ?? OF_PAGES[code] ?? sayIfKnown(`problem.${code}`) ?? say("failure.service");
}
