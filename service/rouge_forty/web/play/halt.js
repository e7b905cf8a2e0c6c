/** Why a table takes no more moves: they could not be saved. */

import { client, isMe } from "../api/client.js";
import { getPlayer } from "../api/players.js";
import { SLOW_MS } from "../api/retrying.js";
import { Problem } from "../client/index.js";
import { say } from "../words/say.js";

/** @import { Live } from "../api/live.js" */
/** @typedef {"signedOut" | "erased" | "otherPlayer" | "signIn" | "forbidden"} Cause */

/** Dispatches `change`. */
export class Halt extends EventTarget {
  #live;
  #isErased = false;
  /** A site that signs its own users in is given a moment to replace a token that has expired. */
  #isOverdue = false;

  /**
   * @param {Live} live
   * @param {AbortSignal} signal
   */
  constructor(live, signal) {
    super();
    this.#live = live;
    let timer = 0;
    const reconsider = () => {
      clearTimeout(timer);
      this.#isOverdue = false;
      if (client.awaitsToken) timer = setTimeout(() => this.#giveUpWaiting(signal), SLOW_MS);
      else if (!client.player) this.#askIfErased(signal);
      this.dispatchEvent(new Event("change"));
    };
    client.addEventListener("token", reconsider, { signal });
    client.addEventListener("unauthenticated", reconsider, { signal });
    signal.addEventListener("abort", () => clearTimeout(timer));
    reconsider();
  }

  /** @returns {Cause | null} */
  get cause() {
    const { confirmed, trouble } = this.#live;
    if (this.#isErased) return "erased";
    if (!client.player) return "signedOut";
    if (!isMe(confirmed.player)) return "otherPlayer";
    if (this.#isOverdue) return "signIn";
    return trouble instanceof Problem && trouble.code === "forbidden" ? "forbidden" : null;
  }

  /** What has happened, and what becomes of the unsent moves. Empty while play goes on. */
  get words() {
    const [{ cause }, count] = [this, this.#live.pending];
    if (!cause) return "";
    const fate = count && say(cause === "erased" ? "halt.lost" : "halt.kept", { count });
    return [say(`halt.${cause}`), fate].filter(Boolean).join(" ");
  }

  /** @param {AbortSignal} signal */
  #giveUpWaiting(signal) {
    this.#isOverdue = true;
    this.dispatchEvent(new Event("change"));
    this.#askIfErased(signal);
  }

  /** @param {AbortSignal} signal */
  async #askIfErased(signal) {
    const { id } = this.#live.confirmed.player;
    const player = await getPlayer(id, signal, null).catch(() => null);
    if (!player?.erased) return;
    this.#isErased = true;
    client.forget(id);
    this.dispatchEvent(new Event("change"));
  }
}
