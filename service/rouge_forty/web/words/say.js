/** The table's phrases, in the language and the words that were asked for. They are only ever text. */

import english from "./en.js";

/** @typedef {keyof typeof english} Key */
/** @typedef {string | Record<string, string>} Phrase Its text, or its forms with `other` among them. */
/** @typedef {Record<string, string | number>} Values */

/** @type {Record<string, () => Promise<{default: Record<string, Phrase>}>>} */
const TRANSLATIONS = { es: () => import("./es.js"), fr: () => import("./fr.js") };

let asked = new Intl.Locale("en");
/** @type {Record<string, Phrase> | null} */
let translation = null;
/** @type {Record<string, Phrase>} */
let sitesWords = {};

/** Gives the locale of numbers and dates: the one asked for, unless the table has no words in it. */
export const locale = () =>
  translation || asked.language === "en" || Object.keys(sitesWords).length ? String(asked) : "en";

/** @param {string | null | undefined} tag */
function parseLocale(tag) {
  try {
    return new Intl.Locale((tag ?? "").trim().replaceAll("_", "-"));
  } catch {
    return new Intl.Locale("en");
  }
}

/**
 * Chooses the language of whatever is built from then on. One that cannot be had gives English.
 * @param {string | null | undefined} tag Such as `fr` or `es-MX`.
 */
export async function setLanguage(tag) {
  const wanted = (asked = parseLocale(tag));
  const loaded = await TRANSLATIONS[wanted.language]?.().catch(() => null);
  if (wanted !== asked) return;
  translation = loaded?.default ?? null;
  document.documentElement.lang = locale();
}

/** @type {(phrase: any) => boolean} */
const isPhrase = (phrase) =>
  typeof phrase === "string" ||
  (typeof phrase?.other === "string" &&
    Object.values(phrase).every((form) => typeof form === "string"));

/**
 * Replaces phrases with a site's own, in whatever is built from then on. What is no phrase is left out.
 * @param {unknown} words
 */
export function setWords(words) {
  sitesWords = Object.fromEntries(Object.entries(words ?? {}).filter(([, each]) => isPhrase(each)));
  document.documentElement.lang = locale();
}

/** @param {string} text */
export const capitalized = (text) => text.charAt(0).toLocaleUpperCase(locale()) + text.slice(1);

/** @type {(items: string[], type?: "conjunction" | "disjunction") => string} */
export const listed = (items, type) => new Intl.ListFormat(locale(), { type }).format(items);

/** @type {(text: string, values: Values) => string} */
const filledIn = (text, values) =>
  text.replace(/\{(\w+)\}/g, (blank, name) => {
    const key = name.toLowerCase();
    if (!Object.hasOwn(values, key)) return blank;
    const value = values[key].toLocaleString(locale());
    return name === key ? value : capitalized(value);
  });

/**
 * Gives the phrase of a key that is made from the service's data, or nothing if no catalog has it.
 * @param {string} key
 * @param {Values} [values]
 * @param {string} [form] Which of its forms to take, in place of the plural of `count`.
 */
export function sayIfKnown(key, values = {}, form) {
  const own = sitesWords[key] ?? translation?.[key];
  const phrase = own ?? /** @type {Record<string, Phrase>} */ (english)[key];
  if (typeof phrase !== "object") return phrase && filledIn(phrase, values);
  form ??= new Intl.PluralRules(own ? locale() : "en").select(Number(values.count));
  return filledIn(phrase[form] ?? phrase.other, values);
}

/** @type {(key: Key, values?: Values, form?: string) => string} */
export const say = (key, values, form) => sayIfKnown(key, values, form) ?? "";
