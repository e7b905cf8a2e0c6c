/**
 * Gives a seed's deck in dealing order: card numbers sorted by the SHA-256 of `{seed}:{number}`.
 * @param {string | number | bigint} seed
 * @param {number} [decks]
 */
export function shuffle(seed: string | number | bigint, decks?: number): Promise<string[]>;
/**
 * Reads a whole deck, given as a list or as one text.
 * @param {string | Iterable<string>} deck
 * @param {number} decks
 */
export function parseDeck(deck: string | Iterable<string>, decks: number): string[];
export const ACE: 1;
export const KING: 13;
export function rankOf(card: string): number;
export function isRed(card: string): boolean;
