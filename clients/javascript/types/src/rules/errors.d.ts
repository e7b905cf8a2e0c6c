/** @typedef {keyof typeof SENTENCES} Reason */
/** A move that cannot be played now. */
export class IllegalMove extends Error {
    /**
     * @param {string} move
     * @param {Reason} reason
     */
    constructor(move: string, reason: Reason);
    move: string;
    reason: "same_pile" | "empty_source" | "not_a_source" | "not_a_target" | "wrong_rank" | "wrong_color" | "wrong_suit" | "king_required" | "ace_required" | "color_taken" | "incomplete_run" | "foundation_full" | "between_foundations" | "stock_empty" | "nothing_to_undo" | "undo_past_reveal" | "nothing_to_redo" | "not_listed" | "game_over" | "history_full";
}
/** Text that is no move, seed, deck or variant at all, whatever the position. */
export class MalformedInput extends Error {
}
export type Reason = keyof typeof SENTENCES;
declare namespace SENTENCES {
    let same_pile: string;
    let empty_source: string;
    let not_a_source: string;
    let not_a_target: string;
    let wrong_rank: string;
    let wrong_color: string;
    let wrong_suit: string;
    let king_required: string;
    let ace_required: string;
    let color_taken: string;
    let incomplete_run: string;
    let foundation_full: string;
    let between_foundations: string;
    let stock_empty: string;
    let nothing_to_undo: string;
    let undo_past_reveal: string;
    let nothing_to_redo: string;
    let not_listed: string;
    let game_over: string;
    let history_full: string;
}
export {};
