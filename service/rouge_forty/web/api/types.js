/** The parts of the API's replies that the client reads. `/openapi.json` has every field. */

/**
 * @typedef {object} Place
 * @property {string} id
 * @property {string} kind
 * @property {string} label
 * @property {number} row
 * @property {number} column
 * @property {string | null} base
 * @property {string} fan
 * @property {number | null} fan_limit
 */

/**
 * @typedef {object} Variant
 * @property {string} id
 * @property {string} name
 * @property {string} rules
 * @property {number} decks
 * @property {number} winning_score
 * @property {boolean} solver
 * @property {Place[]} piles
 */

/**
 * @typedef {object} Pile
 * @property {string} id
 * @property {string} kind
 * @property {number} face_down
 * @property {string[]} cards
 */

/**
 * @typedef {object} LegalMove
 * @property {string} move
 * @property {string} source
 * @property {string | null} target
 * @property {number} count
 */

/**
 * @typedef {object} Game
 * @property {string} id
 * @property {string} variant
 * @property {string} mode
 * @property {string} status
 * @property {number} version
 * @property {string | null} seed
 * @property {string | null} commitment
 * @property {string | null} challenge_id
 * @property {PlayerSummary} player
 * @property {number} score
 * @property {number} move_count
 * @property {number} undo_count
 * @property {boolean} can_undo
 * @property {boolean} stuck
 * @property {Pile[]} piles
 * @property {LegalMove[]} legal_moves
 * @property {{move: string, detail: string}[]} warnings
 * @property {string | null} difficulty
 * @property {string} created_at
 * @property {string | null} finished_at
 * @property {string | null} expires_at
 */

/** @typedef {{source: string, target: string, cards: string[]}} Transfer */
/** @typedef {{pile: string, card: string}} Turn */
/** @typedef {{turned_down: Turn[], transfers: Transfer[], turned_up: Turn[]}} Effects */
/** @typedef {Effects & {version: number, move: string, at: string}} Entry */
/** @typedef {Game & {applied: Entry[]}} PlayedGame */
/** @typedef {{variant: string, seed: string | null, deck: string[] | null, moves: string[]}} GameRecord */
/** @typedef {{version: number, moves: string[]}} Hint */
/** @typedef {Hint & {verdict: string, entries: Entry[] | null}} Solution */
/** @typedef {{version: number, dead_end: boolean}} Outlook */
/** @typedef {{version: number, chance: number}} Chance */
/** @typedef {{version: number, played: string[], better: string[], cost: number}} Mistake */

/**
 * @typedef {object} Review
 * @property {number} version
 * @property {number | null} last_winnable
 * @property {number | null} first_unwinnable
 * @property {Chance[]} chances
 * @property {Mistake[]} mistakes
 */

/** @typedef {{id: string, name: string | null, bot: boolean}} PlayerSummary */
/** @typedef {PlayerSummary & {created_at: string, erased: boolean, stats: Stats[]}} Player */
/** @typedef {{id: string, label: string | null, created_at: string, current: boolean}} Device */

/**
 * @typedef {object} Stats
 * @property {string} variant
 * @property {string} mode
 * @property {number} played
 * @property {number} won
 * @property {number} win_rate
 * @property {number} current_streak
 * @property {number} best_streak
 * @property {number | null} fewest_moves
 * @property {number | null} fastest_ms
 */

/**
 * What a challenge and a tournament share.
 * @typedef {object} Contest
 * @property {string} id
 * @property {string | null} name
 * @property {string} variant
 * @property {string | null} creator_id
 * @property {string[] | null} entrants
 * @property {string} opens_at
 * @property {string} closes_at
 * @property {string} ends_at
 * @property {boolean} winnable
 * @property {string | null} difficulty
 * @property {boolean} final
 */

/** @typedef {{tournament_id: string | null, round: number | null}} Round */
/** @typedef {Contest & Round & {date: string | null, commitment: string, seed: string | null}} Challenge */
/** @typedef {Contest & {rounds: number, round_seconds: number | null}} Tournament */
/** @typedef {{date: string, status: string, score: number}} PlayedDaily */
/** @typedef {{items: PlayedDaily[], current_streak: number, best_streak: number}} Dailies */

/**
 * @typedef {object} Outcome
 * @property {string} game_id
 * @property {PlayerSummary} player
 * @property {string} status
 * @property {number} score
 * @property {number} move_count
 * @property {number} duration_ms
 * @property {string} finished_at
 */

/** @typedef {Outcome & {variant: string, mode: string, seed: string | null, challenge_id: string | null}} Result */
/** @typedef {{rank: number, player: PlayerSummary}} Row */
/** @typedef {Row & Outcome} GameRow */
/** @typedef {Row & {played: number, won: number, win_rate: number, skill: number}} RankedRow */
/** @typedef {Row & {played: number, won: number, score: number, move_count: number}} TournamentRow */

/**
 * @template Item
 * @typedef {{items: Item[], next_cursor: string | null}} Page
 */

export {};
