/** Which game an embedded table shows, by its attributes. */

import { createGame, listMyGames } from "../api/games.js";
import { handOver, openMyGame } from "../api/live.js";
import { recall, remember } from "../api/memory.js";
import { nullIf } from "../api/request.js";
import { controllerUnder } from "../client/index.js";
import { isUnfinished } from "../play/unfinished.js";
import { playScreen } from "../screens/play.js";
import { linkTo } from "../ui/links.js";
import { say } from "../words/say.js";
import { contestOf, dateWished, namesContest, sayWhyClosed, standingIn, titleOf } from "./contests.js";
import { contestLobby, rankedLobby } from "./lobby.js";
import { hosted } from "./place.js";
import { joinSeries } from "./players.js";

/** @import { Live } from "../api/live.js" */
/** @import { Challenge, Game } from "../api/types.js" */
/** @import { Start, Wishes } from "./host.js" */

const MOST_TABLES = 20;

/**
 * Names a table. It is the same one before and after its guest signs in.
 * @type {(wishes: Wishes, seat: number) => string}
 */
const keyOf = (wishes, seat) => JSON.stringify([{ ...wishes, "signed-in": undefined }, seat]);

/** Gives the game of each table. Release 2.0.0 had `signed-in` in their keys. */
const gamesOfTables = () =>
  new Map(
    Object.entries(recall("tables") ?? {}).map(([key, id]) => {
      const [wishes, seat] = JSON.parse(key);
      return [keyOf(wishes, seat), id];
    }),
  );

/** @type {(game: Game, wishes: Wishes, signal: AbortSignal) => Promise<Challenge | null>} */
async function contestBehind({ challenge_id }, wishes, signal) {
  if (challenge_id) return contestOf(challenge_id, signal);
  return dateWished(wishes) ? (await standingIn(wishes, signal)).shown : null;
}

/**
 * Shows a game, and notes it as this table's for the next visit.
 * @type {(start: Start, game: Live, signal: AbortSignal, contest?: Challenge) => Promise<HTMLElement>}
 */
function sitDown({ wishes, seat }, game, signal, contest) {
  const [games, key] = [gamesOfTables(), keyOf(wishes, seat)];
  games.delete(key);
  remember("tables", Object.fromEntries([...games, [key, game.id]].slice(-MOST_TABLES)));
  history.replaceState(null, "", linkTo("game", { id: game.id }));
  hosted.title = contest ? titleOf(contest) : "";
  // The cards do not wait for it, so that a game in the storage opens in an outage.
  if (!contest)
    contestBehind(game.confirmed, wishes, signal).then(
      (found) => (hosted.title = found ? titleOf(found) : ""),
      () => {},
    );
  return playScreen(game, signal);
}

/** @type {(start: Start, id: string, signal: AbortSignal, contest?: Challenge) => Promise<HTMLElement>} */
export async function showGame(start, id, signal, contest) {
  const game = await openMyGame(id, signal);
  if (!game) throw new Error(say("failure.notYours"));
  return sitDown(start, game, signal, contest);
}

/**
 * Finds a game in play that suits the attributes and is on no other table, or else deals one.
 * @type {(wishes: Wishes, mayResume: boolean, signal: AbortSignal) => Promise<Game>}
 */
async function openDeal(wishes, mayResume, signal) {
  const [variant, seed, difficulty, mode] = ["variant", "seed", "difficulty", "mode"].map(
    (name) => wishes[name] || undefined,
  );
  const query = {
    variant,
    seed,
    mode: variant || seed || difficulty ? "casual" : mode,
    status: "playing",
    limit: 10,
  };
  const taken = [...gamesOfTables().values()];
  const begun = (mayResume ? (await listMyGames(query, signal)).items : []).find(
    (game) =>
      !taken.includes(game.id) && (!difficulty || game.difficulty === difficulty.toLowerCase()),
  );
  return begun ? handOver(begun) : createGame({ variant, seed, difficulty, mode }, signal);
}

/** @type {(start: Start, signal: AbortSignal) => Promise<HTMLElement>} */
async function showContest(start, signal) {
  const standing = await standingIn(start.wishes, signal);
  const { played, shown } = standing;
  if (played?.attempt?.status === "playing")
    return showGame(start, played.attempt.id, signal, shown);
  const { variant, seed } = shown;
  if (!dateWished(start.wishes) || !seed) return contestLobby(standing, start, signal);
  await joinSeries(shown, signal).catch(sayWhyClosed);
  return showGame(start, (await openDeal({ variant, seed }, true, signal)).id, signal, shown);
}

/**
 * Shows what the attributes ask for.
 * @param {Start} start
 * @param {boolean} mayResume False once the visitor has asked for the next game.
 * @param {AbortSignal} signal
 */
export async function seat(start, mayResume, signal) {
  const { wishes } = start;
  if (wishes["game-id"]) return showGame(start, wishes["game-id"], signal);
  const lastId = mayResume && gamesOfTables().get(keyOf(wishes, start.seat));
  if (lastId) {
    const trying = controllerUnder(signal);
    const last = await openMyGame(lastId, trying.signal).catch(
      nullIf("not_found", "still_secret", "forbidden"),
    );
    if (last && isUnfinished(last)) return sitDown(start, last, signal);
    trying.abort();
  }
  if (namesContest(wishes)) return showContest(start, signal);
  if (wishes.mode?.toLowerCase() === "ranked") return rankedLobby(wishes, signal);
  return showGame(start, (await openDeal(wishes, mayResume, signal)).id, signal);
}
