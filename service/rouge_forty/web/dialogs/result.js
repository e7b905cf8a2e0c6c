/** The end of a game: the win screen, and its quieter twin. */

import { isCoached } from "../api/coaching.js";
import { isSecret } from "../api/games.js";
import { hasSolver, preferredDeal, variantOf } from "../api/variants.js";
import { drawFace } from "../cards/face.js";
import { hosted, isConfined, isEmbedded } from "../embed/place.js";
import { actions, button, figures, linkButton, note, whileBusy } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { fill, h } from "../ui/dom.js";
import { duration, statusName } from "../ui/format.js";
import { linkTo, redirectTo } from "../ui/links.js";
import { toastFailure } from "../ui/notices.js";
import { startGame } from "./leaving.js";
import { restartButton } from "./new-game.js";
import { say } from "../words/say.js";

/** @import { Live } from "../api/live.js" */
/** @import { Game } from "../api/types.js" */

const WINNING_HAND = ["JC", "QD", "KS", "AH"];

/** @param {Game} game */
function standingsLink({ mode, variant, seed, challenge_id }) {
  if (challenge_id)
    return linkButton(say("result.standings"), linkTo("challenge", { id: challenge_id }), "quiet");
  const board = mode === "ranked" ? { variant } : { board: "deal", variant, seed };
  return (
    mode !== "imported" &&
    linkButton(say("result.leaderboard"), linkTo("leaderboards", board), "quiet")
  );
}

/** @type {(game: Game, signal: AbortSignal) => HTMLElement} */
function nextGameButton({ mode, variant }, signal) {
  const ranked = mode === "ranked";
  const body = ranked ? { variant, mode } : preferredDeal(variant);
  return isEmbedded
    ? button(
        mode === "challenge" || ranked ? say("result.continue") : say("newGame.title"),
        () => redirectTo("next"),
        "primary",
      )
    : button(
        ranked ? say("result.nextRanked") : say("newGame.title"),
        whileBusy(() => startGame(body, signal)),
        "primary",
      );
}

/**
 * Holds the place of a contest's next step until that is known, and then offers its result to share.
 * @type {(game: Game, sharing: HTMLElement, signal: AbortSignal) => HTMLElement}
 */
function nextInContest(game, sharing, signal) {
  const waiting = h("button", {
    class: "button",
    "aria-busy": "true",
    "aria-disabled": "true",
    "aria-label": say("result.continue"),
  });
  import("../parts/after-contest.js")
    .then(({ afterContest }) => afterContest(game, signal))
    // The dialog is whole without it.
    .catch(() => null)
    .then((found) => {
      const next = found?.next ?? nextGameButton(game, signal);
      const hadFocus = document.activeElement === waiting;
      sharing.hidden = !found?.sharing;
      fill(sharing, found?.sharing);
      waiting.replaceWith(next);
      if (hadFocus) next.focus();
    });
  return waiting;
}

/**
 * @param {Live} live
 * @param {number} playedMs
 * @param {AbortSignal} signal
 */
export function openResult(live, playedMs, signal) {
  const game = live.confirmed;
  const sharing = h("div", { hidden: true });
  const next =
    game.challenge_id && !isEmbedded
      ? nextInContest(game, sharing, signal)
      : nextGameButton(game, signal);
  // A table that is confined to one casual deal has no next game.
  next.hidden = isConfined(game) && !game.commitment;
  if (game.challenge_id)
    hosted.outcomeOf?.(game, signal).then((outcome) => sharing.replaceWith(outcome), toastFailure);
  const { id, status, score, move_count, undo_count } = game;
  const won = status === "won";
  const hand = WINNING_HAND.map((card) => h("div", {}, drawFace(card)));
  const dialog = openDialog(
    won ? say("result.won") : statusName(status),
    won && h("div", { class: "winning-hand", "aria-hidden": "true" }, ...hand),
    figures({
      [say("figure.score")]: `${score}/${variantOf(game.variant).winning_score}`,
      [say("figure.moves")]: move_count,
      [say("figure.undos")]: undo_count,
      [say("figure.time")]: duration(playedMs),
    }),
    sharing,
    actions(next, restartButton(live, signal)),
    !isEmbedded &&
      actions(
        isCoached(game) && linkButton(say("result.review"), linkTo("review", { id }), "quiet"),
        standingsLink(game),
        linkButton(say("result.replay"), linkTo("replay", { id }), "quiet"),
        isCoached(game) && linkButton(say("result.solution"), linkTo("solution", { id }), "quiet"),
      ),
    !isEmbedded && hasSolver(game.variant) && isSecret(game) && note(say("result.reviewLater")),
  );
  // A frame from another origin may not use `autofocus`.
  next.focus();
  dialog.classList.add("result");
  dialog.classList.toggle("won", won);
}
