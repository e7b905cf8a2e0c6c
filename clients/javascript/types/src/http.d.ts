/**
 * Gives the error that stands for a reply.
 * @param {Response} response
 */
export function failureOf(response: Response): Promise<Problem | Setback>;
/**
 * @typedef {object} Persistence
 * @property {AbortSignal} [signal]
 * @property {boolean} [once] Give up at the first setback.
 * @property {(setback: Setback) => void} [onSetback] Called before each wait to try again.
 */
/**
 * Runs `attempt` until it throws no `Setback`, or the signal aborts.
 * @template Value
 * @param {() => Promise<Value>} attempt
 * @param {Persistence} [options]
 * @returns {Promise<Value>}
 */
export function persist<Value>(attempt: () => Promise<Value>, { signal, once, onSetback }?: Persistence): Promise<Value>;
/** @typedef {{code: string, detail?: string, reason?: string | null, errors?: {field: string, message: string}[] | null}} Refusal */
/** The service's refusal. Its `code` is `not_the_api` if something else, such as a proxy, answered. */
export class Problem extends Error {
    /** @param {Refusal & {status?: number, retryAfter?: number}} problem */
    constructor({ code, detail, status, reason, errors, retryAfter }: Refusal & {
        status?: number;
        retryAfter?: number;
    });
    code: string;
    status: number;
    detail: string;
    /** The seconds until a spent allowance is back. */
    retryAfter: number;
    reason: string | null;
    errors: {
        field: string;
        message: string;
    }[] | null;
    /** The first field at fault, if any is. */
    field: string;
}
/** A failure that a later try may not meet. Its `code` is a problem's, or `no_reply`. */
export class Setback extends Error {
    /**
     * @param {string} [code]
     * @param {number} [waitMs] How long the service asked us to stay away.
     */
    constructor(code?: string, waitMs?: number);
    code: string;
    waitMs: number;
}
/**
 * Waits until the time is up, the signal aborts, or a browser says that it is online again.
 * @type {(milliseconds: number, signal?: AbortSignal) => Promise<void>}
 */
export const pause: (milliseconds: number, signal?: AbortSignal) => Promise<void>;
export function newKey(): string;
export function pathOf(id: string): string;
export type Persistence = {
    signal?: AbortSignal | undefined;
    /**
     * Give up at the first setback.
     */
    once?: boolean | undefined;
    /**
     * Called before each wait to try again.
     */
    onSetback?: ((setback: Setback) => void) | undefined;
};
export type Refusal = {
    code: string;
    detail?: string;
    reason?: string | null;
    errors?: {
        field: string;
        message: string;
    }[] | null;
};
