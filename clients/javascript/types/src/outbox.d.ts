export class Outbox {
    /**
     * @param {RougeForty} client
     * @param {Shelf} shelf
     * @param {Line} line
     * @param {Listener} listener
     */
    constructor(client: RougeForty, shelf: Shelf, line: Line, listener: Listener);
    /** @type {Setback | Problem | null} */
    trouble: Setback | Problem | null;
    line: Line;
    id: string;
    path: string;
    signal: AbortSignal;
    /**
     * Takes up the unsent moves that the storage holds.
     * @param {Origin} origin
     */
    open({ offline, stored }: Origin): void;
    save(): void;
    /**
     * Sends the queue, unless that is under way. Rejects if it has to stop with moves in it.
     * @returns {Promise<void>}
     */
    send(): Promise<void>;
    settled(): Promise<void>;
    refresh(): Promise<void>;
    close(): void;
    #private;
}
export type Origin = {
    /**
     * The game comes from the storage, not from the service.
     */
    offline?: boolean | undefined;
    /**
     * What the storage had before the service was asked.
     */
    stored?: Confirmed | undefined;
};
export type Listener = {
    onChange: () => void;
    onConflict: (dropped: string[], problem: Problem | null) => void;
};
import { Setback } from "./http.js";
import { Problem } from "./http.js";
import { Line } from "./line.js";
import type { RougeForty } from "./client.js";
import type { Shelf } from "./shelf.js";
import type { Confirmed } from "./reading.js";
