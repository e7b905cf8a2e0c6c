/** The addresses that lead to a game. */

import { createGame, createPractice, findMyGame, lastPlayedAt, listMyGames } from "../api/games.js";
import { handOver, openMyGame } from "../api/live.js";
import { recall } from "../api/memory.js";
import { nullIf } from "../api/request.js";
import { loadVariants, preferredDeal, preferredVariant, variants } from "../api/variants.js";
import { controllerUnder } from "../client/index.js";
import { isAtStake, leavingChoices } from "../dialogs/leaving.js";
import { page, panel } from "../parts/page.js";
import { isUnfinished } from "../play/unfinished.js";
import { linkButton } from "../ui/controls.js";
import { linkTo, redirectTo } from "../ui/links.js";
import { toastOnArrival } from "../ui/notices.js";
import { playScreen } from "./play.js";

/** @import { Game } from "../api/types.js" */
/** @import { Screen } from "../parts/page.js" */

// A game that is in the storage opens after this long, whatever other devices may have begun.
const LOOKUP_PATIENCE_MS = 4000;
const GAMES_CONSIDERED = 5;
// A device that has just been linked has no game of its own, and the last played may be an old one.
const GAMES_CONSIDERED_AT_FIRST = 50;

/** @param {Game} game */
const open = (game) => redirectTo("game", { id: handOver(game).id });

/** @type {(games: Game[], signal: AbortSignal) => Promise<Game | undefined>} */
async function lastPlayedOf(games, signal) {
  if (games.length < 2) return games[0];
  const times = await Promise.all(games.map((game) => lastPlayedAt(game, signal)));
  return games[times.indexOf(Math.max(...times))];
}

/**
 * Finds the game last played here, unless it is done with or another device has begun one since.
 * @param {AbortSignal} signal
 */
async function gameInPlay(signal) {
  const id = recall("game");
  const [hurried, trying] = [controllerUnder(signal), controllerUnder(signal)];
  setTimeout(() => hurried.abort(), LOOKUP_PATIENCE_MS);
  const query = { status: "playing", limit: id ? GAMES_CONSIDERED : GAMES_CONSIDERED_AT_FIRST };
  const lookingUp = listMyGames(query, { signal: hurried.signal, once: true }).catch(() => null);
  const last = id
    ? await openMyGame(id, trying.signal).catch(nullIf("not_found", "still_secret"))
    : null;
  const isPlaying = last?.status === "playing";
  if (last && !isPlaying && isUnfinished(last)) return last;
  const lastSeen = last ? Math.max(recall("satDownAt") ?? 0, Date.parse(last.shown.created_at)) : 0;
  const found = (await lookingUp) ?? (isPlaying ? null : await listMyGames(query, signal));
  const others = (found?.items ?? []).filter(
    (game) =>
      game.id !== id && (Date.parse(game.created_at) > lastSeen || (!isPlaying && isAtStake(game))),
  );
  if (isPlaying && !others.length) return last;
  trying.abort();
  const other = await lastPlayedOf(others, signal);
  return other ? openMyGame(handOver(other).id, signal) : null;
}

/**
 * Opens the game in play, or else a new one.
 * @type {Screen}
 */
export async function resumeScreen(_, signal) {
  const loading = loadVariants();
  // Whatever needs them asks again, and meets any failure then.
  loading.catch(() => {});
  const current = await gameInPlay(signal);
  if (current) {
    history.replaceState(null, "", linkTo("game", { id: current.id }));
    return playScreen(current, signal);
  }
  // A newcomer gets the service's own default, and need not wait to learn which that is.
  const body = recall("preferences")
    ? await loading.then(() => preferredDeal(preferredVariant()))
    : {};
  return open(await createGame(body, signal));
}

/**
 * Opens a deal that someone shared, without doubling it or displacing another game unasked.
 * @type {Screen}
 */
export async function dealScreen({ variant, seed, practice }, signal) {
  await loadVariants();
  variant ||= variants[0].id;
  if (practice && seed) return open(await createPractice({ variant, seed }, signal));
  const begun =
    seed && (await findMyGame({ variant, seed, mode: "casual", status: "playing" }, signal));
  if (begun) {
    if (begun.version) toastOnArrival("You had begun this deal already. Here is that game.");
    return open(begun);
  }
  async function create() {
    const game = await createGame({ variant, seed: seed || undefined }, signal);
    if (!seed) toastOnArrival("That link names no deal, so this is a new one.");
    return game;
  }
  const current = await gameInPlay(signal);
  if (!current || !isAtStake(current.shown)) return open(await create());
  const wayBack = linkButton("Back to my game", linkTo("game", { id: current.id }), "quiet");
  return page(
    "Before you start this deal",
    panel(null, ...leavingChoices(current, create, open, wayBack)),
  );
}

/**
 * Opens a game to play if it is the visitor's own, and otherwise to watch.
 * @type {Screen}
 */
export async function gameScreen({ id = "", from, line }, signal) {
  const [game] = await Promise.all([openMyGame(id, signal), loadVariants()]);
  return game ? playScreen(game, signal, { from, line }) : redirectTo("watch", { id });
}
