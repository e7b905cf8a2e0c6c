/** One game on the table: it keeps the board true to the JavaScript client's game. */

import { waitingFor } from "../api/live.js";
import { controllerUnder, pause } from "../client/index.js";
import { withTurningCards } from "../table/piles.js";
import { describeRefusal } from "../table/refusals.js";
import { describeConflict, describeEntry, describeTurnedUp } from "../table/words.js";
import { closeDialog, confirmFirst } from "../ui/dialog.js";
import { prefersStillness } from "../ui/dom.js";
import { narrate, toast } from "../ui/notices.js";
import { capitalized, say, sayIfKnown } from "../words/say.js";
import { Halt } from "./halt.js";

/** @import { Live } from "../api/live.js" */
/** @import { Effects, LegalMove, Pile } from "../api/types.js" */
/** @import { Change, Conflict } from "../client/index.js" */
/** @import { Board } from "../table/board.js" */
/** @typedef {Effects & {move: string}} Step */

const BATCH_STEP_MS = 90;

/**
 * Dispatches `change` when the table has changed, `step` as each move of a batch is shown, and
 * `sync` when only the sending has, or the `halt`.
 */
export class Session extends EventTarget {
  #changed;
  /**
   * The positions of a batch that are still to be shown.
   * @type {{piles: Pile[], step: Step | null}[] | null}
   */
  #backlog = null;
  #shown = "";
  /**
   * The move that led to the table on show, if it was made here.
   * @type {Step | null}
   */
  lastStep = null;

  /**
   * @param {Live} live
   * @param {Board} board
   */
  constructor(live, board) {
    super();
    this.live = live;
    this.board = board;
    this.halt = new Halt(live, board.signal);
    this.#changed = controllerUnder(board.signal);
    this.#shown = this.#fingerprint();
    live.addEventListener("change", ({ detail }) => this.#follow(detail));
    live.addEventListener("conflict", ({ detail }) => this.#announce(detail));
    this.halt.addEventListener("change", () => this.dispatchEvent(new Event("sync")));
  }

  get game() {
    return this.live.shown;
  }

  get isAnimating() {
    return this.#backlog !== null;
  }

  /** The moves that lead to the table on show, less those that were taken back. */
  get path() {
    return withoutUndos(this.live.moves);
  }

  /** A signal that aborts when the table changes or the player leaves it. */
  untilChange() {
    return this.#changed.signal;
  }

  /** Waits until the service has every move or the table changes, and shows what holds that up. */
  sent() {
    return waitingFor(this.live, () => this.live.settled(), this.untilChange());
  }

  /** @param {string} move One that is known to be legal. */
  play(move) {
    const reason = this.live.whyNot(move);
    if (reason === "game_over") return;
    const objection = reason === "history_full" ? say("problem.history_full") : this.halt.words;
    toast(objection);
    if (!objection) this.live.play(move);
  }

  /**
   * Plays a move, after asking if the cards on view show that it loses.
   * @param {LegalMove} legal
   */
  playOrWarn({ move }) {
    const warning = this.live.warningOf(move);
    if (!warning) return this.play(move);
    const asked = this.untilChange();
    return confirmFirst({
      question: say("warning.title"),
      consequence:
        sayIfKnown(`warning.${warning.values.color}`) ?? `${capitalized(warning.detail)}.`,
      verb: say("warning.play"),
      refusal: say("warning.leave"),
      proceed: () => asked.aborted || this.play(move),
    });
  }

  /**
   * Sends moves as one batch, and shows them one after another.
   * @param {string[]} moves
   */
  async playAll(moves) {
    this.#backlog = [];
    for (const move of moves) this.play(move);
    for (let next; (next = this.#backlog.shift());) {
      this.board.show(next.piles, next.step?.transfers);
      this.dispatchEvent(new Event("step"));
      if (this.#backlog.length && !prefersStillness() && !document.hidden)
        await pause(BATCH_STEP_MS, this.board.signal);
    }
    this.#backlog = null;
    this.#tellOfChange();
  }

  /**
   * Plays a move that names no cards, or says why it cannot be played.
   * @param {"deal" | "undo"} move
   */
  playOrExplain(move) {
    const refusal = this.live.refusal(move);
    return refusal ? toast(describeRefusal(refusal)) : this.play(move);
  }

  undo() {
    this.playOrExplain("undo");
  }

  redo() {
    const { redo_move, status } = this.game;
    if (redo_move) this.play(redo_move);
    else toast(say(status === "playing" ? "refusal.nothing_to_redo" : "refusal.game_over"));
  }

  askToResign() {
    confirmFirst({
      question: say("resign.title"),
      consequence: say(this.game.mode === "imported" ? "resign.practice" : "resign.loss"),
      verb: say("resign.confirm"),
      refusal: say("dialog.keepPlaying"),
      proceed: () => this.play("resign"),
    });
  }

  /** @param {Conflict} conflict */
  #announce(conflict) {
    // Whatever was being asked was about a table that is gone.
    if (this.game.status === "playing") closeDialog();
    toast(describeConflict(conflict, this.game));
    this.dispatchEvent(new Event("conflict"));
  }

  #fingerprint() {
    return JSON.stringify([this.game.version, this.game.status, this.game.piles]);
  }

  /** @param {Change} change */
  #follow({ move, ...effects }) {
    const shown = this.#fingerprint();
    if (shown !== this.#shown) {
      const [piles, step] = [withTurningCards(this.live), move ? { move, ...effects } : null];
      [this.#shown, this.lastStep] = [shown, step];
      if (this.#backlog) this.#backlog.push({ piles, step });
      else {
        this.board.show(piles, step?.transfers);
        const turned = effects.turned_up.map(({ card }) => card);
        narrate(step ? describeEntry(this.board.variant, step) : describeTurnedUp(turned));
        this.#tellOfChange();
      }
    }
    this.dispatchEvent(new Event("sync"));
  }

  #tellOfChange() {
    this.#changed.abort();
    this.#changed = controllerUnder(this.board.signal);
    this.dispatchEvent(new Event("change"));
  }
}

/** @param {string[]} moves */
export function withoutUndos(moves) {
  /** @type {string[]} */
  const path = [];
  for (const move of moves) move === "undo" ? path.pop() : path.push(move);
  return path;
}
