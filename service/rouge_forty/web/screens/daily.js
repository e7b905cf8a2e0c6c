/** The daily deal: one day's challenge, the calendar with its streaks, and a result to share. */

import { dateOf, now } from "../api/clock.js";
import { getDaily, getMyDailies } from "../api/contests.js";
import { findMyGame } from "../api/games.js";
import { nullIf } from "../api/request.js";
import { preferredVariant, variantOf } from "../api/variants.js";
import { calendar, datesIn, monthOf } from "../parts/calendar.js";
import { standingsPanel, termsPanel } from "../parts/challenge.js";
import { filters, page, panel } from "../parts/page.js";
import { figures, linkButton, note } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { counted, day, duration, moment } from "../ui/format.js";
import { copyField, variantField } from "../ui/forms.js";
import { fullLinkTo, linkTo } from "../ui/links.js";

/** @import { Game } from "../api/types.js" */
/** @import { Screen } from "../parts/page.js" */

const DAY_MS = 86_400_000;
const BAR_LENGTH = 10;
const MONTH = /^2\d{3}-(0[1-9]|1[0-2])$/;

/**
 * Tells how a daily game went, without a word of its cards or moves.
 * @type {(game: Game, date: string, streak: number) => string}
 */
function resultText({ variant, status, score, move_count, created_at, finished_at }, date, streak) {
  const { name, winning_score } = variantOf(variant);
  const filled = Math.floor((BAR_LENGTH * score) / winning_score);
  const time = duration(Date.parse(String(finished_at)) - Date.parse(created_at));
  const lines = [
    `${name} daily, ${day(date)}`,
    `${"■".repeat(filled)}${"□".repeat(BAR_LENGTH - filled)} ${score}/${winning_score}`,
    `${status === "won" ? "Won in" : "Stopped after"} ${counted(move_count, "move")}, ${time}`,
    status === "won" && streak > 1 && `${streak} days in a row`,
    fullLinkTo("daily", { variant, date }),
  ];
  return lines.filter(Boolean).join("\n");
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
    linkButton("Today's deal", linkTo("daily", { variant }), "primary"),
  );

/** @type {Screen} */
export async function dailyScreen({ variant = preferredVariant(), date, month }, signal) {
  // Asking first sets our clock by the service's.
  const daily = await getDaily({ variant, date }, signal).catch(nullIf("not_found"));
  const today = dateOf(now());
  const chosen = daily?.date ?? date ?? today;
  const shownMonth =
    [month ?? "", monthOf(chosen)].find((each) => MONTH.test(each)) ?? monthOf(today);
  const dates = datesIn(shownMonth);
  const [mine, attempt, standings] = await Promise.all([
    getMyDailies({ variant, from: dates[0], to: dates.at(-1) }, signal),
    daily ? findMyGame({ challenge_id: daily.id }, signal) : undefined,
    daily && standingsPanel(daily, signal),
  ]);

  const streak = chosen === today ? mine.current_streak : 0;
  const sharing =
    attempt?.finished_at &&
    copyField("Share your result (it gives no card away)", resultText(attempt, chosen, streak));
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
