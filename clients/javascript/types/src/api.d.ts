export type Status = "playing" | "won" | "resigned" | "expired";
export type Mode = "casual" | "imported" | "ranked" | "challenge";
export type Difficulty = "easy" | "medium" | "hard";
export type Pile = {
    id: string;
    kind: string;
    face_down: number;
    cards: string[];
};
export type LegalMove = {
    move: string;
    source: string;
    target: string | null;
    count: number;
    reveals: boolean;
};
export type MoveWarning = {
    move: string;
    detail: string;
};
export type PlayerSummary = {
    id: string;
    name: string | null;
    bot: boolean;
    external_id: string | null;
};
export type Hint = {
    version: number;
    moves: string[];
};
export type Outlook = {
    version: number;
    dead_end: boolean;
    finish: string[] | null;
};
export type Game = {
    id: string;
    variant: string;
    mode: string;
    status: Status;
    version: number;
    seed: string | null;
    commitment: string | null;
    challenge_id: string | null;
    difficulty: string | null;
    player: PlayerSummary;
    score: number;
    move_count: number;
    undo_count: number;
    can_undo: boolean;
    redo_move: string | null;
    stuck: boolean;
    piles: Pile[];
    legal_moves: LegalMove[];
    safe_moves: string[];
    warnings: MoveWarning[];
    created_at: string;
    finished_at: string | null;
    expires_at: string | null;
};
export type Entry = {
    version: number;
    move: string;
    at: string;
    turned_down: {
        pile: string;
        card: string;
    }[];
    transfers: {
        source: string;
        target: string;
        cards: string[];
    }[];
    turned_up: {
        pile: string;
        card: string;
    }[];
};
export type PlayedGame = Game & {
    replayed: boolean;
    applied: Entry[];
};
export type NewGame = {
    variant?: string | null | undefined;
    seed?: string | null | undefined;
    deck?: string[] | null | undefined;
    layout?: Record<string, string[]> | null | undefined;
    moves?: string[] | null | undefined;
    record_version?: number | null | undefined;
    mode?: Mode | null | undefined;
    challenge_id?: string | null | undefined;
    tournament_id?: string | null | undefined;
    winnable?: boolean | null | undefined;
    difficulty?: Difficulty | null | undefined;
};
