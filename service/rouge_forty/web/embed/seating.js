/** Which game an embedded table shows, by its attributes. */

import { getDaily } from "../api/contests.js";
import { createGame, listMyGames } from "../api/games.js";
import { handOver, openMyGame } from "../api/live.js";
import { recall, remember } from "../api/memory.js";
import { nullIf, Problem } from "../api/request.js";
import { controllerUnder } from "../client/index.js";
import { goToGame, startGame } from "../dialogs/leaving.js";
import { isUnfinished } from "../play/unfinished.js";
import { playScreen } from "../screens/play.js";
import { button, whileBusy } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { say } from "../words/say.js";

/** @import { Game } from "../api/types.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Start } from "./host.js" */

const MOST_TABLES = 20;

/** @type {(title: string, ...content: Child[]) => HTMLElement} */
export const invitation = (title, ...content) =>
  h("div", { class: "invitation" }, h("h1", {}, title), ...content);

/** @param {Start["wishes"]} wishes */
function secretTitle(wishes) {
  if (wishes["tournament-id"]) return say("contest.tournament");
  if (wishes["challenge-id"]) return say("contest.challenge");
  if (wishes.daily !== undefined) return say("contest.daily");
  return wishes.mode?.toLowerCase() === "ranked" ? say("contest.ranked") : null;
}

/** @param {Start} start */
const keyOf = ({ wishes, seat }) => JSON.stringify([wishes, seat]);

/**
 * Shows a game, and notes it as this table's for the next visit.
 * @type {(start: Start, id: string, signal: AbortSignal) => Promise<HTMLElement>}
 */
export async function showGame(start, id, signal) {
  const game = await openMyGame(id, signal);
  if (!game) throw new Error(say("failure.notYours"));
  // A contest's table opens on its contest, whatever was played there afterwards.
  if (!secretTitle(start.wishes) || game.confirmed.commitment) {
    const others = Object.entries(recall("tables") ?? {}).filter(([key]) => key !== keyOf(start));
    remember("tables", Object.fromEntries([...others, [keyOf(start), id]].slice(-MOST_TABLES)));
  }
  return playScreen(game, signal);
}

/** @param {unknown} error */
function sayWhyNoRound(error) {
  const code = error instanceof Problem && error.code;
  if (code === "challenge_closed") throw new Error(say("contest.noRoundLeft"));
  throw error;
}

/** @type {(wishes: Start["wishes"], signal: AbortSignal) => Promise<void>} */
async function startSecretGame(wishes, signal) {
  const { daily, mode } = wishes;
  const [variant, tournament_id] = [wishes.variant || undefined, wishes["tournament-id"]];
  if (tournament_id) return startGame({ tournament_id }, signal).catch(sayWhyNoRound);
  if (wishes["challenge-id"]) return startGame({ challenge_id: wishes["challenge-id"] }, signal);
  if (daily === undefined) return startGame({ variant, mode }, signal);
  // Frameworks write a bare attribute as "true", and HTML allows its own name.
  const date = /\d/.test(daily) ? daily : undefined;
  return startGame({ challenge_id: (await getDaily({ variant, date }, signal)).id }, signal);
}

/**
 * Finds a game in play that suits the attributes and is on no other table, or else deals one.
 * @type {(wishes: Start["wishes"], mayResume: boolean, signal: AbortSignal) => Promise<Game>}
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
  const taken = Object.values(recall("tables") ?? {});
  const begun = (mayResume ? (await listMyGames(query, signal)).items : []).find(
    (game) =>
      !taken.includes(game.id) && (!difficulty || game.difficulty === difficulty.toLowerCase()),
  );
  return begun ? handOver(begun) : createGame({ variant, seed, difficulty, mode }, signal);
}

/**
 * Shows what the attributes ask for, or gives `null` on the way to a game's own address.
 * @param {Start} start
 * @param {boolean} mayResume False once the visitor has asked for the next game.
 * @param {AbortSignal} signal
 */
export async function seat(start, mayResume, signal) {
  const { wishes } = start;
  if (mayResume && wishes["game-id"]) return showGame(start, wishes["game-id"], signal);
  const lastId = mayResume && recall("tables")?.[keyOf(start)];
  if (lastId) {
    const trying = controllerUnder(signal);
    const last = await openMyGame(lastId, trying.signal).catch(nullIf("not_found", "still_secret"));
    if (last && isUnfinished(last)) return playScreen(last, signal);
    trying.abort();
  }
  const title = secretTitle(wishes);
  if (!title) return goToGame(await openDeal(wishes, mayResume, signal)) ?? null;
  const play = button(
    say("contest.play"),
    whileBusy(() => startSecretGame(wishes, signal)),
    "gold",
  );
  return invitation(title, h("p", {}, say("contest.terms")), play);
}
