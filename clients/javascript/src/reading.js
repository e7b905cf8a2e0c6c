/** Learning from the service all that it takes to go on with a game. */

import { shuffle } from "./rules/cards.js";
import { IllegalMove } from "./rules/errors.js";
import { VARIANTS } from "./rules/position.js";
import { look } from "./rules/variant.js";
import { begin, follow, fromView, stepOf } from "./snapshot.js";

/** @import { Game } from "./api.js" */
/** @import { Piles } from "./rules/variant.js" */
/** @import { Snapshot } from "./snapshot.js" */
/** @typedef {(below: string) => Promise<any>} Read Gets a path below the game's own. */

/**
 * A game as the service has confirmed it, in a form that can be stored.
 * @typedef {object} Confirmed
 * @property {Game} game
 * @property {Piles} opening It has no card that the service keeps secret.
 * @property {string[]} steps The history.
 */

const HISTORY_PAGE = 500;

/** @type {(a: Game["piles"], b: Game["piles"]) => boolean} */
export const lookAlike = (a, b) =>
  a.every(
    ({ face_down, cards }, n) => face_down === b[n]?.face_down && `${cards}` === `${b[n].cards}`,
  );

/** @type {(game: Game, read: Read) => Promise<string[]>} */
async function readSteps({ version }, read) {
  const steps = [];
  for (let after = ""; steps.length < version;) {
    const { items, next_cursor } = await read(`/history?limit=${HISTORY_PAGE}${after}`);
    steps.push(...items.map(stepOf));
    if (!next_cursor) break;
    after = `&cursor=${encodeURIComponent(next_cursor)}`;
  }
  return steps.slice(0, version);
}

/**
 * Adds a game's opening and history to it.
 * @param {Game} reply
 * @param {Read} read
 * @param {Confirmed | null} [earlier] It saves the requests if nothing has happened since.
 * @returns {Promise<Confirmed>}
 */
export async function complete(reply, read, earlier) {
  const game = bare(reply);
  if (earlier?.game.version === game.version && lookAlike(earlier.game.piles, game.piles))
    return { ...earlier, game };
  const rules = VARIANTS.get(game.variant);
  if (rules && game.commitment === null && (game.seed === null || crypto.subtle)) {
    const { deck, moves = [] } = game.version || game.seed === null ? await read("/record") : {};
    const opening = rules.layOut(deck ?? (await shuffle(String(game.seed), rules.decks)));
    return { game, opening, steps: moves.slice(0, game.version) };
  }
  const [first, steps] = await Promise.all([
    game.version ? read("?at=0") : game,
    readSteps(game, read),
  ]);
  return { game, opening: fromView(first.piles), steps };
}

/**
 * Leaves out what some replies add to a game, above all a token.
 * @type {(reply: Game) => Game}
 */
export function bare(reply) {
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
export function snapshotOf({ game, opening, steps }) {
  const rules = VARIANTS.get(game.variant);
  return rules ? retrace(begin(rules, opening, game.commitment !== null), steps, game) : null;
}
