/** The API's shapes that the client uses. `.ci/check-web` holds each to the spec. */

/** @typedef {"playing" | "won" | "resigned" | "expired"} Status */
/** @typedef {"casual" | "imported" | "ranked" | "challenge"} Mode */
/** @typedef {"easy" | "medium" | "hard"} Difficulty */
/** @typedef {{id: string, kind: string, face_down: number, cards: string[]}} Pile */
/** @typedef {{move: string, source: string, target: string | null, count: number, reveals: boolean}} LegalMove */
/** @typedef {{move: string, detail: string}} MoveWarning */
/** @typedef {{id: string, name: string | null, bot: boolean, external_id: string | null}} PlayerSummary */
/** @typedef {{version: number, moves: string[]}} Hint */
/** @typedef {{version: number, dead_end: boolean, finish: string[] | null}} Outlook */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} variant
 * @property {string} mode
 * @property {Status} status
 * @property {number} version
 * @property {string | null} seed
 * @property {string | null} commitment
 * @property {string | null} challenge_id
 * @property {string | null} difficulty
 * @property {PlayerSummary} player
 * @property {number} score
 * @property {number} move_count
 * @property {number} undo_count
 * @property {boolean} can_undo
 * @property {string | null} redo_move
 * @property {boolean} stuck
 * @property {Pile[]} piles
 * @property {LegalMove[]} legal_moves
 * @property {string[]} safe_moves
 * @property {MoveWarning[]} warnings
 * @property {string} created_at
 * @property {string | null} finished_at
 * @property {string | null} expires_at
 */

/**
 * @typedef {object} Entry
 * @property {number} version
 * @property {string} move
 * @property {string} at
 * @property {{pile: string, card: string}[]} turned_down
 * @property {{source: string, target: string, cards: string[]}[]} transfers
 * @property {{pile: string, card: string}[]} turned_up
 */

/** @typedef {Game & {replayed: boolean, applied: Entry[]}} PlayedGame */

/**
 * @typedef {object} NewGame
 * @property {string | null} [variant]
 * @property {string | null} [seed]
 * @property {string[] | null} [deck]
 * @property {Record<string, string[]> | null} [layout]
 * @property {string[] | null} [moves]
 * @property {number | null} [record_version]
 * @property {Mode | null} [mode]
 * @property {string | null} [challenge_id]
 * @property {string | null} [tournament_id]
 * @property {boolean | null} [winnable]
 * @property {Difficulty | null} [difficulty]
 */

export {};
