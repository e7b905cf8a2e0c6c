/** The host's colors, font, language and words. */

import { setTheme } from "../ui/theme.js";
import { setLanguage, setWords } from "../words/say.js";

/** @import { Theme } from "../ui/theme.js" */
/** @typedef {{theme?: Theme, language?: string | null, words?: string}} Looks The words are JSON. */

let wording = "";

/**
 * Shows the theme at once. Says whether the wording has changed, which needs a screen built anew.
 * @param {Looks} [looks]
 */
export async function takeLooks({ theme = {}, language, words = "null" } = {}) {
  setTheme(theme);
  document.documentElement.classList.add("themed");
  const before = wording;
  wording = `${language} ${words}`;
  if (wording === before) return false;
  setWords(JSON.parse(words));
  await setLanguage(language);
  return true;
}
