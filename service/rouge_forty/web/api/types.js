/** The API's shapes. `.ci/check-web` makes `rouge-forty-spec` from the spec. */

/** @typedef {import("rouge-forty-spec").components["schemas"]} Schemas */

/** @typedef {Schemas["Place"]} Place */
/** @typedef {Schemas["Variant"]} Variant */
/** @typedef {Schemas["Pile"]} Pile */
/** @typedef {Schemas["LegalMove"]} LegalMove */
/** @typedef {Schemas["NewGame"]} NewGame */
/** @typedef {Schemas["Game"]} Game */
/** @typedef {Schemas["GameEvent"]} PlayedGame */
/** @typedef {Schemas["Transfer"]} Transfer */
/** @typedef {Schemas["Turn"]} Turn */
/** @typedef {Schemas["Entry"]} Entry */
/** @typedef {Pick<Entry, "turned_down" | "transfers" | "turned_up">} Effects */
/** @typedef {Schemas["Record"]} GameRecord */
/** @typedef {Schemas["Hint"]} Hint */
/** @typedef {Schemas["Solution"]} Solution */
/** @typedef {Schemas["Outlook"]} Outlook */
/** @typedef {Schemas["Chance"]} Chance */
/** @typedef {Schemas["Mistake"]} Mistake */
/** @typedef {Schemas["Review"]} Review */
/** @typedef {Pick<Schemas["PlayerSummary"], "id" | "name" | "bot">} PlayerSummary */
/** @typedef {Schemas["Player"]} Player */
/** @typedef {Schemas["Token"]} Device */
/** @typedef {Schemas["Statistics"]} Stats */
/** @typedef {Schemas["Challenge"]} Challenge */
/** @typedef {Schemas["Tournament"]} Tournament */
/** @typedef {Challenge | Tournament} Contest */
/** @typedef {Schemas["DailyGame"]} PlayedDaily */
/** @typedef {Pick<Schemas["Dailies"], "items" | "current_streak" | "best_streak">} Dailies */
/** @typedef {Schemas["Result"]} Result */
/** @typedef {Schemas["GameRow"]} GameRow */
/** @typedef {Schemas["RankedRow"]} RankedRow */
/** @typedef {Schemas["TournamentRow"]} TournamentRow */
/** @typedef {Pick<GameRow, "rank" | "player">} Row */
/** @typedef {Omit<GameRow, "rank">} Outcome */

/**
 * @template Item
 * @typedef {{items: Item[], next_cursor: string | null}} Page
 */

export {};
