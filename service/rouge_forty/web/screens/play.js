/** The player's own game. */

import { now } from "../api/clock.js";
import { isCoached } from "../api/coaching.js";
import { recall, remember } from "../api/memory.js";
import { hasSolver, variantOf } from "../api/variants.js";
import { openNewGame } from "../dialogs/new-game.js";
import { openResult } from "../dialogs/result.js";
import { openRules } from "../dialogs/rules.js";
import { openShare } from "../dialogs/share.js";
import { deadEndBanner } from "../parts/dead-end.js";
import { liveTally, tabletop } from "../parts/tabletop.js";
import { dealOf } from "../play/choices.js";
import { DeadEnd } from "../play/dead-end.js";
import { Finisher } from "../play/finishing.js";
import { Hand } from "../play/hand.js";
import { Hints } from "../play/hints.js";
import { choosePilesByButton, listenForShortcuts } from "../play/keyboard.js";
import { listenToPointer } from "../play/pointer.js";
import { Session } from "../play/session.js";
import { Stopwatch } from "../play/stopwatch.js";
import { Board } from "../table/board.js";
import { celebrate, dealOut } from "../table/flourishes.js";
import { button, tool, whileBusy } from "../ui/controls.js";
import { confirmFirst } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { capitalized, duration, modeName, statusName } from "../ui/format.js";
import { toast } from "../ui/notices.js";

/** @import { Game } from "../api/types.js" */

const DEADLINE_CHECK_MS = 2000;
const WELCOME = "Drag a card or tap it to move it. New to the game? See Rules.";

/** @param {Game} game */
function captionOf({ mode, seed, expires_at, status, difficulty }) {
  const timeLeft = expires_at && status === "playing" && duration(Date.parse(expires_at) - now());
  const parts = [
    mode === "casual" ? `Deal ${seed}` : modeName(mode),
    difficulty && capitalized(difficulty),
    timeLeft && `${timeLeft} left`,
  ];
  return parts.filter(Boolean).join(" · ");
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
  return {
    newGame: tool("plus", "New", () => openNewGame(session.game, signal)),
    undo: tool("undo", "Undo", () => session.undo()),
    hint: tool(
      "bulb",
      "Hint",
      whileBusy(() => hints.ask()),
    ),
    share: tool("link", "Share", () => openShare(session.game)),
    rules: tool("book", "Rules", () => openRules(variant)),
    resign: tool("flag", "Resign", () =>
      confirmFirst({
        question: "Resign this game?",
        consequence:
          session.game.mode === "imported" ? "It ends here." : "It ends here and counts as a loss.",
        verb: "Resign",
        refusal: "Keep playing",
        proceed: () => session.resign(),
      }),
    ),
  };
}

/**
 * @param {Game} opening
 * @param {AbortSignal} signal
 */
export async function playScreen(opening, signal) {
  const stopwatch = await new Stopwatch().catchUp(opening, { signal });
  const board = new Board(variantOf(opening.variant), opening.piles, signal);
  const session = new Session(opening, board, stopwatch);
  const hand = new Hand(session);
  const tools = toolsFor(session);
  const caption = h("span");
  const tally = liveTally(
    board,
    stopwatch,
    () => session.game,
    (game) => fill(caption, captionOf(game)),
  );
  const offer = h("div", { class: "offer", role: "status" });
  const finisher = new Finisher(session);
  const finishButton = button(
    isCoached(opening) ? "Finish" : "Collect",
    whileBusy(() => finisher.finish()),
    "gold finish",
  );
  const deadEnd = new DeadEnd(session);
  const showResult = () => openResult(session.game, stopwatch.read(session.game), signal);
  const showFinish = () => (finishButton.hidden = !finisher.offered || deadEnd.reached);

  function update() {
    const { game } = session;
    const playing = game.status === "playing";
    tools.undo.disabled = !game.can_undo;
    tools.hint.disabled = !playing || !isCoached(game);
    tools.hint.hidden = !hasSolver(game.variant);
    tools.resign.disabled = !playing;
    board.element.classList.toggle("playable", playing);
    board.element.classList.toggle("can-deal", dealOf(game) !== undefined);
    board.element.dataset.version = String(game.version);
    tally.update();
    if (game.status === "won") celebrate(board);
    if (playing) return;
    fill(
      offer,
      h("span", {}, statusName(game.status)),
      button("See the result", showResult, "gold"),
    );
    showResult();
  }

  session.addEventListener("change", update);
  session.addEventListener("step", tally.update);
  finisher.addEventListener("change", showFinish);
  deadEnd.addEventListener("change", () => {
    fill(offer, deadEnd.reached && deadEndBanner(session));
    showFinish();
  });
  listenToPointer(hand);
  choosePilesByButton(hand);
  keepFresh(session);
  listenForShortcuts(
    {
      d: () => hand.deal(),
      u: () => tools.undo.click(),
      "ctrl+z": () => tools.undo.click(),
      h: () => tools.hint.click(),
      f: () => !finishButton.hidden && finishButton.click(),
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
      if (!recall("game") && opening.version === 0) toast(WELCOME);
      remember("game", opening.id);
    }
    finisher.reconsider();
    deadEnd.reconsider();
    update();
    session.sendUnsent();
  });
  return screen;
}
