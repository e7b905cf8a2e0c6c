/** One player's way to one service. It owns who is signed in, and what is unsent. */

import { emit, Emitter } from "./events.js";
import { Game } from "./game.js";
import { GameStorage } from "./game-storage.js";
import { contentOf, failureOf, loseReply, newKey, persist, Problem, within } from "./http.js";
import { Identity } from "./identity.js";
import { Leftovers } from "./leftovers.js";
import { willPass } from "./outbox.js";
import { PendingMoves } from "./pending-moves.js";
import { askerOf, loadHistory } from "./reading.js";
import { rulesOf } from "./rules/catalog.js";
import { checkStorage } from "./store.js";

/** @import { CreatedGame, Game as GameReply, NewGame, Variant } from "./api.js" */
/** @import { Conflict } from "./game.js" */
/** @import { Persistence } from "./http.js" */
/** @import { SignedInPlayer } from "./identity.js" */
/** @import { Origin } from "./outbox.js" */
/** @import { Confirmed } from "./reading.js" */
/** @import { StorageLike } from "./store.js" */

/**
 * @typedef {object} Call
 * @property {object} [body]
 * @property {string} [key] An `Idempotency-Key`, which makes a creation safe to repeat.
 * @property {boolean} [thinks] The solver works on it, so it is given longer to answer.
 * @property {string | null} [token] To send in place of the client's, whoever signs in meanwhile.
 */

/**
 * @typedef {object} ClientEvents
 * @property {Event} token Another player is signed in, or nobody, or the same one by another token.
 * @property {CustomEvent<{player: SignedInPlayer | null}>} unauthenticated
 * @property {CustomEvent<Conflict & {id: string}>} conflict That of a game which had no listener.
 */

const PATIENCE_MS = 15_000;
const SOLVER_PATIENCE_MS = 120_000;
// After this long, a game that is in the storage opens from there.
const OPENING_PATIENCE_MS = 4000;

/** @type {(error: unknown, code: string) => error is Problem} */
const isProblem = (error, code) => error instanceof Problem && error.code === code;

/** @extends {Emitter<ClientEvents>} */
export class RougeForty extends Emitter {
  #fetch;
  #identity;
  #games;
  #leftovers = new Leftovers(
    async () => {
      const id =
        this.player && (this.player.id ?? (await this.request("GET", "/v1/players/me")).id);
      return id ? this.unsentGames(id) : [];
    },
    (id, signal) => this.#open(id, { signal }),
  );
  /** Guests are made one at a time, so that the first serves those who wait. @type {Promise<unknown>} */
  #signingUp = Promise.resolve();

  /**
   * @param {object} [options]
   * @param {string | URL} [options.url] The address under which `/v1` lies.
   * @param {string | null} [options.token] With none, the first game makes a guest.
   * @param {StorageLike} [options.storage] Keeps that guest, games and unsent moves.
   * @param {string} [options.playerKey] The storage's key for that guest.
   * @param {(url: string, init: RequestInit) => Promise<Response>} [options.fetch]
   */
  constructor({ url = "http://127.0.0.1:8000", token, storage, playerKey, fetch } = {}) {
    super();
    const page = globalThis.location?.href;
    const address = page || /^\s*https?:\/\//i.test(String(url)) ? new URL(url, page) : null;
    if (!address?.protocol.startsWith("http"))
      throw new TypeError(`url must begin with http:// or https://, unlike "${url}"`);
    if (storage) checkStorage(storage);
    this.url = address.origin + address.pathname.replace(/(\/v1)?\/*$/, "");
    this.#fetch = fetch ?? ((...call) => globalThis.fetch(...call));
    // Every key holds the address, so that no token is offered to another service.
    const prefix = `rouge-forty-client ${this.url} `;
    this.#games = new GameStorage(storage, prefix);
    this.#identity = new Identity(storage, playerKey ?? `${prefix}guest`, () => {
      this.#leftovers.interrupt();
      emit(this, "token");
      this.#leftovers.sendAll();
    });
    if (token?.trim()) this.token = token;
    if (storage) globalThis.addEventListener?.("storage", () => this.syncPlayer());
  }

  /** Who is signed in, or `null`. */
  get player() {
    return this.#identity.player;
  }

  /** Setting it sends on whatever moves the last one was refused for. It is never stored. */
  get token() {
    return this.player?.token ?? null;
  }

  set token(token) {
    this.#identity.give(token?.trim() ? { id: null, token: token.trim() } : null);
  }

  /** Whether the service has refused the token that you gave, and you have yet to give another. */
  get awaitsToken() {
    return this.#identity.awaitsToken;
  }

  /**
   * Makes a player the client's. The last one's unsent moves wait for their return.
   * @param {{id: string, token: string}} player
   * @param {{keep?: boolean}} [options] Whether the storage keeps them, as it does a guest.
   */
  signIn({ id, token }, { keep = true } = {}) {
    this.#identity.trust(token);
    if (keep) this.#identity.keep({ id, token });
    else this.#identity.give({ id, token });
  }

  /** Takes the player and their games out of the storage, but for games with unsent moves. */
  signOut() {
    for (const id of this.#games.gameIds()) if (!this.#games.hasUnsent(id)) this.#games.forget(id);
    this.#identity.keep(null);
  }

  /** Takes notice of a player that something else has stored. In a browser, other tabs need none. */
  syncPlayer() {
    this.#identity.sync();
  }

  /**
   * Makes a guest, unless someone is signed in.
   * @param {Persistence} [options]
   */
  async signUp(options = {}) {
    await this.#asNewGuest(async () => {
      const { id, token } = await this.request("POST", "/v1/players", { ...options, token: null });
      return { id, token };
    });
  }

  /**
   * Keeps the guest that a request makes, and gives it. Gives `null` if someone is signed in.
   * @template {SignedInPlayer} Guest
   * @param {() => Promise<Guest>} make
   */
  #asNewGuest(make) {
    const making = this.#signingUp.then(async () => {
      this.#identity.resume();
      const guest = this.player ? null : await make();
      // Another tab may have been quicker, and its games belong to its guest.
      if (!guest || this.player) return null;
      this.#identity.keep({ id: guest.id, token: guest.token });
      return guest;
    });
    this.#signingUp = making.catch(() => {});
    return making;
  }

  /**
   * Deals a game, to a new guest if nobody is signed in, and gives the API's reply.
   * @param {NewGame} [body] That of `POST /v1/games`.
   * @param {Persistence} [options]
   * @returns {Promise<GameReply>}
   */
  createGame(body = {}, options = {}) {
    return this.#createGame(body, options).catch((error) => {
      // A stored guest whom the service has disowned gives way to a new one.
      if (isProblem(error, "unauthenticated") && !this.awaitsToken)
        return this.#createGame(body, options);
      throw error;
    });
  }

  /** @type {(body: NewGame, options: Persistence) => Promise<GameReply>} */
  async #createGame(body, options) {
    const call = { ...options, body, thinks: Boolean(body.winnable || body.difficulty) };
    const needsPlayer = /ranked/i.test(body.mode ?? "") || body.challenge_id || body.tournament_id;
    if (needsPlayer) await this.signUp(options);
    else {
      // The route makes the guest too: in a series, a guest of its app.
      const guest = await this.#asNewGuest(async () => {
        /** @type {CreatedGame} */
        const game = await this.request("POST", "/v1/games", { ...call, token: null });
        return { id: game.player.id, token: String(game.token), game };
      });
      if (guest) return guest.game;
    }
    return this.request("POST", "/v1/games", { ...call, key: newKey(), token: this.token });
  }

  /**
   * Deals a game as `createGame` does, and opens it.
   * @param {NewGame} [body]
   * @param {Persistence} [options]
   */
  async newGame(body = {}, options = {}) {
    return this.resumeGame(await this.createGame(body, options), options);
  }

  /**
   * Opens a game with its unsent moves: from the storage, if the service cannot be reached.
   * @param {string} id
   * @param {Persistence} [options]
   */
  openGame(id, options = {}) {
    return this.#claiming(id, () => this.#open(id, options));
  }

  /**
   * Opens a game that you have just had from the API, without asking for it again.
   * @param {GameReply} reply
   * @param {Persistence} [options]
   */
  resumeGame(reply, options = {}) {
    return this.#claiming(reply.id, () => this.#resume(reply, options));
  }

  /** @type {(id: string, open: () => Promise<Game>) => Promise<Game>} */
  async #claiming(id, open) {
    const release = this.#leftovers.claim(id);
    try {
      const game = await open();
      game.signal.addEventListener("abort", release);
      return game;
    } catch (error) {
      release();
      throw error;
    }
  }

  /** @type {(id: string, options: Persistence) => Promise<Game>} */
  async #open(id, options) {
    if (!/[^.]/.test(id ?? ""))
      throw new Problem({ code: "not_found", status: 404, detail: "a game needs an id" });
    const stored = this.#games.game(id) ?? undefined;
    /** @param {Persistence} how */
    const open = async (how) => this.#resume(await askerOf(this, id, how)(""), how, stored);
    if (!stored) return open(options);
    try {
      return await within(OPENING_PATIENCE_MS, options.signal, (signal) =>
        open({ signal, once: true }),
      );
    } catch (error) {
      if (willPass(error)) return this.#play(stored, { offline: true });
      if (isProblem(error, "not_found")) this.#forgetLost(id, error);
      throw error;
    }
  }

  /** @type {(id: string, problem: Problem) => void} */
  #forgetLost(id, problem) {
    const dropped = Object.values(this.#games.unsent(id)).flatMap(({ moves }) => moves);
    this.#games.forget(id);
    if (dropped.length) emit(this, "conflict", { id, dropped, problem });
  }

  /** @type {(reply: GameReply, options: Persistence, stored?: Confirmed) => Promise<Game>} */
  async #resume(reply, options, stored) {
    const earlier = this.#games.game(reply.id);
    const isKnown = rulesOf(reply.variant, earlier?.description);
    /** @type {{id: string, description?: object}[]} */
    const variants = isKnown ? [] : await this.variants(options);
    const { description } = variants.find(({ id }) => id === reply.variant) ?? {};
    const ask = askerOf(this, reply.id, options);
    return this.#play(await loadHistory(reply, ask, earlier, description), { stored });
  }

  /** @type {(confirmed: Confirmed, origin: Origin) => Game} */
  #play(confirmed, origin) {
    return new Game(this, this.#games, new PendingMoves(confirmed), origin);
  }

  /**
   * Lists the ids of the games that have unsent moves in the storage. Opening one sends them.
   * @param {string} [playerId] Only this player's, where several share the storage.
   */
  unsentGames(playerId) {
    return this.#gamesOf(playerId).filter((id) => this.#games.hasUnsent(id));
  }

  /** Sends the player's unsent moves of games that are not open, from now on. */
  keepSending() {
    this.#leftovers.start();
  }

  /**
   * Clears the storage of the guest, the games and their unsent moves.
   * @param {string} [playerId] Only of this player's.
   */
  forget(playerId) {
    this.#leftovers.interrupt();
    for (const id of this.#gamesOf(playerId)) this.#games.forget(id);
    if (!playerId || playerId === this.player?.id) this.#identity.unstore();
    this.#leftovers.sendAll();
  }

  /** @param {string} [playerId] */
  #gamesOf(playerId) {
    const ids = this.#games.gameIds();
    return ids.filter((id) => !playerId || this.#games.game(id)?.game.player.id === playerId);
  }

  /**
   * Gives the service's variants.
   * @param {Persistence} [options]
   * @returns {Promise<Variant[]>}
   */
  async variants(options) {
    return (await this.request("GET", "/v1/variants?limit=500", options)).items;
  }

  /**
   * Calls any route, as often as it takes to get an answer, and gives its content. Throws a `Problem`.
   * @template [Reply=any]
   * @param {string} method
   * @param {string} path Such as `/v1/variants`.
   * @param {Call & Persistence} [options]
   * @returns {Promise<Reply>}
   */
  request(method, path, options = {}) {
    /** @param {AbortSignal} signal */
    const attempt = async (signal) => {
      const response = await this.send(method, path, { ...options, signal });
      const reply = /^head$/i.test(method) ? null : await contentOf(response);
      options.signal?.throwIfAborted();
      return reply;
    };
    const patience = options.thinks ? SOLVER_PATIENCE_MS : PATIENCE_MS;
    return persist(() => within(patience, options.signal, attempt), options);
  }

  /**
   * Makes one try, and gives the `Response`. Throws a `Setback` if another may fare better.
   * @param {string} method
   * @param {string} path
   * @param {Call & {signal?: AbortSignal}} [options]
   * @returns {Promise<Response>}
   */
  async send(method, path, options = {}) {
    const { player } = this;
    const { token = player?.token ?? null } = options;
    try {
      return await this.#exchange(method.toUpperCase(), path, { ...options, token });
    } catch (error) {
      if (!isProblem(error, "unauthenticated")) throw error;
      if (this.#identity.refuse(token)) {
        emit(this, "unauthenticated", { player });
        this.syncPlayer();
      }
      if (options.token !== undefined || token === this.token) throw error;
      // What one player meant to change is never changed as another.
      const isSamePlayer = this.player && (!this.player.id || this.player.id === player?.id);
      if (isSamePlayer || /^get$/i.test(method)) return this.send(method, path, options);
      throw error;
    }
  }

  /** @type {(method: string, path: string, options: Call & {signal?: AbortSignal}) => Promise<Response>} */
  async #exchange(method, path, options) {
    const [{ body, key, signal, token }, fetch] = [options, this.#fetch];
    if (token && /[^!-~]/.test(token))
      throw new Problem({
        code: "unauthenticated",
        status: 401,
        detail: "the token has characters that none has",
      });
    if (!path.startsWith("/")) throw new TypeError(`a path begins with /, unlike "${path}"`);
    if (key && /[^ -~\xa0-\xff]/.test(key)) throw new TypeError("a key must be Latin-1 text");
    const headers = {
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(body && { "Content-Type": "application/json" }),
      ...(key && { "Idempotency-Key": key }),
    };
    /** @type {RequestInit} */
    const init = { method, headers, body: body && JSON.stringify(body), redirect: "manual" };
    // `fetch` rejects a request that can never be sent just as it does a lost one. This throws.
    new Request(this.url + path, init);
    const response = await (async () => fetch(this.url + path, { ...init, signal }))().catch(
      loseReply,
    );
    if (response.ok) return response;
    // Only a body says why.
    if (method === "HEAD") return this.#exchange("GET", path, options);
    throw await failureOf(response);
  }
}
