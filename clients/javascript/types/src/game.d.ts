/** @import { Hint, LegalMove, Outlook } from "./api.js" */
/** @import { RougeForty } from "./client.js" */
/** @import { Persistence } from "./http.js" */
/** @import { Line } from "./line.js" */
/** @import { Origin } from "./outbox.js" */
/** @import { Shelf } from "./shelf.js" */
/**
 * @typedef {object} Conflict
 * @property {string[]} dropped The moves that were lost, in order.
 * @property {Problem | null} problem The service's refusal, if it made one.
 */
/**
 * @typedef {object} Events
 * @property {CustomEvent<{move: string | null}>} change It has the move, if one has just been shown.
 * @property {CustomEvent<Conflict>} conflict
 */
/** Get one from a client's `newGame` or `openGame`. */
export class Game extends EventTarget {
    /**
     * @param {RougeForty} client
     * @param {Shelf} shelf
     * @param {Line} line
     * @param {Origin} origin
     */
    constructor(client: RougeForty, shelf: Shelf, line: Line, origin: Origin);
    /** The API's game, as it is after every move made so far. */
    get shown(): import("./api.js").Game;
    /** The API's game, as the service last confirmed it. */
    get confirmed(): import("./api.js").Game;
    get id(): string;
    get piles(): import("./api.js").Pile[];
    get legalMoves(): LegalMove[];
    get safeMoves(): string[];
    get warnings(): import("./api.js").MoveWarning[];
    get status(): import("./api.js").Status;
    get score(): number;
    get canUndo(): boolean;
    get redoMove(): string | null;
    /** Every move made so far, with `undo` and `resign` kept. */
    get moves(): string[];
    /** For each pile, how many of its face-down cards lie on top until the service shows them. */
    get turning(): Record<string, number>;
    /** How many moves the service has yet to confirm. */
    get pending(): number;
    /** What holds up sending, or `null`. */
    get trouble(): Problem | import("./http.js").Setback | null;
    /**
     * Makes a move. Throws `IllegalMove`, or `MalformedInput` for what is no move at all.
     * @param {string | LegalMove} move
     */
    play(move: string | LegalMove): void;
    /**
     * Gives the reason for which `play` would refuse a move, or `null`.
     * @param {string | LegalMove} move
     */
    whyNot(move: string | LegalMove): "same_pile" | "empty_source" | "not_a_source" | "not_a_target" | "wrong_rank" | "wrong_color" | "wrong_suit" | "king_required" | "ace_required" | "color_taken" | "incomplete_run" | "foundation_full" | "between_foundations" | "stock_empty" | "nothing_to_undo" | "undo_past_reveal" | "nothing_to_redo" | "not_listed" | "game_over" | "history_full" | null;
    /**
     * Plays moves that were kept elsewhere, but for those that the game has. Gives any that do not fit.
     * @param {{version: number, moves: string[]}} kept The moves, and the version that they follow.
     */
    merge({ version, moves }: {
        version: number;
        moves: string[];
    }): string[];
    undo(): void;
    redo(): void;
    /**
     * Picks the move for a tap on a pile's top `count` cards: to a foundation, else onto cards, else
     * to an empty pile. A tap on the stock deals.
     * @param {string} pile
     * @param {number} [count]
     * @returns {LegalMove | null}
     */
    tap(pile: string, count?: number): LegalMove | null;
    /** Resolves once nothing is pending. Rejects, and keeps the moves, if the token is refused. */
    settled(): Promise<void>;
    /** Reads the game again, for moves made elsewhere or a deadline that has passed. */
    refresh(): Promise<void>;
    /** Stops sending. Moves that are pending stay in the storage, for `openGame`. */
    close(): void;
    /** @returns {Promise<Hint>} */
    hint(): Promise<Hint>;
    /** @returns {Promise<Outlook>} */
    outlook(): Promise<Outlook>;
    /** Ends the game, and gives it as the service has it. Rejects if it had moved on elsewhere. */
    resign(): Promise<import("./api.js").Game>;
    /**
     * Resigns the game if it is in play, and gives a new one on the same deal.
     * @param {Pick<Persistence, "onSetback">} [options]
     * @returns {Promise<Game>}
     */
    restart(options?: Pick<Persistence, "onSetback">): Promise<Game>;
    /**
     * @template {string} Name
     * @param {Name} name
     * @param {((event: Name extends keyof Events ? Events[Name] : Event) => void) | {handleEvent(event: Event): void} | null} listener
     * @param {Parameters<EventTarget["addEventListener"]>[2]} [options]
     * @override
     */
    override addEventListener<Name extends string>(name: Name, listener: ((event: Name extends keyof Events ? Events[Name] : Event) => void) | {
        handleEvent(event: Event): void;
    } | null, options?: Parameters<EventTarget["addEventListener"]>[2]): void;
    #private;
}
export type Conflict = {
    /**
     * The moves that were lost, in order.
     */
    dropped: string[];
    /**
     * The service's refusal, if it made one.
     */
    problem: Problem | null;
};
export type Events = {
    /**
     * It has the move, if one has just been shown.
     */
    change: CustomEvent<{
        move: string | null;
    }>;
    conflict: CustomEvent<Conflict>;
};
import type { LegalMove } from "./api.js";
import { Problem } from "./http.js";
import type { Hint } from "./api.js";
import type { Outlook } from "./api.js";
import type { Persistence } from "./http.js";
import type { RougeForty } from "./client.js";
import type { Shelf } from "./shelf.js";
import type { Line } from "./line.js";
import type { Origin } from "./outbox.js";
