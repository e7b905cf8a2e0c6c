/** Noticing that a game has no way forward. Only the service's proof counts. */

import { getOutlook } from "../api/coaching.js";
import { hasSolver } from "../api/variants.js";
import { askWhenIdle } from "./idle.js";

/** @import { Session } from "./session.js" */

/** Dispatches `change` when `reached` changes. */
export class DeadEnd extends EventTarget {
  reached = false;

  /** @param {Session} session */
  constructor(session) {
    super();
    this.session = session;
    session.addEventListener("change", () => this.reconsider());
  }

  async reconsider() {
    const { id, variant, status, stuck, version, applied } = this.session.game;
    const playing = status === "playing";
    // Turning the stock round and round leads out of no dead end. Only going back can.
    const wentOn =
      applied?.at(-1)?.version === version && applied.every(({ move }) => move !== "undo");
    this.#settle(playing && (stuck || (this.reached && wentOn)));
    if (!playing || this.reached || !hasSolver(variant)) return;
    const outlook = await askWhenIdle(
      (options) => getOutlook(id, options),
      this.session.untilChange(),
    );
    if (outlook?.version === version) this.#settle(outlook.dead_end);
  }

  /** @param {boolean} reached */
  #settle(reached) {
    if (reached === this.reached) return;
    this.reached = reached;
    this.dispatchEvent(new Event("change"));
  }
}
