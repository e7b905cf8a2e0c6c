export class Line {
    /** @param {Confirmed} confirmed */
    constructor(confirmed: Confirmed, base?: import("./snapshot.js").Snapshot | null);
    /** @type {string[]} */
    queue: string[];
    confirmed: Confirmed;
    /** @returns {Unsent} */
    get unsent(): Unsent;
    get moves(): string[];
    /** @returns {Game} */
    get shown(): Game;
    /** @returns {Record<string, number>} */
    get turning(): Record<string, number>;
    /**
     * Queues a canonical move, and says whether it shows at once. Throws `IllegalMove`.
     * @param {string} move
     */
    add(move: string): boolean;
    /**
     * Gives the snapshot after a move, or `null` if only the service can tell. Throws `IllegalMove`.
     * @param {string} move
     */
    judge(move: string): import("./snapshot.js").Snapshot | null;
    /** Gives the moves that can go in one request: all of them, or those up to a card's showing. */
    nextBatch(): string[];
    /**
     * Queues as many moves as fit, whether or not we have them already, and gives back the rest.
     * @param {Unsent} unsent
     */
    merge({ version, moves }: Unsent): string[];
    /**
     * Gives the line after the reply to a batch, with no queue. `null` if more than that has happened.
     * @param {PlayedGame} reply
     */
    after(reply: PlayedGame): Line | null;
    /**
     * Takes over an earlier line's queue, and gives all of that line's moves that are lost.
     * @param {Line} earlier
     */
    succeed(earlier: Line): string[];
    #private;
}
import type { Confirmed } from "./reading.js";
import type { Unsent } from "./shelf.js";
import type { Game } from "./api.js";
import type { PlayedGame } from "./api.js";
