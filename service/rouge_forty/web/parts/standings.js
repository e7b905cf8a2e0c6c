/** One leaderboard as a table, with a way to find oneself on it. */

import { isMe, myself } from "../api/client.js";
import { getLeaderboard, getLeaderboardCsv } from "../api/contests.js";
import { nullIf } from "../api/request.js";
import { actions, button, note, whileBusy } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { counted, duration, percent, statusName } from "../ui/format.js";
import { linkTo } from "../ui/links.js";
import { listingTable } from "../ui/listing.js";
import { toast } from "../ui/notices.js";
import { recallPlace, rememberPlace } from "../ui/place.js";
import { saveFile } from "./download.js";
import { playerLink } from "./page.js";

/** @import { Query } from "../api/address.js" */
/** @import { GameRow, Outcome, RankedRow, Row, TournamentRow } from "../api/types.js" */
/** @import { Column } from "../ui/listing.js" */

/**
 * @typedef {object} Board
 * @property {string[]} path Under `leaderboards`.
 * @property {Query} [query]
 * @property {string} title What its download is named after.
 */

/**
 * @template Item
 * @typedef {object} Ranking
 * @property {Column<Item>[]} columns
 * @property {string} order What puts one row above another.
 */

const PAGE_SIZE = 25;
// The most that the service gives at once.
const MOST_ROWS = 500;
const TOP = { size: PAGE_SIZE, nearMe: false };

/** @type {Column<Row>[]} */
const WHO = [
  { title: "#", cell: ({ rank }) => h("span", { class: `rank rank-${rank}` }, String(rank)) },
  { title: "Player", cell: ({ player }) => playerLink(player), look: "name" },
];

/** @type {Column<RankedRow>[]} */
const RANKED_COLUMNS = [
  ...WHO,
  { title: "Played", cell: (row) => row.played, look: "number" },
  { title: "Won", cell: (row) => row.won, look: "number" },
  { title: "Win rate", cell: (row) => percent(row.win_rate), look: "number minor" },
  { title: "Skill", cell: (row) => (100 * row.skill).toFixed(1), look: "number" },
];

/** @type {(by: string | undefined) => Ranking<RankedRow>} */
export const rankedRanking = (by) => ({
  columns: RANKED_COLUMNS,
  order: by === "wins" ? "most wins, then fewest games" : "highest skill",
});

/** @type {Ranking<TournamentRow>} */
export const TOURNAMENT_RANKING = {
  columns: [
    ...WHO,
    { title: "Played", cell: (row) => row.played, look: "number" },
    { title: "Won", cell: (row) => row.won, look: "number" },
    { title: "Score", cell: (row) => row.score, look: "number" },
    { title: "Moves", cell: (row) => row.move_count, look: "number minor" },
    { title: "Time", cell: (row) => duration(row.duration_ms), look: "number minor" },
  ],
  order: "most wins, then highest score, fewest moves and shortest time",
};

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

/** @type {(released: boolean) => Ranking<GameRow>} */
export const gameRanking = (released) => ({
  columns: [...WHO, ...outcomeColumns(() => released)],
  order: "highest score, then fewest moves and shortest time",
});

/** @type {(board: Board, signal: AbortSignal) => HTMLElement} */
function csvButton({ path, query = {}, title }, signal) {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  const name = `${[...words, "standings"].join("-")}.csv`;
  const download = async () => saveFile(await getLeaderboardCsv(path, query, signal), name, signal);
  return button("Download CSV", whileBusy(download));
}

/**
 * Shows a board's top, or the rows around the player. Ranks change all the time, so whatever is on
 * show is always read in one request, at one moment.
 * @template {Row} Item
 * @param {Board} board
 * @param {Ranking<Item>} ranking
 * @param {AbortSignal} signal
 */
export async function standings(board, { columns, order }, signal) {
  const listing = {
    columns,
    empty: "Nobody has finished a game here yet.",
    isMine: (/** @type {Item} */ row) => isMe(row.player),
  };
  let [view, myRowWasAt] = [TOP, NaN];
  const rows = h("div", { tabindex: -1 });
  const count = note();
  const ordering = note(`In order of ${order}. In a tie, whoever got there first is ahead.`);

  /**
   * False if the player is not on the board.
   * @param {typeof TOP} wanted
   */
  async function show(wanted) {
    const around = wanted.nearMe ? myself()?.id : undefined;
    if (wanted.nearMe && !around) return false;
    const reading = getLeaderboard(
      board.path,
      { ...board.query, limit: wanted.size, around },
      signal,
    );
    const page = await (around ? reading.catch(nullIf("not_found")) : reading);
    if (!page) return false;
    const { items, total } = page;
    [view, myRowWasAt] = [wanted, myRowTop()];
    fill(rows, listingTable(listing, { items, next_cursor: null }));
    const full = items.length < total && view.size >= MOST_ROWS;
    count.textContent = `${counted(total, "player")}${full ? ". The download has them all." : ""}`;
    more.hidden = full || items.length >= total;
    findMe.hidden = view.nearMe || total <= PAGE_SIZE;
    toTop.hidden = !view.nearMe;
    footer.hidden = total === 0;
    ordering.hidden = total < 2;
    return true;
  }

  /** @type {(label: string, next: () => typeof TOP, scroll?: () => unknown) => HTMLElement} */
  function viewButton(label, next, scroll) {
    async function change() {
      if (!(await show(next()))) return toast("You are not on this board yet.");
      rememberPlace({ standings: view });
      if (control.hidden) rows.focus({ preventScroll: true });
      return scroll?.();
    }
    const control = button(label, whileBusy(change));
    return control;
  }
  const centerOn = (/** @type {string} */ row) => () =>
    rows.querySelector(row)?.scrollIntoView({ block: "center" });
  const myRowTop = () => rows.querySelector(".mine")?.getBoundingClientRect().top ?? NaN;
  /** Around the player, more rows come above as well, which would push down those on view. */
  const holdMyRow = () => rows.closest(".page")?.scrollBy(0, myRowTop() - myRowWasAt || 0);
  const more = viewButton("Show more", () => ({ ...view, size: view.size + PAGE_SIZE }), holdMyRow);
  const findMe = viewButton("Find me", () => ({ ...TOP, nearMe: true }), centerOn(".mine"));
  const toTop = viewButton("Back to the top", () => TOP, centerOn("tr"));
  const footer = actions(count, findMe, toTop, csvButton(board, signal));

  if (!(await show(recallPlace().standings ?? TOP))) await show(TOP);
  return h("div", { class: "standings" }, rows, more, ordering, footer);
}
