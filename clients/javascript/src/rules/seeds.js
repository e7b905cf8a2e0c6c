/** From a seed to a deck in dealing order. A seed deals the same cards in every release. */

import { DECK, RANKS, SUITS } from "./cards.js";
import { MalformedInput } from "./errors.js";

const LAST_DEAL = 2 ** 31 - 1;
const MAX_SEED_LENGTH = 64;
// The service's idea of a space, which is not quite that of `trim`.
// eslint-disable-next-line no-control-regex
const SPACE = /[\p{White_Space}\x1c-\x1f]/u;
const INVISIBLE = /[\u00ad\u200b-\u200f\u2060\ufeff]|\ufe0e|\ufe0f/g;
const FULL_WIDTH = /[\uff01-\uff5e]/g;
// With a sign, a fraction, groups of digits, or another script's digits.
const ANY_NUMBER = /^#?\s*[+\p{Dash}]?\p{Nd}+([\s,.'"_\u2018-\u201e]\p{Nd}{2,3})*([.,]\p{Nd}*)?$/u;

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
 * Gives the number of the deal that a seed names, or `null` for a seed that is to be shuffled.
 * @param {string | number | bigint} seed
 */
export function dealNumberOf(seed) {
  const text = parseSeed(seed)
    .replace(INVISIBLE, "")
    .replace(FULL_WIDTH, (character) => character.normalize("NFKC"))
    .trim();
  const [, digits] = text.match(/^#?\s*(\d+)$/) ?? [];
  if (Number(digits) >= 1 && Number(digits) <= LAST_DEAL) return Number(digits);
  if (ANY_NUMBER.test(text) && [...text.matchAll(/\p{Nd}/gu)].length <= String(LAST_DEAL).length)
    throw new MalformedInput(`a deal's number is plain digits, from 1 to ${LAST_DEAL}`);
  return null;
}

/**
 * Gives the deck that FreeCell players know by a number.
 * @param {number} number
 */
export function numberedDeck(number) {
  const left = [...RANKS].flatMap((rank) => [...SUITS].map((suit) => rank + suit));
  const deck = [];
  for (let state = number; left.length; left.pop()) {
    state = (214013 * state + 2531011) % 2 ** 31;
    const index = (state >> 16) % left.length;
    deck.push(left[index]);
    left[index] = left[left.length - 1];
  }
  return deck;
}
