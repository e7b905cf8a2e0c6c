/** The addresses that lead to a game. */

import { createGame, createPractice, findMyGame, listMyGames } from "../api/games.js";
import { handOver, openMyGame } from "../api/live.js";
import { recall } from "../api/memory.js";
import { nullIf } from "../api/request.js";
import { leaveToTable } from "../api/unsent.js";
import { loadVariants, preferredDeal, preferredVariant, variants } from "../api/variants.js";
import { isAtStake, leavingChoices } from "../dialogs/leaving.js";
import { page, panel } from "../parts/page.js";
import { linkButton } from "../ui/controls.js";
import { linkTo, redirectTo } from "../ui/links.js";
import { toastOnArrival } from "../ui/notices.js";
import { playScreen } from "./play.js";

/** @import { Game } from "../api/types.js" */
/** @import { Screen } from "../parts/page.js" */

// A game that is in the storage opens after this long, whatever other devices may have begun.
const LOOKUP_PATIENCE_MS = 4000;
const GAMES_CONSIDERED = 5;

/** @param {Game} game */
const open = (game) => redirectTo("game", { id: handOver(game).id });

/**
 * Finds the game last played here, unless it has ended or another device has begun one since.
 * @param {AbortSignal} signal
 */
async function gameInPlay(signal) {
  const id = recall("game");
  const quickly = {
    signal: AbortSignal.any([signal, AbortSignal.timeout(LOOKUP_PATIENCE_MS)]),
    once: true,
  };
  const query = { status: "playing", limit: GAMES_CONSIDERED };
  const lookingUp = listMyGames(query, quickly).catch(() => null);
  const trying = new AbortController();
  const last = id
    ? await openAtTable(id, AbortSignal.any([signal, trying.signal])).catch(
        nullIf("not_found", "still_secret"),
      )
    : null;
  const lastSeen = last ? Math.max(recall("satDownAt") ?? 0, Date.parse(last.shown.created_at)) : 0;
  const isPlaying = last?.status === "playing";
  const found = (await lookingUp) ?? (isPlaying ? null : await listMyGames(query, signal));
  const other = found?.items.find((game) => {
    // The service may have yet to hear that the last game ended.
    if (game.id === id) return false;
    return Date.parse(game.created_at) > lastSeen || (!isPlaying && isAtStake(game));
  });
  if (isPlaying && !other) return last;
  trying.abort();
  return other ? openAtTable(handOver(other).id, signal) : null;
}

/** @type {typeof openMyGame} */
export function openAtTable(id, signal) {
  leaveToTable(id, signal);
  return openMyGame(id, signal);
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
  const [game] = await Promise.all([openAtTable(id, signal), loadVariants()]);
  return game ? playScreen(game, signal, { from, line }) : redirectTo("watch", { id });
}
