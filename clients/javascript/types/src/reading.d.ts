/**
 * Adds a game's opening and history to it.
 * @param {Game} reply
 * @param {Read} read
 * @param {Confirmed | null} [earlier] It saves the requests if nothing has happened since.
 * @returns {Promise<Confirmed>}
 */
export function complete(reply: Game, read: Read, earlier?: Confirmed | null): Promise<Confirmed>;
export function bare(reply: Game): Game;
export function retrace(start: Snapshot, steps: string[], game: Game): Snapshot | null;
/**
 * Gives the snapshot to play on from, or `null` if we lack the game's rules.
 * @param {Confirmed} confirmed
 */
export function snapshotOf({ game, opening, steps }: Confirmed): Snapshot | null;
/** @type {(a: Game["piles"], b: Game["piles"]) => boolean} */
export const lookAlike: (a: Game["piles"], b: Game["piles"]) => boolean;
/**
 * Gets a path below the game's own.
 */
export type Read = (below: string) => Promise<any>;
/**
 * A game as the service has confirmed it, in a form that can be stored.
 */
export type Confirmed = {
    game: Game;
    /**
     * It has no card that the service keeps secret.
     */
    opening: Piles;
    /**
     * The history.
     */
    steps: string[];
};
import type { Game } from "./api.js";
import type { Snapshot } from "./snapshot.js";
import type { Piles } from "./rules/variant.js";
