/** The daily deal: one day's challenge, the calendar with its streaks, and a result to share. */

import { dateOf } from "../api/clock.js";
import { getDaily, getMyDailies } from "../api/contests.js";
import { findMyGame } from "../api/games.js";
import { nullIf } from "../api/request.js";
import { preferredVariant } from "../api/variants.js";
import { calendar, datesIn, monthOf } from "../parts/calendar.js";
import { standingsPanel, termsPanel } from "../parts/challenge.js";
import { dailyResultField } from "../parts/daily-result.js";
import { filters, page, panel } from "../parts/page.js";
import { figures, linkButton, note } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { counted, day, moment } from "../ui/format.js";
import { variantField } from "../ui/forms.js";
import { linkTo } from "../ui/links.js";

/** @import { Screen } from "../parts/page.js" */

const DAY_MS = 86_400_000;
const MONTH = /^2\d{3}-(0[1-9]|1[0-2])$/;

/** @param {string} variant */
const todayButton = (variant) =>
  linkButton("Today's deal", linkTo("daily", { variant }), "primary");

/**
 * Leads back to a game that was in play at midnight, and still counts for its own day.
 * @type {(variant: string, date: string, signal: AbortSignal) => Promise<HTMLElement | null>}
 */
async function unfinishedPanel(variant, date, signal) {
  if (!(await findMyGame({ variant, mode: "challenge", status: "playing" }, signal))) return null;
  const daily = await getDaily({ variant, date }, signal).catch(nullIf("not_found"));
  const game = daily && (await findMyGame({ challenge_id: daily.id, status: "playing" }, signal));
  if (!game) return null;
  const deadline = moment(String(game.expires_at));
  return panel(
    null,
    h(
      "p",
      { class: "lead" },
      `Your game of ${day(date)} is still in play. Win it by ${deadline}, and it counts for your streak.`,
    ),
    linkButton("Continue that game", linkTo("game", { id: game.id }), "primary"),
  );
}

/** @type {(variant: string, isFuture: boolean) => HTMLElement} */
const noDealPanel = (variant, isFuture) =>
  panel(
    null,
    h(
      "p",
      { class: "empty" },
      isFuture ? "That day's deal is not out yet." : "There was no daily deal on that day.",
    ),
    todayButton(variant),
  );

/** @type {Screen} */
export async function dailyScreen({ variant = preferredVariant(), date, month }, signal) {
  // Only the service can say which day it is.
  const current = await getDaily({ variant }, signal);
  const today = String(current.date);
  const daily =
    !date || date === today
      ? current
      : await getDaily({ variant, date }, signal).catch(nullIf("not_found"));
  const chosen = daily?.date ?? date ?? today;
  const shownMonth =
    [month ?? "", monthOf(chosen)].find((each) => MONTH.test(each)) ?? monthOf(today);
  const dates = datesIn(shownMonth);
  const [mine, attempt, standings, unfinished] = await Promise.all([
    getMyDailies({ variant, from: dates[0], to: dates.at(-1) }, signal),
    daily ? findMyGame({ challenge_id: daily.id }, signal) : undefined,
    daily && standingsPanel(daily, signal),
    chosen === today && unfinishedPanel(variant, dateOf(Date.parse(today) - DAY_MS), signal),
  ]);

  const streak = chosen === today ? mine.current_streak : 0;
  const sharing = attempt?.finished_at && dailyResultField(attempt, chosen, streak);
  const days = calendar({
    month: shownMonth,
    today,
    chosen,
    played: mine.items,
    linkToDay: (date) => linkTo("daily", { variant, date: date === today ? null : date }),
    linkToMonth: (month) => linkTo("daily", { variant, date, month }),
  });
  const tomorrow = new Date(Date.parse(today) + DAY_MS).toISOString();
  return page(
    daily ? `Daily deal, ${day(chosen)}` : "Daily deal",
    filters("daily", { date, month }, variantField(variant)),
    unfinished,
    daily &&
      chosen !== today &&
      panel(
        null,
        h("p", { class: "lead" }, "This is an earlier day's deal."),
        todayButton(variant),
      ),
    h(
      "div",
      { class: "pair" },
      daily ? termsPanel(daily, attempt, signal, sharing) : noDealPanel(variant, chosen > today),
      panel(
        null,
        days,
        figures({
          Streak: counted(mine.current_streak, "day"),
          "Best streak": counted(mine.best_streak, "day"),
        }),
        note(`A streak is days won in a row. The next deal comes ${moment(tomorrow)}, your time.`),
      ),
    ),
    standings,
  );
}
