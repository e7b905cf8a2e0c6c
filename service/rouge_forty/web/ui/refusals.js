/** The API's refusals in a player's words. */

import { counted } from "./format.js";

/** @import { Problem } from "../api/request.js" */

/** @type {Record<string, string>} */
const BY_CODE = {
  unauthenticated: "This browser has been signed out. Reload the page to go on as a new guest.",
  forbidden: "You are not allowed to do that here.",
  still_secret: "This deal is still secret. It opens to everyone when its game or challenge ends.",
  not_found: "That is no longer there.",
  game_over: "That game has ended.",
  version_conflict: "That game has changed in the meantime.",
  history_full: "This game has reached its limit of moves. All that is left is to resign.",
  challenge_closed: "Entries for this deal have closed.",
  challenge_not_open: "This deal has not opened yet.",
  too_many_tokens: "That player has too many devices. Sign one out, then try again.",
  too_large: "That is too long to send.",
  no_solver: "That needs the solver, which this game does not have.",
  invalid_request: "Something that you entered cannot be used. Check it and try again.",
};

/** @type {Record<string, string>} */
const BY_FIELD = {
  name: "That name cannot be used. It needs 1 to 32 characters on one line, and something visible among them.",
  label: "Give the device a name of 1 to 100 characters, on one line.",
  seed: "That seed cannot be used. Try a word or a number, of 64 characters at most.",
  code: "A code has 12 letters and digits. Check it and try again.",
  entrants: "That list of players cannot be used. Each finds their player id under Profile.",
  opens_at: "Choose a start within the next year.",
  rounds: "That is too many rounds. Choose fewer.",
  round_seconds: "A tournament can last a year at most. Choose fewer rounds, or shorter ones.",
};

/** @param {number} seconds */
function roughly(seconds) {
  const minutes = Math.max(1, Math.ceil(seconds / 60));
  return minutes < 90 ? counted(minutes, "minute") : counted(Math.ceil(minutes / 60), "hour");
}

/** @param {Problem} problem */
export function refusalInWords({ code, field, retryAfter }) {
  if (code === "rate_limited")
    return `This site has taken as much from your connection as it allows for now. Try again in about ${roughly(retryAfter)}.`;
  const [, entrant] = field.match(/^entrants\[(\d+)\]/) ?? [];
  if (entrant)
    return `Number ${Number(entrant) + 1} in your list is not a player id. Each player finds theirs under Profile.`;
  return BY_FIELD[field] ?? BY_CODE[code] ?? "The service could not do that. Try again shortly.";
}
