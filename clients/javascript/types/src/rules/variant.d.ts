/**
 * Gives a move's canonical text, such as `t8-t5`.
 * @param {string | {move: string}} move
 * @param {string[]} pileIds
 */
export function parseMove(move: string | {
    move: string;
}, pileIds: string[]): string;
/** @import { LegalMove, MoveWarning, Pile as PileView } from "../api.js" */
/** @import { Reason } from "./errors.js" */
/** @typedef {{id: string, kind: string, down: string[], up: string[]}} Pile Cards are bottom first. */
/** @typedef {Record<string, Pile>} Piles By id, in the API's order. They are never changed. */
/** Stands for a card of a secret deal that the service has yet to show. */
export const UNSEEN: "";
/** @type {(prefix: string, count: number) => string[]} */
export const numbered: (prefix: string, count: number) => string[];
export function ofKind(piles: Piles, kind: string): Pile[];
/** @type {(piles: Piles, changed: Pile[]) => Piles} */
export const withPiles: (piles: Piles, changed: Pile[]) => Piles;
export function scoreOf(piles: Piles): number;
/**
 * Gives what a player may see. A card that has yet to be shown counts as face down.
 * @type {(piles: Piles) => PileView[]}
 */
export const look: (piles: Piles) => PileView[];
/** One game's rules. A variant extends this with a `deal` and a `foundationCount`. */
export class Variant {
    /**
     * @param {object} layout
     * @param {number} layout.decks
     * @param {Record<string, string[]>} layout.places The ids of the piles above the tableau, by kind.
     * @param {[size: number, faceDown: number][]} layout.opening One for each tableau pile.
     */
    constructor({ decks, places, opening }: {
        decks: number;
        places: Record<string, string[]>;
        opening: [size: number, faceDown: number][];
    });
    decks: number;
    places: {
        tableau: string[];
    };
    opening: [size: number, faceDown: number][];
    /**
     * Deals row by row. The rest is the stock.
     * @param {string[]} deck
     * @returns {Piles}
     */
    layOut(deck: string[]): Piles;
    /** @param {Piles} piles */
    isWon(piles: Piles): boolean;
    /**
     * Lists the legal moves in the service's order: up, across, back down, and the deal.
     * @param {Piles} piles
     * @returns {LegalMove[]}
     */
    legalMoves(piles: Piles): LegalMove[];
    /**
     * Gives the piles after `deal` or a canonical move between two piles. Throws `IllegalMove`.
     * @param {Piles} piles
     * @param {string} move
     */
    play(piles: Piles, move: string): Piles;
    judge(piles: Piles, source: Pile, target: Pile): number | Reason;
    /** @param {Pile} pile */
    givesCards(pile: Pile): boolean;
    deal(piles: Piles): Piles | null;
    foundationCount(piles: Piles, run: string[], target: Pile): number | Reason;
    warnings(piles: Piles, legalMoves: LegalMove[]): MoveWarning[];
    safeMoves(piles: Piles, legalMoves: LegalMove[]): string[];
}
/**
 * Cards are bottom first.
 */
export type Pile = {
    id: string;
    kind: string;
    down: string[];
    up: string[];
};
/**
 * By id, in the API's order. They are never changed.
 */
export type Piles = Record<string, Pile>;
import type { Pile as PileView } from "../api.js";
import type { LegalMove } from "../api.js";
import type { Reason } from "./errors.js";
import type { MoveWarning } from "../api.js";
