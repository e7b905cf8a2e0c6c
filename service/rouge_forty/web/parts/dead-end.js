/** The notice of a game that has no way forward, with what can be done next. */

import { isCoached } from "../api/coaching.js";
import { isSecret } from "../api/games.js";
import { askToRestart } from "../dialogs/leaving.js";
import { openNewGame } from "../dialogs/new-game.js";
import { isConfined, isEmbedded, isPinned } from "../embed/place.js";
import { actions, button, iconButton, linkButton, whileBusy } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { linkTo } from "../ui/links.js";
import { say } from "../words/say.js";

/** @import { Prospects } from "../play/prospects.js" */

/**
 * It stays in place from one undo to the next, so that neither a finger nor the focus loses it.
 * @param {Prospects} prospects
 * @param {() => void} moveFocusOut
 */
export function deadEndNotice(prospects, moveFocusOut) {
  const { session } = prospects;
  const { game, board, live } = session;
  const reason = h("p", { role: "status" });
  const undo = button(say("tool.undo"), () => session.undo());
  let isDismissed = false;
  const notice = h(
    "div",
    { class: "dead-end", hidden: true },
    reason,
    actions(
      undo,
      !isSecret(game) &&
        !isPinned(game) &&
        button(
          say("tool.restart"),
          whileBusy(() => askToRestart(live, board.signal)),
        ),
      !isConfined(game) && button(say("deadEnd.newDeal"), () => openNewGame(live, board.signal)),
      button(say("deadEnd.giveUp"), () => session.askToResign()),
      isCoached(game) &&
        !isEmbedded &&
        linkButton(say("result.review"), linkTo("review", { id: game.id }), "gold"),
    ),
    iconButton("close", say("deadEnd.hide"), () => ((isDismissed = true), update())),
  );

  function update() {
    const { deadEnd } = prospects;
    const { stuck, can_undo } = session.game;
    isDismissed &&= deadEnd !== "no";
    const hidden = deadEnd === "no" || isDismissed;
    if ((hidden ? notice : can_undo ? null : undo)?.contains(document.activeElement))
      moveFocusOut();
    [notice.hidden, undo.hidden] = [hidden, !can_undo];
    const words = deadEnd === "doubtful" ? "deadEnd.looking" : "deadEnd.proved";
    reason.textContent = hidden ? "" : say(stuck ? "deadEnd.stuck" : words);
  }
  prospects.addEventListener("change", update);
  return notice;
}
