/** The visitor's own games, each with enough to tell it from the others. */

import { getChallenge } from "../api/contests.js";
import { listMyGames } from "../api/games.js";
import { variantOf } from "../api/variants.js";
import { note } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { challengeName, modeName, moment, statusName } from "../ui/format.js";
import { linkTo } from "../ui/links.js";
import { listingTable } from "../ui/listing.js";
import { panel } from "./page.js";

/** @import { Query } from "../api/address.js" */
/** @import { Game } from "../api/types.js" */
/** @import { Listing } from "../ui/listing.js" */

const COUNTED_MODES = ["casual", "ranked", "challenge"];

/** @type {(game: {variant: string, mode: string}) => HTMLElement} */
export const gameTitle = ({ variant, mode }) =>
  h("span", {}, variantOf(variant).name, h("small", { class: "tag" }, modeName(mode)));

/** @type {Listing<Game & {deal: string | null}>} */
const GAMES = {
  empty: "You have not played yet.",
  columns: [
    {
      title: "Game",
      cell: (game) =>
        h(
          "div",
          {},
          gameTitle(game),
          game.deal && note(h("bdi", {}, game.deal)),
          note(moment(game.created_at)),
        ),
      look: "name",
    },
    { title: "Result", cell: (game) => statusName(game.status) },
    { title: "Score", cell: (game) => game.score, look: "number" },
    { title: "Moves", cell: (game) => game.move_count, look: "number minor" },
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

/** @type {(game: Game, signal: AbortSignal) => Promise<string | null>} */
async function dealName({ challenge_id, mode, seed }, signal) {
  if (challenge_id) return challengeName(await getChallenge(challenge_id, signal));
  return mode === "ranked" || seed === null ? null : `Deal ${seed}`;
}

/** @type {(query: Query, signal: AbortSignal) => Promise<{table: HTMLElement, isEmpty: boolean}>} */
async function gamesTable(query, signal) {
  /** @param {string | null} cursor */
  async function load(cursor) {
    const { items, next_cursor } = await listMyGames({ ...query, cursor, limit: 15 }, signal);
    const named = items.map(async (game) => ({ ...game, deal: await dealName(game, signal) }));
    return { items: await Promise.all(named), next_cursor };
  }
  const first = await load(null);
  return { table: listingTable(GAMES, first, load), isEmpty: !first.items.length };
}

/** @param {AbortSignal} signal */
export async function myGamesPanels(signal) {
  const [counted, practice] = await Promise.all([
    gamesTable({ mode: COUNTED_MODES }, signal),
    gamesTable({ mode: "imported", status: "playing" }, signal),
  ]);
  return [
    panel("Your games", counted.table),
    !practice.isEmpty && panel("Practice games in play", practice.table),
  ];
}
