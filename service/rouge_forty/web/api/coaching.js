/** The routes that need a solver. */

import { isSecret } from "./games.js";
import { request } from "./request.js";
import { hasSolver } from "./variants.js";

/** @import { Options } from "./request.js" */
/** @import { Game, Hint, Outlook, Review, Solution } from "./types.js" */

/** @type {(id: string, question: string, options: Options) => Promise<any>} */
const ask = (id, question, options) =>
  request("GET", ["games", id, question], { ...options, thinks: true });

/**
 * Whether the service gives hints, solutions and a review for this game.
 * @param {Game} game
 */
export const isCoached = (game) => hasSolver(game.variant) && !isSecret(game);

/**
 * Whether the service gives hints, which a relaxed contest has while its deal is still secret.
 * @param {Game} game
 */
export const hasHints = (game) => hasSolver(game.variant) && (game.relaxed || !isSecret(game));

/** @type {(id: string, signal: AbortSignal) => Promise<Hint>} */
export const getHint = (id, signal) => ask(id, "hint", { signal });

/** @type {(id: string, options: Options) => Promise<Outlook>} */
export const getOutlook = (id, options) => ask(id, "outlook", options);

/** @type {(id: string, query: {at: number | string, entries?: boolean}, options: Options) => Promise<Solution>} */
export const getSolution = (id, query, options) => ask(id, "solution", { ...options, query });

/** @type {(id: string, signal: AbortSignal) => Promise<Review>} */
export const getReview = (id, signal) => ask(id, "review", { signal });
