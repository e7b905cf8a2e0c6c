/** The player's own game. */

import { now } from "../api/clock.js";
import { hasHints } from "../api/coaching.js";
import { recall, remember } from "../api/memory.js";
import { hasSolver, loadVariants, variantOf } from "../api/variants.js";
import { askToRestart } from "../dialogs/leaving.js";
import { canRestart, openNewGame } from "../dialogs/new-game.js";
import { openRules } from "../dialogs/rules.js";
import { openSettings } from "../dialogs/settings.js";
import { openShare } from "../dialogs/share.js";
import { hosted, isConfined, isEmbedded, isPinned } from "../embed/place.js";
import { deadEndNotice } from "../parts/dead-end.js";
import { endingOffer } from "../parts/ending.js";
import { liveTally, tabletop } from "../parts/tabletop.js";
import { autoPlay } from "../play/auto-play.js";
import { Hand } from "../play/hand.js";
import { Hints } from "../play/hints.js";
import { choosePilesByButton, listenForShortcuts } from "../play/keyboard.js";
import { listenToPointer } from "../play/pointer.js";
import { Prospects } from "../play/prospects.js";
import { unsentNote } from "../play/sending.js";
import { Session } from "../play/session.js";
import { stopwatchFor } from "../play/stopwatch.js";
import { Board } from "../table/board.js";
import { dealOut } from "../table/flourishes.js";
import { withTurningCards } from "../table/piles.js";
import { button, tool, whileBusy } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { difficultyName, duration, modeName } from "../ui/format.js";
import { toast } from "../ui/notices.js";
import { say } from "../words/say.js";

/** @import { Live } from "../api/live.js" */
/** @import { Game } from "../api/types.js" */

const DEADLINE_CHECK_MS = 2000;

/** @param {Game} game */
function captionOf({ mode, seed, expires_at, status, difficulty }) {
  const timeLeft = expires_at && status === "playing" && duration(Date.parse(expires_at) - now());
  const parts = [
    hosted.title || (mode === "casual" ? say("table.deal", { seed: String(seed) }) : modeName(mode)),
    difficulty && difficultyName(difficulty),
    timeLeft && say("table.timeLeft", { time: timeLeft }),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** @param {Game} game */
function whyNoHint(game) {
  if (game.status !== "playing") return say("refusal.game_over");
  return hasHints(game) ? "" : say(hasSolver(game.variant) ? "hint.secret" : "hint.none");
}

/**
 * Notices a deadline that passes, and moves that were made in another tab.
 * @param {Session} session
 */
function keepFresh({ live, halt, board: { signal } }) {
  const isIdle = () =>
    !live.pending && !live.trouble && !halt.cause && live.status === "playing" && !document.hidden;
  // The note of unsent moves tells of any failure.
  const refresh = () => isIdle() && live.refresh().catch(() => {});
  const overdue = () => now() > Date.parse(live.shown.expires_at ?? "");
  const checking = setInterval(() => overdue() && refresh(), DEADLINE_CHECK_MS);
  signal.addEventListener("abort", () => clearInterval(checking));
  document.addEventListener("visibilitychange", refresh, { signal });
}

/**
 * @param {Session} session
 * @param {Hints} hints
 */
function toolsFor(session, hints) {
  const { live, board } = session;
  const { variant, signal } = board;
  const tools = {
    newGame: tool("plus", say("tool.new"), () => openNewGame(live, signal)),
    restart: tool(
      "again",
      say("tool.restart"),
      whileBusy(() => askToRestart(live, signal)),
    ),
    undo: tool("undo", say("tool.undo"), () => session.undo()),
    redo: tool("redo", say("tool.redo"), () => session.redo()),
    hint: tool(
      "bulb",
      say("tool.hint"),
      whileBusy(() => hints.ask()),
    ),
    share: tool("link", say("tool.share"), () => openShare(session.game)),
    rules: tool("book", say("tool.rules"), () => openRules(variant)),
    settings: tool("sliders", say("tool.settings"), openSettings),
    resign: tool("flag", say("tool.resign"), () => session.askToResign()),
  };
  tools.hint.hidden = !hasSolver(variant.id);
  tools.share.hidden = isEmbedded;
  tools.newGame.hidden = isConfined(session.game);
  tools.restart.hidden = isPinned(session.game);

  function update() {
    const { game } = session;
    const playing = game.status === "playing";
    const focused = Object.values(tools).find((each) => each === document.activeElement);
    tools.restart.disabled = !canRestart(game);
    tools.undo.disabled = !game.can_undo;
    tools.redo.disabled = !game.redo_move;
    tools.hint.disabled = Boolean(whyNoHint(game));
    tools.resign.disabled = !playing;
    // A button that is disabled would drop the keyboard's focus.
    if (focused?.disabled) focusOnTable(board);
  }
  session.addEventListener("change", update);
  update();
  return tools;
}

/** @param {Board} board */
const focusOnTable = (board) =>
  [...board.slots.values()].find(({ element }) => element.tabIndex === 0)?.element.focus();

/**
 * Shows a game of the visitor's. The screen dispatches `confirmed` with each state of the service's.
 * @param {Live} live
 * @param {AbortSignal} signal
 * @param {{from?: string, line?: string}} [lead] A review's line, for Hint to lead along.
 */
export async function playScreen(live, signal, lead = {}) {
  await loadVariants(live.shown.variant);
  const board = new Board(variantOf(live.shown.variant), withTurningCards(live), signal);
  const session = new Session(live, board);
  const stopwatch = stopwatchFor(session);
  const hand = new Hand(session);
  const hints = new Hints(session, lead);
  const tools = toolsFor(session, hints);
  const prospects = new Prospects(session);
  const caption = h("span");
  const tally = liveTally(
    board,
    stopwatch,
    () => session.game,
    (game) => fill(caption, captionOf(game)),
  );
  const finishButton = button(
    say("tool.finish"),
    whileBusy(() => session.playAll(prospects.finish)),
    "gold finish",
  );
  const ending = endingOffer(session, stopwatch);
  const screen = tabletop(board, {
    caption,
    tools: Object.values(tools),
    tally: tally.element,
    offer: ending.element,
    finishButton,
    notice: deadEndNotice(prospects, () =>
      tools.undo.disabled ? focusOnTable(board) : tools.undo.focus(),
    ),
    unsent: unsentNote(session),
  });

  function update() {
    const { game } = session;
    const playing = game.status === "playing";
    board.element.classList.toggle("playable", playing);
    board.element.classList.toggle("can-deal", !live.whyNot("deal"));
    board.element.dataset.version = String(game.version);
    tally.update();
    if (playing) remember("satDownAt", now());
  }

  let confirmedVersion = -1;
  function tellOfConfirmed() {
    if (live.confirmed.version === confirmedVersion) return;
    confirmedVersion = live.confirmed.version;
    screen.dispatchEvent(new CustomEvent("confirmed", { detail: live.confirmed }));
  }

  session.addEventListener("change", update);
  session.addEventListener("step", tally.update);
  session.addEventListener("sync", tellOfConfirmed);
  prospects.addEventListener("change", () => (finishButton.hidden = !prospects.finish.length));
  autoPlay(session, () => hints.isLeading);
  listenToPointer(hand);
  choosePilesByButton(hand);
  keepFresh(session);
  listenForShortcuts(
    {
      d: () => hand.deal(),
      u: () => session.undo(),
      "ctrl+z": () => session.undo(),
      r: () => session.redo(),
      "ctrl+y": () => session.redo(),
      "ctrl+shift+z": () => session.redo(),
      h: () => (whyNoHint(session.game) ? toast(whyNoHint(session.game)) : tools.hint.click()),
      f: () => (finishButton.hidden ? toast(say("refusal.noFinish")) : finishButton.click()),
      n: () => !tools.newGame.hidden && tools.newGame.click(),
      "?": () => tools.rules.click(),
      escape: () => hand.release(),
    },
    signal,
  );

  screen.addEventListener("shown", () => {
    const { version, status } = session.game;
    if (version === 0) dealOut(board);
    if (status === "playing") {
      if (!recall("game") && version === 0) toast(say("table.welcome"));
      if (hints.isLeading) toast(say("hint.leads"));
      remember("game", live.id);
    }
    prospects.reconsider();
    update();
    ending.update();
    tellOfConfirmed();
  });
  return screen;
}
