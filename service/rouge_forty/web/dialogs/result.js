/** The end of a game: the win screen, and its quieter twin. */

import { isCoached } from "../api/coaching.js";
import { isSecret } from "../api/games.js";
import { hasSolver, preferredDeal, variantOf } from "../api/variants.js";
import { drawFace } from "../cards/face.js";
import { actions, button, figures, linkButton, note, whileBusy } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { duration, statusName } from "../ui/format.js";
import { linkTo } from "../ui/links.js";
import { startGame } from "./leaving.js";
import { restartButton } from "./new-game.js";

/** @import { Game } from "../api/types.js" */

const WINNING_HAND = ["JC", "QD", "KS", "AH"];

/** @param {Game} game */
function standingsLink({ mode, variant, seed, challenge_id }) {
  if (challenge_id)
    return linkButton("Standings", linkTo("challenge", { id: challenge_id }), "quiet");
  const board = mode === "ranked" ? { variant } : { board: "deal", variant, seed };
  return mode !== "imported" && linkButton("Leaderboard", linkTo("leaderboards", board), "quiet");
}

/** @type {(game: Game, signal: AbortSignal) => HTMLElement} */
function nextGameButton({ mode, variant }, signal) {
  const ranked = mode === "ranked";
  const body = ranked ? { variant, mode } : preferredDeal(variant);
  const next = button(
    ranked ? "Next ranked game" : "New game",
    whileBusy(() => startGame(body, signal)),
    "primary",
  );
  next.autofocus = true;
  return next;
}

/**
 * @param {Game} game
 * @param {number} playedMs
 * @param {AbortSignal} signal
 */
export function openResult(game, playedMs, signal) {
  const { id, status, score, move_count, undo_count } = game;
  const won = status === "won";
  const hand = WINNING_HAND.map((card) => h("div", {}, drawFace(card)));
  const dialog = openDialog(
    won ? "You won!" : statusName(status),
    won && h("div", { class: "winning-hand", "aria-hidden": "true" }, ...hand),
    figures({
      Score: `${score}/${variantOf(game.variant).winning_score}`,
      Moves: move_count,
      Undos: undo_count,
      Time: duration(playedMs),
    }),
    actions(nextGameButton(game, signal), restartButton(game, signal)),
    actions(
      isCoached(game) && linkButton("Review", linkTo("review", { id }), "quiet"),
      standingsLink(game),
      linkButton("Replay", linkTo("replay", { id }), "quiet"),
      isCoached(game) && linkButton("Solver's line", linkTo("solution", { id }), "quiet"),
    ),
    hasSolver(game.variant) && isSecret(game) && note("The review opens when the challenge ends."),
  );
  dialog.classList.add("result");
  dialog.classList.toggle("won", won);
}
