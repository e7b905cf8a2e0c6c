/**
 * Gives the opening position, from either a seed or a whole deck in dealing order.
 * @param {string} [variant]
 * @param {{seed?: string | number | bigint | null, deck?: string | Iterable<string> | null}} [cards]
 */
export function deal(variant?: string, { seed, deck }?: {
    seed?: string | number | bigint | null;
    deck?: string | Iterable<string> | null;
}): Promise<Position>;
/** @import { LegalMove, Pile } from "../api.js" */
/** @import { Piles, Variant } from "./variant.js" */
/** @type {Map<string, Variant>} */
export const VARIANTS: Map<string, Variant>;
/** An immutable position. Get one from `deal`, and the next from `play`. */
export class Position {
    /**
     * @param {Variant} variant
     * @param {Piles} piles
     */
    constructor(variant: Variant, piles: Piles);
    /** @readonly */
    readonly score: number;
    /** @readonly */
    readonly isWon: boolean;
    /** Lists exactly the moves that `play` accepts. Even a won position has some: check `isWon`. */
    legalMoves(): LegalMove[];
    /** Lists the moves to a foundation that can never cost the win. */
    safeMoves(): string[];
    /** Lists the legal moves that surely lose, each with why. */
    warnings(): import("../api.js").MoveWarning[];
    /**
     * Gives the position after a move. Throws `IllegalMove`, or `MalformedInput` for what is no move.
     * @param {string | LegalMove} move
     */
    play(move: string | LegalMove): Position;
    /**
     * Gives what the player sees of each pile, by id.
     * @returns {Record<string, Pile>}
     */
    view(): Record<string, Pile>;
    #private;
}
import type { Variant } from "./variant.js";
import type { LegalMove } from "../api.js";
import type { Pile } from "../api.js";
import type { Piles } from "./variant.js";
