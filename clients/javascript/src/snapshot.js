/** A game at one version, with undo, redo and resignation as the service judges them. */

import { IllegalMove } from "./rules/errors.js";
import { isWon, look, scoreOf, UNSEEN, withPiles } from "./rules/piles.js";

/** @import { Entry, Game, Status } from "./api.js" */
/** @import { Piles } from "./rules/piles.js" */
/** @import { Variant } from "./rules/variant.js" */
/** @typedef {{move: string, rest: Redo} | null} Redo */

/**
 * @typedef {object} Snapshot
 * @property {Variant} rules
 * @property {boolean} revealsAreFinal They are on a secret deal, unless its contest is relaxed.
 * @property {string} move The one that led here, as the history has it.
 * @property {Piles} piles
 * @property {Status} status
 * @property {number} version
 * @property {number} moveCount
 * @property {number} undoCount
 * @property {{move: string, from: Snapshot} | null} undo
 * @property {Redo} redo
 */

const MAX_ENTRIES = 10_000;

/** @type {(rules: Variant, piles: Piles, revealsAreFinal: boolean) => Snapshot} */
export const begin = (rules, piles, revealsAreFinal) => ({
  ...{ rules, revealsAreFinal, move: "", piles, status: "playing", version: 0 },
  ...{ moveCount: 0, undoCount: 0, undo: null, redo: null },
});

/**
 * Whether a card lies face up that the service has yet to show.
 * @param {Snapshot} snapshot
 */
export const isWaiting = ({ piles }) => Object.values(piles).some(({ up }) => up.includes(UNSEEN));

/**
 * Gives the snapshot after a move in the API's spelling. Throws `IllegalMove`.
 * @type {(now: Snapshot, move: string) => Snapshot}
 */
export function advance(now, move) {
  if (now.status !== "playing") throw new IllegalMove(move, "game_over");
  const { rules, moveCount, undoCount, undo, redo } = now;
  const version = now.version + 1;
  if (move === "resign") return { ...now, move, version, status: "resigned" };
  if (move === "expire") return { ...now, move, version, status: "expired" };
  if (now.version >= MAX_ENTRIES) throw new IllegalMove(move, "history_full");
  if (move === "undo") {
    if (!undo)
      throw new IllegalMove(move, moveCount > undoCount ? "undo_past_reveal" : "nothing_to_undo");
    return {
      ...undo.from,
      move,
      version,
      moveCount,
      undoCount: undoCount + 1,
      redo: { move: undo.move, rest: redo },
    };
  }
  const { piles, move: listed } = rules.play(now.piles, move);
  const reveals =
    move === "deal" ||
    Object.values(piles).some(({ id, down }) => down.length < now.piles[id].down.length);
  return {
    ...now,
    move: listed,
    piles,
    version,
    status: isWon(piles) ? "won" : "playing",
    moveCount: moveCount + 1,
    undo: now.revealsAreFinal && reveals ? null : { move: listed, from: now },
    redo: redo?.move === listed ? redo.rest : null,
  };
}

/**
 * Writes an entry of the history as a step: its move, then the cards that it showed.
 * @param {Entry} entry
 */
export function stepOf({ move, transfers, turned_up }) {
  const shown =
    move === "deal" ? transfers.flatMap(({ cards }) => cards) : turned_up.map(({ card }) => card);
  return [move, ...shown].join(" ");
}

/** @param {string} step */
export const moveOf = (step) => step.split(" ")[0];

/**
 * Gives the snapshot after a step that the service has confirmed, with its cards turned up.
 * @type {(now: Snapshot, step: string) => Snapshot}
 */
export function follow(now, step) {
  const [move, ...shown] = step.split(" ");
  const next = advance(now, move);
  if (!isWaiting(next)) return next;
  const turned = Object.values(next.piles).map((pile) => ({
    ...pile,
    up: pile.up.map((card) => card || (shown.shift() ?? UNSEEN)),
  }));
  return { ...next, piles: withPiles({}, turned) };
}

/**
 * Gives the fields of the API's game that moves change.
 * @type {(snapshot: Snapshot) => Partial<Game>}
 */
export function describe({ rules, piles, status, version, moveCount, undoCount, undo, redo }) {
  const playing = status === "playing";
  const legalMoves = playing ? rules.legalMoves(piles) : [];
  const view = look(piles);
  return {
    status,
    version,
    score: scoreOf(view),
    move_count: moveCount,
    undo_count: undoCount,
    can_undo: playing && undo !== null && version < MAX_ENTRIES,
    redo_move: playing && redo ? redo.move : null,
    stuck: playing && !legalMoves.length,
    piles: view,
    legal_moves: legalMoves,
    safe_moves: rules.safeMoves(piles, legalMoves),
    warnings: rules.warnings(piles, legalMoves).map(({ move, detail }) => ({ move, detail })),
  };
}
