/** The banner of a game that has no way forward, with what can be done next. */

import { isCoached } from "../api/coaching.js";
import { leaveFor } from "../dialogs/leaving.js";
import { openNewGame } from "../dialogs/new-game.js";
import { actions, button, iconButton, linkButton, whileBusy } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { linkTo } from "../ui/links.js";

/** @import { Session } from "../play/session.js" */

/** @param {Session} session */
export function deadEndBanner(session) {
  const { game, board } = session;
  const { id, variant, seed } = game;
  const reason = game.stuck
    ? "No moves are left."
    : "No way forward: no series of moves turns up a new card or wins.";
  const restart = () => leaveFor(session.game, { variant, seed }, board.signal);
  /** @type {HTMLElement} */
  const banner = h(
    "div",
    { class: "dead-end" },
    h("p", {}, reason),
    iconButton("close", "Hide this notice", () => banner.remove()),
    actions(
      game.can_undo && button("Undo", () => session.undo()),
      seed !== null && button("Restart", whileBusy(restart)),
      button("New deal", () => openNewGame(session.game, board.signal)),
      button("Give up", () => session.resign()),
      isCoached(game) && linkButton("Review", linkTo("review", { id }), "gold"),
    ),
  );
  return banner;
}
