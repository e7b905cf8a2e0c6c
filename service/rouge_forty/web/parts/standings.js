/** One leaderboard as a table, with a way to find oneself on it. */

import { apiUrl } from "../api/address.js";
import { getLeaderboard } from "../api/contests.js";
import { isMe, recall } from "../api/memory.js";
import { nullIf } from "../api/request.js";
import { actions, button, linkButton, whileBusy } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { counted, duration, percent, statusName } from "../ui/format.js";
import { linkTo } from "../ui/links.js";
import { listingTable } from "../ui/listing.js";
import { toast } from "../ui/notices.js";
import { playerLink } from "./page.js";

/** @import { Query } from "../api/address.js" */
/** @import { GameRow, Outcome, Page, RankedRow, Row } from "../api/types.js" */
/** @import { Column } from "../ui/listing.js" */

const PAGE_SIZE = 25;

/** @type {Column<Row>[]} */
const WHO = [
  { title: "#", cell: ({ rank }) => h("span", { class: `rank rank-${rank}` }, String(rank)) },
  { title: "Player", cell: ({ player }) => playerLink(player), look: "name" },
];

/** @type {Column<RankedRow>[]} */
export const RANKED_COLUMNS = [
  ...WHO,
  { title: "Played", cell: (row) => row.played, look: "number" },
  { title: "Won", cell: (row) => row.won, look: "number" },
  { title: "Win rate", cell: (row) => percent(row.win_rate), look: "number minor" },
  { title: "Skill", cell: (row) => (100 * row.skill).toFixed(1), look: "number" },
];

/**
 * @template {Outcome} Item
 * @param {(item: Item) => boolean} isReleased Whether others may see the game yet.
 * @returns {Column<Item>[]}
 */
export const outcomeColumns = (isReleased) => [
  { title: "Result", cell: (row) => statusName(row.status), look: "minor" },
  { title: "Score", cell: (row) => row.score, look: "number" },
  { title: "Moves", cell: (row) => row.move_count, look: "number" },
  { title: "Time", cell: (row) => duration(row.duration_ms), look: "number minor" },
  {
    title: "Replay",
    cell: (row) =>
      isReleased(row) || isMe(row.player)
        ? h("a", { href: linkTo("replay", { id: row.game_id }) }, "Replay")
        : "Later",
    look: "number",
  },
];

/** @type {(released: boolean) => Column<GameRow>[]} */
export const gameColumns = (released) => [...WHO, ...outcomeColumns(() => released)];

/**
 * @template {Row} Item
 * @param {string[]} board Its path under `leaderboards`.
 * @param {Query} query
 * @param {Column<Item>[]} columns
 * @param {AbortSignal} signal
 */
export async function standings(board, query, columns, signal) {
  const load = (/** @type {Query} */ where) =>
    getLeaderboard(board, { ...query, limit: PAGE_SIZE, ...where }, signal);
  const listing = {
    columns,
    empty: "Nobody has finished a game here yet.",
    isMine: (/** @type {Item} */ row) => isMe(row.player),
  };
  const rows = h("div");
  const show = (/** @type {Page<Item>} */ first) =>
    fill(
      rows,
      listingTable(listing, first, (cursor) => load({ cursor })),
    );

  async function findMe() {
    const around = recall("player")?.id;
    const nearMe = around && (await load({ around }).catch(nullIf("not_found")));
    if (!nearMe) return toast("You are not on this board yet.");
    show(nearMe);
    return rows.querySelector(".mine")?.scrollIntoView({ block: "center" });
  }

  const top = await load({});
  show(top);
  const footer = actions(
    h("span", { class: "note" }, counted(top.total, "player")),
    top.total > PAGE_SIZE && button("Find me", whileBusy(findMe)),
    linkButton("Download CSV", apiUrl(["leaderboards", ...board, "csv"], { ...query, limit: 500 })),
  );
  return h("div", { class: "standings" }, rows, top.total > 0 && footer);
}
