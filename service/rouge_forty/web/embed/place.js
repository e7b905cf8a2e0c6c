/** Whether the table is on another site, where it has no other screens to lead to. */

/** @import { Game } from "../api/types.js" */

export const isEmbedded = document.documentElement.classList.contains("embedded");

/** What an embedded table's frame tells the screens that it shares with the web client. */
export const hosted = {
  /** The element's attributes. @type {Record<string, string | undefined>} */
  wishes: {},
  /** The name of the game's contest, with its round or date. */
  title: "",
  /** Tells how a contest's game went. @type {((game: Game, signal: AbortSignal) => Promise<HTMLElement>) | null} */
  outcomeOf: null,
};

/**
 * Whether the host has chosen this very game, so that the table does not even restart it.
 * @param {Game} game
 */
export const isPinned = ({ commitment }) =>
  isEmbedded && Boolean(commitment || hosted.wishes["game-id"]);

/**
 * Whether the host has chosen the deal, so that the table offers no other in its place.
 * @param {Game} game
 */
export const isConfined = (game) =>
  isPinned(game) || Boolean(hosted.wishes.seed || hosted.wishes.daily);
