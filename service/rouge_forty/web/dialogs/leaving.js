/** Starting a game, and asking first what is to become of the one in play. */

import { client, isMe } from "../api/client.js";
import { createGame } from "../api/games.js";
import { handOver, waitingFor } from "../api/live.js";
import { nullIf } from "../api/request.js";
import { variantOf } from "../api/variants.js";
import { controllerUnder } from "../client/index.js";
import { isEmbedded } from "../embed/place.js";
import { variantName } from "../table/words.js";
import { actions, button, whileBusy } from "../ui/controls.js";
import { closeDialog, confirmFirst, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { moment } from "../ui/format.js";
import { goTo, redirectTo } from "../ui/links.js";
import { toastOnArrival } from "../ui/notices.js";
import { say } from "../words/say.js";

/** @import { Live } from "../api/live.js" */
/** @import { Game } from "../api/types.js" */
/** @import { Child } from "../ui/dom.js" */

/**
 * The games that are being ended on the way to another.
 * @type {WeakSet<Live>}
 */
const leaving = new WeakSet();

/** @param {Live} game */
export const isLeaving = (game) => leaving.has(game);

/** @param {{id: string}} game */
export function goToGame({ id }) {
  // A frame's history is its host's too, whose Back button must stay its own.
  (isEmbedded ? redirectTo : goTo)("game", { id });
}

/** @type {(body: Record<string, unknown>, signal: AbortSignal) => Promise<void>} */
export async function startGame(body, signal) {
  goToGame(await createGame(body, signal));
}

/**
 * Whether leaving a game matters: it will count, and the player has begun it or it has a deadline.
 * @param {Game} game
 */
export const isAtStake = ({ status, mode, version, expires_at, player }) =>
  status === "playing" &&
  mode !== "imported" &&
  (version > 0 || expires_at !== null) &&
  isMe(player);

/**
 * Throws if the game is no longer the player's, or has changed elsewhere since they were asked.
 * Their own moves since then, and auto-play's, are no reason.
 * @type {(game: Live, conflictsSeen: number, task: "leaving" | "restart") => Promise<void>}
 */
async function checkUnchanged(game, conflictsSeen, task) {
  await waitingFor(game, () => game.refresh()).catch(
    nullIf("unauthenticated", "forbidden", "still_secret"),
  );
  if (!isMe(game.confirmed.player)) {
    closeDialog();
    throw new Error(say(client.player ? "halt.otherPlayer" : `${task}.signedOut`));
  }
  if (game.conflictCount !== conflictsSeen) throw new Error(say(`${task}.movedOn`));
}

/**
 * Says what is at stake, and offers to give the game up or to keep it on the way to another.
 * @param {Live} current
 * @param {() => Promise<Game>} create Makes the next game.
 * @param {(next: Game) => unknown} open
 * @param {Child} [wayBack]
 */
export function leavingChoices(current, create, open, wayBack) {
  let seen = current.conflictCount;
  const stake = h("p");
  function showStake() {
    const { variant, move_count, expires_at } = current.shown;
    seen = current.conflictCount;
    const ifKept = expires_at
      ? say("leaving.keptUntil", { time: moment(expires_at) })
      : say("leaving.kept");
    const game = variantName(variantOf(variant));
    stake.textContent = say("leaving.stake", { count: move_count, game });
    if (!isEmbedded) stake.append(` ${ifKept}`);
  }
  /** @type {Promise<Game> | undefined} */
  let creating;
  const createOnce = () =>
    (creating ??= create()).catch((error) => {
      creating = undefined;
      throw error;
    });

  async function giveUp() {
    await checkUnchanged(current, seen, "leaving").finally(showStake);
    // If no new game can be had, the old one is left as it is.
    const next = await createOnce();
    leaving.add(current);
    const resigning = () =>
      current.conflictCount === seen && current.status === "playing"
        ? current.resign()
        : current.settled();
    await waitingFor(current, async () => void (await resigning())).catch(
      nullIf("version_conflict", "game_over"),
    );
    if (current.status === "playing") toastOnArrival(say("leaving.wasKept"));
    open(next);
  }
  showStake();
  return [
    stake,
    actions(
      button(say("leaving.giveUp"), whileBusy(giveUp), "primary"),
      // An embedded table has no list of games in which to find a kept one.
      isEmbedded
        ? button(say("dialog.keepPlaying"), closeDialog)
        : button(
            say("leaving.keep"),
            whileBusy(async () => open(await createOnce())),
          ),
      wayBack,
    ),
  ];
}

/**
 * Starts a game in place of the current one, after asking about that if it matters.
 * @type {(current: Live, body: Record<string, unknown>, signal: AbortSignal) => Promise<void>}
 */
export async function leaveFor(current, body, signal) {
  if (!isAtStake(current.shown)) return startGame(body, signal);
  const abandoned = controllerUnder(signal);
  const choices = leavingChoices(current, () => createGame(body, abandoned.signal), goToGame);
  return openDialog(say("leaving.title"), ...choices).addEventListener("close", () =>
    abandoned.abort(),
  );
}

/**
 * Begins the same deal anew, after asking if that ends a game in play.
 * @type {(game: Live, signal: AbortSignal) => Promise<void>}
 */
export async function askToRestart(game, signal) {
  const { shown: seen, conflictCount } = game;
  async function proceed() {
    if (seen.status === "playing") await checkUnchanged(game, conflictCount, "restart");
    leaving.add(game);
    const next = await waitingFor(game, (onSetback) => game.restart({ onSetback })).finally(() =>
      leaving.delete(game),
    );
    next.close();
    if (!signal.aborted) goToGame(handOver(next.confirmed));
  }
  if (seen.status !== "playing") return proceed();
  return confirmFirst({
    question: say("restart.title"),
    consequence: say(seen.mode === "imported" ? "restart.practice" : "restart.loss"),
    verb: say("tool.restart"),
    refusal: say("dialog.keepPlaying"),
    proceed,
  });
}
