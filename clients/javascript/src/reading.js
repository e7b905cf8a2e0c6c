/** Learning from the service all that it takes to go on with a game. */

import { foreignReply, pathOf, Problem } from "./http.js";
import { rulesOf } from "./rules/catalog.js";
import { IllegalMove } from "./rules/errors.js";
import { fromView, look } from "./rules/piles.js";
import { begin, follow, stepOf } from "./snapshot.js";

/** @import { Game } from "./api.js" */
/** @import { Call, RougeForty } from "./client.js" */
/** @import { Persistence } from "./http.js" */
/** @import { Piles } from "./rules/piles.js" */
/** @import { Snapshot } from "./snapshot.js" */
/** @typedef {(below: string, body?: object) => Promise<any>} Ask Calls a path below the game's own. */

/**
 * A game as the service has confirmed it, in a form that can be stored.
 * @typedef {object} Confirmed
 * @property {Game} game
 * @property {Piles} opening It has no card that the service keeps secret.
 * @property {string[]} steps The history.
 * @property {object | null} [description] The variant's, if the package does not ship it.
 */

const HISTORY_PAGE = 500;

/**
 * Gives the way to a game's routes. It takes no reply that a gateway may have made up.
 * @type {(client: RougeForty, id: string, options: Call & Persistence) => Ask}
 */
export const askerOf = (client, id, options) => async (below, body) => {
  const path = pathOf(id) + below;
  const reply = await client.request(body ? "POST" : "GET", path, { ...options, body });
  if (reply?.piles || reply?.record_version || reply?.next_cursor !== undefined) return reply;
  throw new Problem(foreignReply(client.url + path, 200));
};

/** @type {(a: Game["piles"], b: Game["piles"]) => boolean} */
export const lookAlike = (a, b) =>
  a.every(
    ({ face_down, cards }, n) => face_down === b[n]?.face_down && `${cards}` === `${b[n].cards}`,
  );

/** @type {(game: Game, ask: Ask) => Promise<string[]>} */
async function readSteps({ version }, ask) {
  const steps = [];
  for (let after = ""; steps.length < version;) {
    const { items, next_cursor } = await ask(`/history?limit=${HISTORY_PAGE}${after}`);
    steps.push(...items.map(stepOf));
    if (!next_cursor) break;
    after = `&cursor=${encodeURIComponent(next_cursor)}`;
  }
  return steps.slice(0, version);
}

/**
 * Adds a game's opening and history to it.
 * @param {Game} reply
 * @param {Ask} ask
 * @param {Confirmed | null} earlier It saves the requests if nothing has happened since.
 * @param {object | null} [description]
 * @returns {Promise<Confirmed>}
 */
export async function loadHistory(reply, ask, earlier, description = earlier?.description) {
  const game = withoutToken(reply);
  if (earlier?.game.version === game.version && lookAlike(earlier.game.piles, game.piles))
    return { ...earlier, game, description };
  const rules = rulesOf(game.variant, description);
  if (rules && game.commitment === null && (game.seed === null || crypto.subtle)) {
    const { deck, moves = [] } = game.version || game.seed === null ? await ask("/record") : {};
    const opening = rules.layOut(deck ?? (await rules.shuffle(String(game.seed))));
    return { game, opening, steps: moves.slice(0, game.version), description };
  }
  const [first, steps] = await Promise.all([
    game.version ? ask("?at=0") : game,
    readSteps(game, ask),
  ]);
  return { game, opening: fromView(first.piles), steps, description };
}

/**
 * Leaves out what some replies add to a game, above all a token.
 * @type {(reply: Game) => Game}
 */
export function withoutToken(reply) {
  const fields = Object.entries(reply).filter(
    ([name]) => !["token", "applied", "replayed"].includes(name),
  );
  return /** @type {Game} */ (Object.fromEntries(fields));
}

/**
 * Follows steps by our own rules. Gives `null` unless they lead to what the service shows.
 * @type {(start: Snapshot, steps: string[], game: Game) => Snapshot | null}
 */
export function retrace(start, steps, game) {
  try {
    const snapshot = steps.reduce(follow, start);
    return snapshot.version === game.version && lookAlike(look(snapshot.piles), game.piles)
      ? snapshot
      : null;
  } catch (error) {
    if (error instanceof IllegalMove) return null;
    throw error;
  }
}

/**
 * Gives the snapshot to play on from, or `null` if we lack the game's rules.
 * @param {Confirmed} confirmed
 */
export function snapshotOf({ game, opening, steps, description }) {
  const rules = rulesOf(game.variant, description);
  const revealsAreFinal = game.commitment !== null && !("relaxed" in game && game.relaxed);
  return rules && retrace(begin(rules, opening, revealsAreFinal), steps, game);
}
