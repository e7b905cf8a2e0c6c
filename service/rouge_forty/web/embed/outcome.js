/** How a finished attempt compares with the others, and its result to share. */

import { now } from "../api/clock.js";
import { getMyDailies } from "../api/contests.js";
import { request } from "../api/request.js";
import { resultText } from "../parts/daily-result.js";
import { button, figures } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { moment, percent } from "../ui/format.js";
import { copyField } from "../ui/forms.js";
import { locale, say } from "../words/say.js";
import { contestOf, titleOf } from "./contests.js";

/** @import { Game } from "../api/types.js" */

/**
 * Makes a button that opens the device's own sharing, or else shows the text and copies it.
 * @param {string} text
 */
function shareButton(text) {
  const sharing = h("div", { class: "sharing" }, button(say("tool.share"), share));
  async function share() {
    try {
      await navigator.share({ text });
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return;
      fill(sharing, copyField(say("daily.share"), text));
      sharing.querySelector("button")?.focus();
      sharing.querySelector("button")?.click();
    }
  }
  return sharing;
}

/** @type {(game: Game, address: string, signal: AbortSignal) => Promise<HTMLElement>} */
export async function outcomeOf(game, address, signal) {
  const deal = await contestOf(String(game.challenge_id), signal);
  const { id, date, variant, series_id, closes_at } = deal;
  const [{ rank, started, beaten }, dailies] = await Promise.all([
    request("GET", ["challenges", id, "summary"], { signal }),
    date ? getMyDailies({ variant, series_id, from: date, to: date }, signal) : null,
  ]);
  const streak = dailies?.current_streak ?? 0;
  // Rounding must not say that everyone was beaten.
  const share = beaten !== null && percent(beaten < 1 ? Math.min(beaten, 0.99) : 1);
  const standing = figures({
    ...(rank && { [say("figure.rank")]: say("result.rank", { rank, count: started }) }),
    ...(dailies && { [say("figure.streak")]: streak.toLocaleString(locale()) }),
  });
  return h(
    "div",
    { class: "outcome" },
    standing.childElementCount > 0 && standing,
    share && h("p", {}, say("result.beaten", { share })),
    shareButton(resultText(game, { title: titleOf(deal), streak, address })),
    date &&
      Date.parse(closes_at) > now() &&
      h("p", {}, say("daily.next", { time: moment(closes_at) })),
  );
}
