/** The player's own game. */

import { now } from "../api/clock.js";
import { recall, remember } from "../api/memory.js";
import { hasSolver, variantOf } from "../api/variants.js";
import { openNewGame } from "../dialogs/new-game.js";
import { openResult } from "../dialogs/result.js";
import { openRules } from "../dialogs/rules.js";
import { openShare } from "../dialogs/share.js";
import { dealOf } from "../play/choices.js";
import { Finisher, isSolvable } from "../play/finishing.js";
import { Hand } from "../play/hand.js";
import { Hints } from "../play/hints.js";
import { choosePilesByButton, listenForShortcuts } from "../play/keyboard.js";
import { listenToPointer } from "../play/pointer.js";
import { Session } from "../play/session.js";
import { Board } from "../table/board.js";
import { celebrate, dealOut } from "../table/flourishes.js";
import { button, tool, whileBusy } from "../ui/controls.js";
import { confirmFirst } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { capitalized, duration, statusName } from "../ui/format.js";
import { toast } from "../ui/notices.js";
import { liveTally, tabletop } from "../parts/tabletop.js";

/** @import { Game } from "../api/types.js" */

const DEADLINE_CHECK_MS = 2000;
const WELCOME = "Drag a card or tap it to move it. New to the game? See Rules.";

/** @param {Game} game */
function captionOf({ mode, seed, expires_at, status }) {
  if (expires_at && status === "playing")
    return `${capitalized(mode)} · ${duration(Date.parse(expires_at) - now())} left`;
  return mode === "casual" ? `Deal ${seed}` : capitalized(mode);
}

/**
 * Notices a deadline that passes, and moves that were made in another tab.
 * @param {Session} session
 */
function keepFresh(session) {
  const { signal } = session.board;
  const refresh = () => !session.busy && !document.hidden && session.act(() => session.refresh());
  const overdue = () => now() > Date.parse(session.game.expires_at ?? "");
  const checking = setInterval(() => overdue() && refresh(), DEADLINE_CHECK_MS);
  signal.addEventListener("abort", () => clearInterval(checking));
  document.addEventListener("visibilitychange", refresh, { signal });
}

/** @param {Session} session */
function toolsFor(session) {
  const { variant, signal } = session.board;
  const hints = new Hints(session);
  const resign = () => session.act(() => session.submit(["resign"]));
  return {
    newGame: tool("plus", "New", () => openNewGame(session.game, signal)),
    undo: tool("undo", "Undo", () =>
      session.act(() => session.game.can_undo && session.submit(["undo"])),
    ),
    hint: tool(
      "bulb",
      "Hint",
      whileBusy(() => hints.ask()),
    ),
    share: tool("link", "Share", () => openShare(session.game)),
    rules: tool("book", "Rules", () => openRules(variant)),
    resign: tool("flag", "Resign", () =>
      confirmFirst("Resign this game?", "It ends here and counts as a loss.", "Resign", resign),
    ),
  };
}

/**
 * @param {Game} opening
 * @param {AbortSignal} signal
 */
export function playScreen(opening, signal) {
  const board = new Board(variantOf(opening.variant), opening.piles, signal);
  const session = new Session(opening, board);
  const hand = new Hand(session);
  const tools = toolsFor(session);
  const caption = h("span");
  const tally = liveTally(
    board,
    () => session.game,
    (game) => fill(caption, captionOf(game)),
  );
  const offer = h("div", { class: "offer", role: "status" });
  const finisher = new Finisher(session);
  const finishButton = button(
    isSolvable(opening) ? "Finish" : "Collect",
    whileBusy(() => finisher.finish()),
    "gold finish",
  );
  const resultButton = button("See the result", () => openResult(session.game, signal), "gold");

  /** @param {Game} game */
  function offerFor(game) {
    if (game.status !== "playing") return [h("span", {}, statusName(game.status)), resultButton];
    if (game.stuck)
      return [
        h(
          "span",
          {},
          `No moves are left. ${game.can_undo ? "Undo, or resign." : "Resign to end the game."}`,
        ),
      ];
    return [];
  }

  function update() {
    const { game } = session;
    const playing = game.status === "playing";
    tools.undo.disabled = !game.can_undo;
    tools.hint.disabled = !playing || !isSolvable(game);
    tools.hint.hidden = !hasSolver(game.variant);
    tools.resign.disabled = !playing;
    board.element.classList.toggle("playable", playing);
    board.element.classList.toggle("can-deal", dealOf(game) !== undefined);
    board.element.dataset.version = String(game.version);
    fill(offer, ...offerFor(game));
    tally.update();
    if (game.status === "won") celebrate(board);
    if (!playing) openResult(game, signal);
  }

  session.addEventListener("change", update);
  session.addEventListener("step", tally.update);
  finisher.addEventListener("change", () => (finishButton.hidden = !finisher.offered));
  listenToPointer(hand);
  choosePilesByButton(hand);
  keepFresh(session);
  listenForShortcuts(
    {
      d: () => hand.deal(),
      u: () => tools.undo.click(),
      "ctrl+z": () => tools.undo.click(),
      h: () => tools.hint.click(),
      f: () => finisher.offered && finishButton.click(),
      n: () => tools.newGame.click(),
      "?": () => tools.rules.click(),
      escape: () => hand.release(),
    },
    signal,
  );

  const screen = tabletop(board, {
    caption,
    tools: Object.values(tools),
    tally: tally.element,
    offer,
    finishButton,
  });
  screen.addEventListener("shown", () => {
    if (opening.version === 0) dealOut(board);
    if (opening.status === "playing") {
      if (!recall("game")) toast(WELCOME);
      remember("game", opening.id);
    }
    finisher.reconsider();
    update();
  });
  return screen;
}
