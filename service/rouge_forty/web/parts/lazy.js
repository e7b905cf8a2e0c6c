/** Screens that are fetched only when asked for, so that the table need not wait for them. */

/** @import { Screen } from "./page.js" */

const NOT_LOADED = "This screen could not be loaded. Check your connection, and try again.";

/** A page that has only just been loaded gains nothing by loading again. */
let mayReload = false;
addEventListener("hashchange", () => (mayReload = true));

async function siteAnswers() {
  const reply = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  return reply?.ok;
}

/**
 * Makes a screen that is imported when first shown. If the import fails while the site answers, the
 * page is loaded again: browsers remember a failed import, and a new release drops the old files.
 * @param {keyof typeof import("../screens/others.js")} name
 * @returns {Screen}
 */
export const lazy = (name) => async (query, signal) => {
  let screen;
  try {
    screen = (await import("../screens/others.js"))[name];
  } catch (cause) {
    if (!mayReload || !(await siteAnswers())) throw new Error(NOT_LOADED, { cause });
    if (!signal.aborted) location.reload();
    return null;
  }
  return signal.aborted ? null : screen(query, signal);
};
