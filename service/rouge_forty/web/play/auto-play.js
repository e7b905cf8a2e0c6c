/** Sending safe cards up unasked, for a player who has chosen that. */

import { recall, remember } from "../api/memory.js";
import { pause } from "../client/index.js";
import { placeOf, withId } from "../table/piles.js";
import { settings, settingsChanges } from "../table/settings.js";

/** @import { Session } from "./session.js" */

const STEP_MS = 180;

/**
 * @param {Session} session
 * @param {() => boolean} isLed Whether the player is following a line, which a move would leave.
 */
export function autoPlay(session, isLed) {
  const { board, live } = session;
  const stored = recall("takenBack");
  /** A card that came down from a foundation is wanted there, so only the player sends it up again. */
  const takenBack = new Set(stored?.id === live.id ? stored.cards : []);
  let followsMove = false;

  function noteCardsTakenBack() {
    for (const { source, cards } of session.lastStep?.transfers ?? []) {
      if (placeOf(board.variant, source).kind !== "foundation") continue;
      takenBack.add(cards[0]);
      remember("takenBack", { id: live.id, cards: [...takenBack] });
    }
  }

  async function playNext() {
    // Any other move would clear what there is to redo.
    if (!settings().autoPlay || !followsMove || live.redoMove || isLed()) return;
    const move = live.safeMoves.find(
      (each) => !takenBack.has(withId(live.piles, each.split("-")[0]).cards.slice(-1)[0]),
    );
    if (!move) return;
    const signal = session.untilChange();
    await pause(STEP_MS, signal).catch(() => {});
    if (!signal.aborted) session.play(move);
  }

  session.addEventListener("change", () => {
    noteCardsTakenBack();
    if (session.lastStep) followsMove = session.lastStep.move !== "undo";
    playNext();
  });
  session.addEventListener("conflict", () => (followsMove = false));
  settingsChanges.addEventListener("change", () => ((followsMove = true), playNext()), {
    signal: board.signal,
  });
}
