/** One mistake: the table as it stood, with the move that was played beside the better one. */

import { forkGame, getGame } from "../api/games.js";
import { variantOf } from "../api/variants.js";
import { Board } from "../table/board.js";
import { describeMove } from "../table/words.js";
import { actions, button, linkButton, note, whileBusy } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { counted } from "../ui/format.js";
import { goTo, linkTo } from "../ui/links.js";
import { toastOnArrival } from "../ui/notices.js";
import { moveOf } from "./line.js";

/** @import { Game, LegalMove, Mistake } from "../api/types.js" */
/** @import { Step } from "./line.js" */

/**
 * Where the play and the better line part.
 * @typedef {object} Parting
 * @property {Game} game As it stood there.
 * @property {Step[]} played From there to the next new card.
 * @property {LegalMove | undefined} better
 * @property {number} betterLength
 * @property {number} cost
 */

const MOVES_SPELLED_OUT = 3;

/** @type {(id: string, mistake: Mistake, line: Step[], signal: AbortSignal) => Promise<Parting>} */
export async function partingOf(id, { version, played, better, cost }, line, signal) {
  const last = Math.min(played.length, better.length) - 1;
  const shared = Math.max(
    0,
    played.findIndex((move, index) => move !== better[index] || index === last),
  );
  const steps = line.filter((step) => step.version > version).slice(shared, played.length);
  const game = await getGame(id, { signal }, steps.length ? steps[0].version - 1 : version);
  return {
    game,
    played: steps,
    better: game.legal_moves.find(({ move }) => move === better[shared]),
    betterLength: better.length - shared,
    cost,
  };
}

/** @type {(id: string, version: number, label: string, signal: AbortSignal) => HTMLElement} */
export function playOnButton(id, version, label, signal) {
  async function playOn() {
    const practice = await forkGame(id, version, signal);
    toastOnArrival("This is a practice game. It counts in no statistics.");
    goTo("game", { id: practice.id });
  }
  return button(label, whileBusy(playOn), "primary");
}

/** @type {(game: Game, move: Omit<LegalMove, "move">, signal: AbortSignal) => HTMLElement} */
function diagram({ variant, piles }, { source, target, count }, signal) {
  const board = new Board(variantOf(variant), piles, signal);
  board.highlight(target ? { pile: source, count } : null, [target ?? source]);
  // The words beside it say all that it shows.
  return h("div", { class: "diagram", inert: true }, board.element);
}

/** @type {(parting: Parting, number: number, signal: AbortSignal) => HTMLElement} */
export function mistakeSection({ game, played, better, betterLength, cost }, number, signal) {
  const { id, version, piles } = game;
  const told = played
    .slice(0, MOVES_SPELLED_OUT)
    .map((step) => `${describeMove(step.before, moveOf(step))}.`);
  const untold = played.length - told.length;
  const asPlayed = h(
    "div",
    { class: "as-played" },
    h("h4", {}, "Played"),
    h(
      "p",
      {},
      played.length ? told.join(" ") : "The game stopped here.",
      untold > 0 && ` Then ${counted(untold, "more move")}.`,
    ),
    played[0] && diagram(game, moveOf(played[0]), signal),
  );
  const instead =
    better &&
    h(
      "div",
      {},
      h("h4", {}, "Better"),
      h(
        "p",
        {},
        `${describeMove(piles, better)}.`,
        betterLength > 1 &&
          ` Then ${counted(betterLength - 1, "more move")}: play on, and Hint leads the way.`,
      ),
      diagram(game, better, signal),
    );
  return h(
    "section",
    { class: "mistake" },
    h("h3", {}, h("span", { class: "mark" }, String(number)), `Move ${version + 1}`),
    note(`It lowered the chance of winning by about ${Math.round(100 * cost)} points.`),
    h("div", { class: "pair" }, asPlayed, instead),
    actions(
      playOnButton(id, version, "Play on from here", signal),
      linkButton("See it in the replay", linkTo("replay", { id, at: version })),
    ),
  );
}
