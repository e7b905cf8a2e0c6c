/** A player's statistics and games. On one's own page, the name can be changed. */

import { isMe } from "../api/client.js";
import { getMe, getPlayer, listResults, setName } from "../api/players.js";
import { recoveryButton } from "../dialogs/recovery-link.js";
import { gameTitle, myGamesPanels } from "../parts/my-games.js";
import { page, panel } from "../parts/page.js";
import { outcomeColumns } from "../parts/standings.js";
import { tellOfRenaming } from "../parts/unsent.js";
import { actions, figures, linkButton, note } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { duration, percent, playerName } from "../ui/format.js";
import { copyField, field, form, submitButton } from "../ui/forms.js";
import { linkTo } from "../ui/links.js";
import { listingTable } from "../ui/listing.js";
import { toast, toastFailure } from "../ui/notices.js";

/** @import { Me } from "../api/players.js" */
/** @import { Player, Result, Stats } from "../api/types.js" */
/** @import { Screen } from "../parts/page.js" */
/** @import { Listing } from "../ui/listing.js" */

/** @type {Listing<Result>} */
const RESULTS = {
  empty: "No ranked games or challenges yet.",
  columns: [
    { title: "Game", cell: gameTitle, look: "name" },
    ...outcomeColumns((/** @type {Result} */ { seed }) => seed !== null),
  ],
};

/** @param {Stats} stats */
const statisticsOf = (stats) =>
  h(
    "div",
    { class: "statistics" },
    h("h3", {}, gameTitle(stats)),
    figures({
      Played: stats.played,
      Won: stats.won,
      "Win rate": percent(stats.win_rate),
      Streak: stats.current_streak,
      "Best streak": stats.best_streak,
      "Fewest moves": stats.fewest_moves ?? "–",
      Fastest: stats.fastest_ms === null ? "–" : duration(stats.fastest_ms),
    }),
  );

/** @param {Player} player */
const statisticsPanel = ({ stats }) =>
  panel(
    "Statistics",
    ...stats.map(statisticsOf),
    !stats.length && h("p", { class: "empty" }, "Statistics begin with the first finished game."),
    note(
      "Only finished games count. One that was kept for later is neither a win nor a loss until it ends, and practice games never count. Fastest runs from the deal to the win, breaks included.",
    ),
  );

/** @type {(me: Me, signal: AbortSignal) => HTMLElement} */
function identityPanel(me, signal) {
  /** @param {Record<string, string>} values */
  async function rename(values) {
    try {
      me.name = (await setName(me, values.name || null)).name;
      (signal.aborted ? tellOfRenaming : toast)(`You appear as ${playerName(me)}.`);
    } catch (error) {
      // The form is there to show a refusal only if the player has stayed.
      if (!signal.aborted) throw error;
      toastFailure(error);
    }
  }
  const input = h("input", {
    name: "name",
    value: me.name,
    placeholder: "A guest",
    autocomplete: "nickname",
  });
  return panel(
    null,
    h(
      "div",
      { class: "pair" },
      form(
        rename,
        h("div", { class: "field-row" }, field("Your name", input), submitButton("Save")),
      ),
      copyField("Your player id", me.id),
    ),
    note(
      "There is no account. This browser is your key to your games, and it may forget you: Safari does after a week without a visit. Save a recovery link, and you can always come back.",
    ),
    actions(recoveryButton(me, signal), linkButton("Devices and your data", linkTo("devices"))),
  );
}

/** @type {(id: string, signal: AbortSignal) => Promise<HTMLElement>} */
async function theirResults(id, signal) {
  const load = (/** @type {string | null} */ cursor) => listResults(id, cursor, signal);
  return panel("Ranked games and challenges", listingTable(RESULTS, await load(null), load));
}

/** @type {Screen} */
export async function playerScreen({ id }, signal) {
  if (!id || isMe({ id })) {
    const me = await getMe(signal);
    const games = await myGamesPanels(signal);
    return page("Your profile", identityPanel(me, signal), statisticsPanel(me), ...games);
  }
  const player = await getPlayer(id, signal);
  if (player.erased)
    return page("A former player", panel(null, h("p", {}, "This player has been erased.")));
  return page(playerName(player), statisticsPanel(player), await theirResults(id, signal));
}
