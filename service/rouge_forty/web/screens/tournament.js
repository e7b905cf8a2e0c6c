/** A tournament's page: the round to play, when the next begins, the board and every round. */

import { getTournament } from "../api/contests.js";
import { variantOf } from "../api/variants.js";
import { invitation, promiseOf, waitingNote } from "../parts/challenge.js";
import { wayIn } from "../parts/entry.js";
import { makerPanel } from "../parts/maker.js";
import { page, panel } from "../parts/page.js";
import { roundsOf, roundToStart } from "../parts/rounds.js";
import { standings, TOURNAMENT_RANKING } from "../parts/standings.js";
import { figures, note } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { counted, moment, statusName, tournamentName } from "../ui/format.js";
import { linkTo } from "../ui/links.js";
import { listingTable } from "../ui/listing.js";

/** @import { Screen } from "../parts/page.js" */
/** @import { Round } from "../parts/rounds.js" */
/** @import { Listing } from "../ui/listing.js" */

const ROUNDS_SHOWN = 31;

/** @param {Round} round */
const isOpen = ({ status }) => status === "open";

/** @param {Round} round */
function stateOf(round) {
  if (isOpen(round)) return `Open until ${moment(round.closes_at)}`;
  return round.status === "upcoming" ? `Opens ${moment(round.opens_at)}` : "Closed";
}

/** @type {Listing<Round>} */
const ROUNDS = {
  empty: "",
  isMine: isOpen,
  columns: [
    {
      title: "Round",
      cell: ({ id, round }) => h("a", { href: linkTo("challenge", { id }) }, `Round ${round}`),
    },
    { title: "When", cell: stateOf, look: "name" },
    {
      title: "You",
      cell: ({ attempt }) => (attempt ? statusName(attempt.status) : "–"),
      look: "number",
    },
  ],
};

/** @param {Round[]} rounds */
function roundsTable(rounds) {
  /** @param {string} cursor */
  function pageFrom(cursor) {
    const end = Number(cursor) + ROUNDS_SHOWN;
    return {
      items: rounds.slice(Number(cursor), end),
      next_cursor: end < rounds.length ? String(end) : null,
    };
  }
  return listingTable(ROUNDS, pageFrom("0"), async (cursor) => pageFrom(cursor));
}

/**
 * Says what the player can do now, and when the next round begins.
 * @type {(rounds: Round[], signal: AbortSignal) => (HTMLElement | undefined)[]}
 */
function whatNow(rounds, signal) {
  const begun = rounds.find(({ attempt }) => attempt?.status === "playing");
  const unplayed = roundToStart(rounds);
  const next = rounds.find(({ status }) => status === "upcoming");
  const open = rounds.filter(isOpen);
  const say = (/** @type {string} */ text) => h("p", { class: "lead" }, text);
  const coming = next && say(`Round ${next.round} begins ${moment(next.opens_at)}, your time.`);
  const offers = [begun, unplayed].flatMap((round) => {
    if (!round) return [];
    const state = round.attempt
      ? `is in play. Finish by ${moment(round.ends_at)}`
      : `is open. Start by ${moment(round.closes_at)}`;
    return [
      say(`Round ${round.round} ${state}.`),
      wayIn(round, round.attempt, signal, `Play round ${round.round}`),
    ];
  });
  if (offers.length) return [...offers, coming];
  if (open.length)
    return [
      say(`You have played ${open.length > 1 ? "every round" : `round ${open[0].round}`}.`),
      coming,
    ];
  return [coming ?? say("No more rounds can be started.")];
}

/** @type {Screen} */
export async function tournamentScreen({ id = "" }, signal) {
  const tournament = await getTournament(id, signal);
  const { variant, status, opens_at, ends_at, final } = tournament;
  const [rounds, board, making] = await Promise.all([
    roundsOf(tournament, signal),
    standings(
      { path: ["tournaments", id], title: tournamentName(tournament) },
      TOURNAMENT_RANKING,
      signal,
    ),
    makerPanel("tournament", tournament, signal),
  ]);
  const about = panel(
    variantOf(variant).name,
    h(
      "p",
      {},
      `${counted(tournament.rounds, "round")}, with one try at each and no hints. ${promiseOf(tournament, "Each deal")}Whoever wins most comes first, then the highest total score.`,
    ),
    figures({
      [status === "upcoming" ? "Begins" : "Began"]: moment(opens_at),
      [final ? "Ended" : "Ends"]: moment(ends_at),
    }),
    ...whatNow(rounds, signal),
    invitation("tournament", tournament),
  );
  return page(
    tournamentName(tournament),
    about,
    panel(final ? "Final standings" : "Standings", waitingNote(tournament), board),
    panel(
      "Rounds",
      roundsTable(rounds),
      note("Each round has its own standings and, once it has ended, its replays."),
    ),
    making,
  );
}
