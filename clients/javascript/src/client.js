/** One player's way to one service. */

import { Game } from "./game.js";
import { failureOf, newKey, pathOf, persist, Problem, Setback } from "./http.js";
import { Line } from "./line.js";
import { complete } from "./reading.js";
import { Shelf } from "./shelf.js";

/** @import { Game as GameReply, NewGame } from "./api.js" */
/** @import { Persistence } from "./http.js" */
/** @import { Confirmed } from "./reading.js" */
/** @import { StorageLike } from "./shelf.js" */

/**
 * @typedef {object} Call
 * @property {object} [body]
 * @property {string} [key] An `Idempotency-Key`, which makes a creation safe to repeat.
 * @property {boolean} [thinks] The solver works on it, so it is given longer to answer.
 */

const PATIENCE_MS = 15_000;
const SOLVER_PATIENCE_MS = 120_000;
// After this long, a game that is in the storage opens from there.
const OPENING_PATIENCE_MS = 4000;

/** @returns {never} */
function loseReply() {
  throw new Setback();
}

/**
 * Runs a task under a signal that also aborts after a time.
 * @template Value
 * @param {number} milliseconds
 * @param {AbortSignal | undefined} signal
 * @param {(signal: AbortSignal) => Promise<Value>} task
 */
async function within(milliseconds, signal, task) {
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(new Setback()), milliseconds);
  return task(signal ? AbortSignal.any([signal, late.signal]) : late.signal).finally(() =>
    clearTimeout(timer),
  );
}

/** Dispatches `unauthenticated` when the service refuses its token, and `token` when that is set. */
export class RougeForty extends EventTarget {
  #fetch;
  #shelf;
  /** @type {string | null} */
  #token;
  /** @type {string | null | undefined} */
  #refusedToken;
  /** @type {Promise<void> | null} */
  #signingUp = null;

  /**
   * @param {object} [options]
   * @param {string | URL} [options.url] The address under which `/v1` lies.
   * @param {string | null} [options.token] With none, the first game makes a guest.
   * @param {StorageLike} [options.storage] Keeps that guest, games and unsent moves.
   * @param {(url: string, init: RequestInit) => Promise<Response>} [options.fetch]
   */
  constructor({ url = "http://127.0.0.1:8000", token, storage, fetch } = {}) {
    super();
    const page = globalThis.location?.href;
    const address = page || /^\s*https?:\/\//i.test(String(url)) ? new URL(url, page) : null;
    if (!address?.protocol.startsWith("http"))
      throw new TypeError(`url must begin with http:// or https://, unlike "${url}"`);
    this.url = address.origin + address.pathname.replace(/(\/v1)?\/*$/, "");
    this.#fetch = fetch ?? ((...call) => globalThis.fetch(...call));
    this.#shelf = new Shelf(storage, this.url);
    this.#token = token?.trim() || this.#shelf.read("guest");
  }

  /** Setting it sends on whatever moves the last one was refused for. */
  get token() {
    return this.#token;
  }

  set token(token) {
    this.#token = token?.trim() || null;
    this.dispatchEvent(new Event("token"));
  }

  /**
   * Deals a game, to a new guest if there is no token.
   * @param {NewGame} [body] That of `POST /v1/games`.
   * @param {Persistence} [options]
   */
  async newGame(body = {}, options = {}) {
    const call = {
      ...options,
      body,
      key: newKey(),
      thinks: Boolean(body.winnable || body.difficulty),
    };
    const create = async () => {
      // The route could make the guest itself, but a repeat would then make a second one.
      if (!this.#token)
        await (this.#signingUp ??= this.#signUp(options).finally(() => (this.#signingUp = null)));
      return this.request("POST", "/v1/games", call);
    };
    const created = await create().catch((error) => {
      const isDeadGuest =
        error?.code === "unauthenticated" && this.#token === this.#shelf.read("guest");
      if (!isDeadGuest) throw error;
      this.#token = null;
      this.#shelf.write("guest", null);
      return create();
    });
    return this.resumeGame(created, options);
  }

  /** @param {Persistence} options */
  async #signUp(options) {
    const { token } = await this.request("POST", "/v1/players", options);
    if (this.#token) return;
    // Another tab may have been quicker, and its games belong to its guest.
    this.token = this.#shelf.read("guest") ?? token;
    this.#shelf.write("guest", this.#token);
  }

  /**
   * Opens a game with its unsent moves: from the storage, if the service cannot be reached.
   * @param {string} id
   * @param {Persistence} [options]
   */
  async openGame(id, options = {}) {
    if (!/[^.]/.test(id ?? ""))
      throw new Problem({ code: "not_found", status: 404, detail: "a game needs an id" });
    const stored = this.#shelf.game(id) ?? undefined;
    /** @param {Persistence} how */
    const open = async (how) =>
      this.#resume(await this.request("GET", pathOf(id), how), how, stored);
    if (!stored) return open(options);
    try {
      return await within(OPENING_PATIENCE_MS, options.signal, (signal) =>
        open({ signal, once: true }),
      );
    } catch (error) {
      if (error instanceof Setback || (error instanceof Problem && error.status >= 500))
        return new Game(this, this.#shelf, new Line(stored), { offline: true });
      if (error instanceof Problem && error.code === "not_found") this.#shelf.forget(id);
      throw error;
    }
  }

  /**
   * Opens a game that you have just had from the API, without asking for it again.
   * @param {GameReply} reply
   * @param {Persistence} [options]
   */
  resumeGame(reply, options = {}) {
    return this.#resume(reply, options);
  }

  /** @type {(reply: GameReply, options: Persistence, stored?: Confirmed) => Promise<Game>} */
  async #resume(reply, options, stored) {
    const read = (/** @type {string} */ below) =>
      this.request("GET", pathOf(reply.id) + below, options);
    const confirmed = await complete(reply, read, this.#shelf.game(reply.id));
    return new Game(this, this.#shelf, new Line(confirmed), { stored });
  }

  /**
   * Lists the ids of the games that have unsent moves in the storage. Opening one sends them.
   * @param {string} [playerId] Only this player's, where several share the storage.
   */
  unsentGames(playerId) {
    const ids = this.#shelf.gameIds().filter((id) => this.#shelf.hasUnsent(id));
    return ids.filter((id) => !playerId || this.#shelf.game(id)?.game.player.id === playerId);
  }

  /** Clears the storage of the guest, the games and their unsent moves. */
  forget() {
    for (const id of this.#shelf.gameIds()) this.#shelf.forget(id);
    this.#shelf.write("guest", null);
  }

  /**
   * Calls any route, as often as it takes to get an answer, and gives its JSON. Throws a `Problem`.
   * @param {string} method
   * @param {string} path Such as `/v1/variants`.
   * @param {Call & Persistence} [options]
   * @returns {Promise<any>}
   */
  request(method, path, options = {}) {
    /** @param {AbortSignal} signal */
    const attempt = async (signal) => {
      const response = await this.send(method, path, { ...options, signal });
      const reply = response.status === 204 ? null : await response.json().catch(loseReply);
      options.signal?.throwIfAborted();
      return reply;
    };
    const patience = options.thinks ? SOLVER_PATIENCE_MS : PATIENCE_MS;
    return persist(() => within(patience, options.signal, attempt), options);
  }

  /**
   * Makes one try, for a reply that is not JSON. Throws a `Setback` if another may fare better.
   * @param {string} method
   * @param {string} path
   * @param {Call & {signal?: AbortSignal}} [options]
   * @returns {Promise<Response>}
   */
  async send(method, path, options = {}) {
    const [{ body, key, signal }, token, fetch] = [options, this.#token, this.#fetch];
    if (token && /[^!-~]/.test(token))
      throw new Problem({
        code: "unauthenticated",
        status: 401,
        detail: "the token has characters that none has",
      });
    const headers = {
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(body && { "Content-Type": "application/json" }),
      ...(key && { "Idempotency-Key": key }),
    };
    /** @type {RequestInit} */
    const init = {
      method,
      headers,
      body: body && JSON.stringify(body),
      signal,
      redirect: "manual",
    };
    const response = await (async () => fetch(this.url + path, init))().catch(loseReply);
    if (response.ok) return response;
    const failure = await failureOf(response);
    if (
      failure.code === "unauthenticated" &&
      token === this.#token &&
      token !== this.#refusedToken
    ) {
      this.#refusedToken = token;
      this.dispatchEvent(new Event("unauthenticated"));
    }
    if (failure.code === "unauthenticated" && token !== this.#token)
      return this.send(method, path, options);
    throw failure;
  }
}
