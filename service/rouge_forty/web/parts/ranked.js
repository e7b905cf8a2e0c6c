/** Starting a ranked game, or going back to one that is open. */

import { now } from "../api/clock.js";
import { listMyGames } from "../api/games.js";
import { preferredVariant, variantOf } from "../api/variants.js";
import { startGame } from "../dialogs/leaving.js";
import { actions, linkButton, note } from "../ui/controls.js";
import { confirmFirst } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { duration } from "../ui/format.js";
import { form, submitButton, variantField } from "../ui/forms.js";
import { linkTo } from "../ui/links.js";
import { panel } from "./page.js";

/** @import { Game } from "../api/types.js" */

/** @param {Game} game */
const openGame = ({ id, variant, expires_at }) =>
  actions(
    linkButton(`Continue ${variantOf(variant).name}`, linkTo("game", { id }), "gold"),
    note(`${duration(Date.parse(String(expires_at)) - now())} left`),
  );

/** @param {AbortSignal} signal */
export async function rankedPanel(signal) {
  const { items: open } = await listMyGames({ mode: "ranked", status: "playing" }, signal);

  /** @param {Record<string, string>} values */
  async function play({ variant }) {
    const proceed = () => startGame({ mode: "ranked", variant }, signal);
    if (!open.length || open.some((game) => game.variant === variant)) return proceed();
    return confirmFirst({
      question: "Start a second ranked game?",
      consequence: `Your ranked game of ${variantOf(open[0].variant).name} is still open. Each one that is not finished in time counts as a loss.`,
      verb: `Start ${variantOf(variant).name}`,
      refusal: "Not now",
      proceed,
    });
  }
  return panel(
    "Ranked play",
    h(
      "p",
      {},
      "A secret deal of your own, with no hints and no undo past a card that you have turned up. You have 24 hours to finish, and every deal counts.",
    ),
    ...open.map(openGame),
    form(
      play,
      variantField(open[0]?.variant ?? preferredVariant()),
      actions(submitButton("Play ranked"), linkButton("Leaderboard", linkTo("leaderboards"))),
    ),
  );
}
