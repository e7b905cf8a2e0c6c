/** Cards, and decks in dealing order. A card is rank then suit: `TH` is the ten of hearts. */

import { MalformedInput } from "./errors.js";

export const ACE = 1;
export const KING = 13;

const RANKS = "A23456789TJQK";
// In card-number order, on which every shuffle depends.
const DECK = [..."CDHS"].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
const MAX_SEED_LENGTH = 64;
// The service's idea of a space, which is not quite that of `trim`.
// eslint-disable-next-line no-control-regex
const SPACE = /[\p{White_Space}\x1c-\x1f]/u;

/** @param {string} card */
export const rankOf = (card) => RANKS.indexOf(card[0]) + 1;

/** @param {string} card */
export const isRed = (card) => card[1] === "D" || card[1] === "H";

/** @param {string | number | bigint} seed */
function parseSeed(seed) {
  if (typeof seed !== "string" && typeof seed !== "bigint" && !Number.isSafeInteger(seed))
    throw new MalformedInput("a seed is text or a whole number");
  const characters = [...String(seed).normalize("NFC")];
  const shows = characters.map((character) => !SPACE.test(character));
  const trimmed = characters.slice(shows.indexOf(true), shows.lastIndexOf(true) + 1);
  if (!trimmed.length || trimmed.length > MAX_SEED_LENGTH)
    throw new MalformedInput(`a seed has 1 to ${MAX_SEED_LENGTH} characters`);
  if (trimmed.some((character) => /[\p{Cc}\p{Cs}]/u.test(character)))
    throw new MalformedInput("a seed cannot hold control characters");
  return trimmed.join("");
}

/**
 * Gives a seed's deck in dealing order: card numbers sorted by the SHA-256 of `{seed}:{number}`.
 * @param {string | number | bigint} seed
 * @param {number} [decks]
 */
export async function shuffle(seed, decks = 2) {
  const text = parseSeed(seed);
  const hashing = Array.from({ length: DECK.length * decks }, async (_, number) => {
    const hash = await crypto.subtle.digest(
      "SHA-256",
      new TextEncoder().encode(`${text}:${number}`),
    );
    return { key: String.fromCharCode(...new Uint8Array(hash)), card: DECK[number % DECK.length] };
  });
  const hashed = await Promise.all(hashing);
  return hashed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ card }) => card);
}

/**
 * Reads a whole deck, given as a list or as one text.
 * @param {string | Iterable<string>} deck
 * @param {number} decks
 */
export function parseDeck(deck, decks) {
  const written = typeof deck === "string" ? deck.split(/[\s,;]+/).filter(Boolean) : [...deck];
  const cards = written.map((text) =>
    String(text)
      .toUpperCase()
      .replace(/[\s\uFE0F]/g, "")
      .replace("10", "T")
      .replace(/[♣♦♥♠]/, (symbol) => "CDHS"["♣♦♥♠".indexOf(symbol)]),
  );
  const odd = cards.findIndex((card) => !DECK.includes(card));
  if (odd >= 0) throw new MalformedInput(`"${written[odd]}" is not a card; write one like TH`);
  for (const card of DECK) {
    const count = cards.filter((each) => each === card).length;
    if (count !== decks)
      throw new MalformedInput(`the deck needs ${decks} of ${card}, not ${count}`);
  }
  return cards;
}
