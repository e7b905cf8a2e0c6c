/** A player's statistics and games. On one's own page, the name can be changed. */

import { listMyGames } from "../api/games.js";
import { isMe } from "../api/memory.js";
import { getMe, getPlayer, listResults, setName } from "../api/players.js";
import { variantOf } from "../api/variants.js";
import { copyField, field, form, submitButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { capitalized, duration, moment, percent, playerName, statusName } from "../ui/format.js";
import { linkTo } from "../ui/links.js";
import { listingTable } from "../ui/listing.js";
import { toast } from "../ui/notices.js";
import { page, panel } from "../parts/page.js";
import { outcomeColumns } from "../parts/standings.js";

/** @import { Game, Player, Result, Stats } from "../api/types.js" */
/** @import { Column, Listing } from "../ui/listing.js" */
/** @import { Screen } from "../parts/page.js" */

/** @type {Column<{variant: string, mode: string}>} */
const GAME = {
  title: "Game",
  cell: ({ variant, mode }) =>
    h("span", {}, variantOf(variant).name, h("small", { class: "tag" }, capitalized(mode))),
  look: "name",
};

/** @type {Listing<Stats>} */
const STATISTICS = {
  empty: "Statistics begin with the first finished game.",
  columns: [
    GAME,
    { title: "Played", cell: (stats) => stats.played, look: "number" },
    { title: "Won", cell: (stats) => stats.won, look: "number" },
    { title: "Win rate", cell: (stats) => percent(stats.win_rate), look: "number minor" },
    { title: "Streak", cell: (stats) => stats.current_streak, look: "number" },
    { title: "Best streak", cell: (stats) => stats.best_streak, look: "number minor" },
    { title: "Fewest moves", cell: (stats) => stats.fewest_moves ?? "–", look: "number minor" },
    {
      title: "Fastest",
      cell: ({ fastest_ms }) => (fastest_ms === null ? "–" : duration(fastest_ms)),
      look: "number minor",
    },
  ],
};

/** @type {Listing<Game>} */
const MY_GAMES = {
  empty: "You have not played yet.",
  columns: [
    GAME,
    { title: "Begun", cell: (game) => moment(game.created_at), look: "minor" },
    { title: "Result", cell: (game) => statusName(game.status) },
    { title: "Score", cell: (game) => game.score, look: "number" },
    {
      title: "Open",
      cell: ({ id, status }) =>
        status === "playing"
          ? h("a", { href: linkTo("game", { id }) }, "Resume")
          : h("a", { href: linkTo("replay", { id }) }, "Replay"),
      look: "number",
    },
  ],
};

/** @type {Listing<Result>} */
const RESULTS = {
  empty: "No ranked games or challenges yet.",
  columns: [GAME, ...outcomeColumns((/** @type {Result} */ { seed }) => seed !== null)],
};

/** @type {(player: Player, signal: AbortSignal) => HTMLElement} */
function identityPanel({ id, name }, signal) {
  /** @param {Record<string, string>} values */
  async function rename(values) {
    toast(`You appear as ${playerName(await setName(values.name || null, signal))}.`);
  }
  const input = h("input", {
    name: "name",
    value: name,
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
      copyField("Your player id", id),
    ),
    h(
      "p",
      { class: "note" },
      "There is no account. This browser holds your games, and clearing its data starts you afresh.",
    ),
  );
}

/** @param {AbortSignal} signal */
async function myGames(signal) {
  /** @param {string | null} cursor */
  async function load(cursor) {
    const { items, next_cursor } = await listMyGames({ cursor, limit: 15 }, signal);
    // The solver's lines are imported, and are not games that the player played.
    return { items: items.filter(({ mode }) => mode !== "imported"), next_cursor };
  }
  return panel("Your games", listingTable(MY_GAMES, await load(null), load));
}

/** @type {(id: string, signal: AbortSignal) => Promise<HTMLElement>} */
async function theirResults(id, signal) {
  const load = (/** @type {string | null} */ cursor) => listResults(id, cursor, signal);
  return panel("Ranked games and challenges", listingTable(RESULTS, await load(null), load));
}

/** @type {Screen} */
export async function playerScreen({ id }, signal) {
  const player = await getPlayer(id ?? (await getMe(signal)).id, signal);
  const statistics = panel(
    "Statistics",
    listingTable(STATISTICS, { items: player.stats, next_cursor: null }),
  );
  if (isMe(player))
    return page("Your profile", identityPanel(player, signal), statistics, await myGames(signal));
  return page(playerName(player), statistics, await theirResults(player.id, signal));
}
