export class Shelf {
    /**
     * @param {StorageLike | undefined} storage
     * @param {string} url Every key holds it, so that no token is offered to another service.
     */
    constructor(storage: StorageLike | undefined, url: string);
    /** @param {string} name */
    read(name: string): any;
    write(name: string, value: unknown): void;
    /** @returns {string[]} The latest is last. */
    gameIds(): string[];
    game(id: string): Confirmed | null;
    /**
     * Keeps a game, in place of the oldest ones that have nothing unsent.
     * @param {Confirmed} confirmed
     */
    keep(confirmed: Confirmed): void;
    /** @param {string} id */
    forget(id: string): void;
    /** @param {string} id */
    hasUnsent(id: string): boolean;
    unsent(id: string): Record<string, Unsent>;
    setUnsent(id: string, author: string, unsent: Unsent | null): void;
    #private;
}
export type StorageLike = {
    getItem(key: string): string | null;
    setItem(key: string, value: string): void;
    removeItem(key: string): void;
};
/**
 * Moves, and the version that they follow.
 */
export type Unsent = {
    version: number;
    moves: string[];
};
import type { Confirmed } from "./reading.js";
