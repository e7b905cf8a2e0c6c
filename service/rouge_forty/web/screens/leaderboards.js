/** The leaderboards of ranked play and of any one deal. A challenge's is on its own page. */

import { preferredVariant } from "../api/variants.js";
import { filters, page, panel } from "../parts/page.js";
import { gameRanking, rankedRanking, standings } from "../parts/standings.js";
import { linkButton, note } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { field, select, valuesOf, variantField } from "../ui/forms.js";
import { linkTo } from "../ui/links.js";

/** @import { Screen } from "../parts/page.js" */

const PERIODS = { all: "All time", month: "This month", week: "This week", day: "Today" };
const ORDERS = { skill: "Skill", wins: "Wins" };
const PLAYERS = { all: "Everyone", humans: "People", bots: "Bots" };

/** @type {Screen} */
async function rankedBoard({ variant, period, by, players }, signal) {
  const query = { variant, period, by, players };
  const title = [variant, "ranked", period, by, players].join(" ");
  return panel(
    null,
    filters(
      "leaderboards",
      {},
      variantField(String(variant)),
      field("Period", select("period", PERIODS, period)),
      field("Order", select("by", ORDERS, by)),
      field("Players", select("players", PLAYERS, players)),
    ),
    await standings({ path: ["ranked"], query, title }, rankedRanking(by), signal),
    note(
      "Skill is the win rate that a player's record makes all but certain, so it grows with the games played. A name leads to that player's replays.",
    ),
  );
}

/** @type {Screen} */
async function dealBoard({ variant, seed, players }, signal) {
  const choosing = filters(
    "leaderboards",
    { board: "deal" },
    variantField(String(variant)),
    h(
      "div",
      { class: "field-row" },
      field("Seed", h("input", { name: "seed", value: seed, autocomplete: "off" })),
      h("button", { class: "button" }, "Show"),
    ),
    field("Players", select("players", PLAYERS, players)),
  );
  const play = linkButton("Play this deal", "", "primary");
  function offerTypedDeal() {
    const typed = valuesOf(choosing);
    play.href = linkTo("deal", { variant, seed: typed.seed });
    play.hidden = !typed.seed;
  }
  choosing.addEventListener("input", offerTypedDeal);
  offerTypedDeal();
  const query = { variant, seed, players };
  const title = [variant, "deal", seed, players].join(" ");
  return panel(
    null,
    choosing,
    seed
      ? await standings({ path: ["seeds"], query, title }, gameRanking(true), signal)
      : h("p", { class: "empty" }, "Enter a seed to see who played that deal best."),
    note(
      "Each player's best casual game. The cards of a seed can be looked up, so this board is on the honor system.",
    ),
    play,
  );
}

/** @type {Screen} */
export async function leaderboardsScreen(query, signal) {
  const { variant = preferredVariant() } = query;
  const byDeal = query.board === "deal";
  /** @type {(label: string, href: string, current?: boolean) => HTMLElement} */
  const tab = (label, href, current) => h("a", { href, "aria-current": current && "page" }, label);
  const tabs = h(
    "nav",
    { class: "tabs", "aria-label": "Boards" },
    tab("Ranked", linkTo("leaderboards", { variant }), !byDeal),
    tab("By deal", linkTo("leaderboards", { board: "deal", variant }), byDeal),
    tab("Today's daily", linkTo("daily", { variant })),
  );
  return page(
    "Leaderboards",
    tabs,
    await (byDeal ? dealBoard : rankedBoard)({ ...query, variant }, signal),
  );
}
