export function advance(now: Snapshot, move: string): Snapshot;
/**
 * Writes an entry of the history as a step: its move, then the cards that it showed.
 * @param {Entry} entry
 */
export function stepOf({ move, transfers, turned_up }: Entry): string;
export function follow(now: Snapshot, step: string): Snapshot;
export function describe(snapshot: Snapshot): Partial<Game>;
/** @type {(rules: Variant, piles: Piles, secret: boolean) => Snapshot} */
export const begin: (rules: Variant, piles: Piles, secret: boolean) => Snapshot;
/**
 * Gives the piles as far as the API's view of them tells.
 * @type {(view: Pile[]) => Piles}
 */
export const fromView: (view: Pile[]) => Piles;
export function isWaiting({ piles }: Snapshot): boolean;
export function moveOf(step: string): string;
export type Redo = {
    move: string;
    rest: Redo;
} | null;
export type Snapshot = {
    rules: Variant;
    /**
     * Whether a move that reveals is final.
     */
    secret: boolean;
    piles: Piles;
    status: Status;
    version: number;
    moveCount: number;
    undoCount: number;
    undo: {
        move: string;
        from: Snapshot;
    } | null;
    redo: Redo;
};
import type { Entry } from "./api.js";
import type { Game } from "./api.js";
import type { Variant } from "./rules/variant.js";
import type { Piles } from "./rules/variant.js";
import type { Pile } from "./api.js";
import type { Status } from "./api.js";
