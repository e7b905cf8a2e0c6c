/** A tournament's page: the round to play, when the next begins, the board and every round. */

import { hasCome } from "../api/clock.js";
import { getTournament, listMyRoundResults, listRounds } from "../api/contests.js";
import { listMyGames } from "../api/games.js";
import { variantOf } from "../api/variants.js";
import { promiseOf } from "../parts/challenge.js";
import { isOpen, wayIn } from "../parts/entry.js";
import { makerPanel } from "../parts/maker.js";
import { page, panel } from "../parts/page.js";
import { standings, TOURNAMENT_COLUMNS } from "../parts/standings.js";
import { figures, note } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { counted, moment, statusName, tournamentName } from "../ui/format.js";
import { copyField } from "../ui/forms.js";
import { fullLinkTo, linkTo } from "../ui/links.js";
import { listingTable } from "../ui/listing.js";

/** @import { Challenge, Tournament } from "../api/types.js" */
/** @import { Attempt } from "../parts/entry.js" */
/** @import { Screen } from "../parts/page.js" */
/** @import { Listing } from "../ui/listing.js" */
/** @typedef {Challenge & {attempt?: Attempt}} Round */

const ROUNDS_SHOWN = 31;

/** The rounds last read. There may be a thousand, and their terms change only with the tournament's. */
let known = { terms: "", rounds: /** @type {Challenge[]} */ ([]) };

/** @type {(tournament: Tournament, signal: AbortSignal) => Promise<Round[]>} */
async function roundsOf(tournament, signal) {
  const terms = JSON.stringify(tournament);
  if (terms !== known.terms) known = { terms, rounds: await listRounds(tournament.id, signal) };
  const { rounds } = known;
  const [results, playing] = await Promise.all([
    listMyRoundResults(tournament.id, signal),
    listMyGames({ mode: "challenge", status: "playing", limit: 100 }, signal),
  ]);
  const games = [...playing.items, ...results.map((result) => ({ ...result, id: result.game_id }))];
  const attempts = new Map(games.map((game) => [game.challenge_id, game]));
  return rounds.map((round) => ({ ...round, attempt: attempts.get(round.id) }));
}

/** @param {Round} round */
function stateOf(round) {
  if (isOpen(round)) return `Open until ${moment(round.closes_at)}`;
  return hasCome(round.closes_at) ? "Closed" : `Opens ${moment(round.opens_at)}`;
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
  const current =
    rounds.find(({ attempt }) => attempt?.status === "playing") ??
    rounds.find((round) => isOpen(round) && !round.attempt);
  const next = rounds.find(({ opens_at, closes_at }) => !hasCome(opens_at) && !hasCome(closes_at));
  const open = rounds.filter(isOpen);
  const say = (/** @type {string} */ text) => h("p", { class: "lead" }, text);
  const coming = next && say(`Round ${next.round} begins ${moment(next.opens_at)}, your time.`);
  if (current) {
    const until = current.attempt
      ? `Finish by ${moment(current.ends_at)}`
      : `Start by ${moment(current.closes_at)}`;
    return [
      say(`Round ${current.round} is open. ${until}.`),
      wayIn(current, current.attempt, signal, `Play round ${current.round}`),
      coming,
    ];
  }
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
  const { variant, opens_at, ends_at, final } = tournament;
  const [rounds, board, making] = await Promise.all([
    roundsOf(tournament, signal),
    standings(["tournaments", id], {}, TOURNAMENT_COLUMNS, signal),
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
      [hasCome(opens_at) ? "Began" : "Begins"]: moment(opens_at),
      [hasCome(ends_at) ? "Ended" : "Ends"]: moment(ends_at),
    }),
    ...whatNow(rounds, signal),
    copyField("Invite others with this link", fullLinkTo("tournament", { id })),
  );
  return page(
    tournamentName(tournament),
    about,
    panel(final ? "Final standings" : "Standings", board),
    panel(
      "Rounds",
      roundsTable(rounds),
      note("Each round has its own standings and, once it has ended, its replays."),
    ),
    making,
  );
}
