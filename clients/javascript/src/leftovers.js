/** Sending the unsent moves of games that are not open. */

/** @import { Game } from "./game.js" */

export class Leftovers {
  #list;
  #open;
  #isOn = false;
  /** One for each time that a game is open, or being opened. @type {Set<{id: string}>} */
  #claims = new Set();
  /** By the game's id, what stops its sending. @type {Map<string, AbortController>} */
  #senders = new Map();

  /**
   * @param {() => Promise<string[]>} list Gives the ids of the player's games that have any.
   * @param {(id: string, signal: AbortSignal) => Promise<Game>} open
   */
  constructor(list, open) {
    this.#list = list;
    this.#open = open;
  }

  start() {
    this.#isOn = true;
    this.sendAll();
  }

  /** Stops what is under way, until the next `sendAll`. */
  interrupt() {
    for (const sender of this.#senders.values()) sender.abort();
    this.#senders.clear();
  }

  /**
   * Leaves a game's sending to whoever opens it. Returns the function that takes it back.
   * @param {string} id
   */
  claim(id) {
    const claim = { id };
    this.#claims.add(claim);
    this.#senders.get(id)?.abort();
    this.#senders.delete(id);
    return () => {
      this.#claims.delete(claim);
      // A game that is closed only to be opened again has been claimed by then.
      if (this.#isOn) setTimeout(() => this.sendAll());
    };
  }

  async sendAll() {
    // What cannot be sent now stays stored, for the next time.
    for (const id of this.#isOn ? await this.#list().catch(() => []) : [])
      if (!this.#senders.has(id) && ![...this.#claims].some((claim) => claim.id === id))
        this.#send(id).catch(() => {});
  }

  /** @param {string} id */
  async #send(id) {
    const sender = new AbortController();
    this.#senders.set(id, sender);
    try {
      const game = await this.#open(id, sender.signal);
      if (sender.signal.aborted) return game.close();
      sender.signal.addEventListener("abort", () => game.close());
      await game.settled();
    } finally {
      sender.abort();
      if (this.#senders.get(id) === sender) this.#senders.delete(id);
    }
  }
}
