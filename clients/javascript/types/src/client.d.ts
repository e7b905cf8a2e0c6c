/** Dispatches `unauthenticated` when the service refuses its token, and `token` when that is set. */
export class RougeForty extends EventTarget {
    /**
     * @param {object} [options]
     * @param {string | URL} [options.url] The address under which `/v1` lies.
     * @param {string | null} [options.token] With none, the first game makes a guest.
     * @param {StorageLike} [options.storage] Keeps that guest, games and unsent moves.
     * @param {(url: string, init: RequestInit) => Promise<Response>} [options.fetch]
     */
    constructor({ url, token, storage, fetch }?: {
        url?: string | URL | undefined;
        token?: string | null | undefined;
        storage?: StorageLike | undefined;
        fetch?: ((url: string, init: RequestInit) => Promise<Response>) | undefined;
    });
    url: string;
    set token(token: string | null);
    /** Setting it sends on whatever moves the last one was refused for. */
    get token(): string | null;
    /**
     * Deals a game, to a new guest if there is no token.
     * @param {NewGame} [body] That of `POST /v1/games`.
     * @param {Persistence} [options]
     */
    newGame(body?: NewGame, options?: Persistence): Promise<Game>;
    /**
     * Opens a game with its unsent moves: from the storage, if the service cannot be reached.
     * @param {string} id
     * @param {Persistence} [options]
     */
    openGame(id: string, options?: Persistence): Promise<Game>;
    /**
     * Opens a game that you have just had from the API, without asking for it again.
     * @param {GameReply} reply
     * @param {Persistence} [options]
     */
    resumeGame(reply: GameReply, options?: Persistence): Promise<Game>;
    /**
     * Lists the ids of the games that have unsent moves in the storage. Opening one sends them.
     * @param {string} [playerId] Only this player's, where several share the storage.
     */
    unsentGames(playerId?: string): string[];
    /** Clears the storage of the guest, the games and their unsent moves. */
    forget(): void;
    /**
     * Calls any route, as often as it takes to get an answer, and gives its JSON. Throws a `Problem`.
     * @param {string} method
     * @param {string} path Such as `/v1/variants`.
     * @param {Call & Persistence} [options]
     * @returns {Promise<any>}
     */
    request(method: string, path: string, options?: Call & Persistence): Promise<any>;
    /**
     * Makes one try, for a reply that is not JSON. Throws a `Setback` if another may fare better.
     * @param {string} method
     * @param {string} path
     * @param {Call & {signal?: AbortSignal}} [options]
     * @returns {Promise<Response>}
     */
    send(method: string, path: string, options?: Call & {
        signal?: AbortSignal;
    }): Promise<Response>;
    #private;
}
export type Call = {
    body?: object | undefined;
    /**
     * An `Idempotency-Key`, which makes a creation safe to repeat.
     */
    key?: string | undefined;
    /**
     * The solver works on it, so it is given longer to answer.
     */
    thinks?: boolean | undefined;
};
import type { NewGame } from "./api.js";
import type { Persistence } from "./http.js";
import { Game } from "./game.js";
import type { Game as GameReply } from "./api.js";
import type { StorageLike } from "./shelf.js";
