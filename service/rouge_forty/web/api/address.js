/** Where the API is. Only the page can say: a link must not be able to choose it. */

/** @typedef {Record<string, string | string[] | number | boolean | null | undefined>} Query */

const configured = document.querySelector('meta[name="rouge-forty-api"]')?.getAttribute("content");

/** The address under which `v1/` lies, ending in a slash. */
export const API_BASE = new URL((configured || ".").replace(/\/*$/, "/"), location.href).href;

/**
 * A query string, with its `?`, of the values that are present. A list repeats its name.
 * @param {Query} query
 */
export function queryString(query) {
  const pairs = Object.entries(query).flatMap(([name, values]) =>
    [values ?? []].flat().map((value) => [name, String(value)]),
  );
  const text = String(new URLSearchParams(pairs.filter(([, value]) => value !== "")));
  return text && `?${text}`;
}

/**
 * @param {string[]} path Segments, which are escaped here because ids come from links.
 * @param {Query} [query]
 */
export function apiUrl(path, query = {}) {
  return `${API_BASE}v1/${path.map(encodeURIComponent).join("/")}${queryString(query)}`;
}
