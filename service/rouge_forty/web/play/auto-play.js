/** Sending cards up unasked: a finished suit where the game says so, and safe cards by choice. */

import { recall, remember } from "../api/memory.js";
import { pause, splitMove } from "../client/index.js";
import { automaticPiles } from "../table/description.js";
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
  const automatic = automaticPiles(board.variant);
  let followsMove = false;

  function noteCardsTakenBack() {
    for (const { source, cards } of session.lastStep?.transfers ?? []) {
      if (placeOf(board.variant, source).kind !== "foundation") continue;
      takenBack.add(cards[0]);
      remember("takenBack", { id: live.id, cards: [...takenBack] });
    }
  }

  function finishedSuit() {
    if (live.moves.at(-1) === "undo") return undefined;
    const moves = live.legalMoves.filter(({ target }) => target && automatic.includes(target));
    return moves.find(({ move }) => move === (live.redoMove ?? move))?.move;
  }

  function safeMove() {
    if (!settings().autoPlay || !followsMove || live.redoMove) return undefined;
    const cardOf = (/** @type {string} */ move) =>
      withId(live.piles, splitMove(move)?.source ?? "").cards.slice(-1)[0];
    return live.safeMoves.find((move) => !takenBack.has(cardOf(move)));
  }

  /** Leaves whatever there is to redo, which any other move would clear. */
  async function playNext() {
    const move = !isLed() && (finishedSuit() ?? safeMove());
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
  playNext();
}
