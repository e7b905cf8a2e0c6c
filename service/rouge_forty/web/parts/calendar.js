/** A month of daily deals, with how the player fared on each day. Its days are UTC days. */

import { dateOf } from "../api/clock.js";
import { h } from "../ui/dom.js";
import { day, statusName } from "../ui/format.js";
import { icon } from "../ui/icons.js";

/** @import { PlayedDaily } from "../api/types.js" */

const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/**
 * The dates of a month, or of one so many months from it.
 * @param {string} month As `2031-05`.
 */
export function datesIn(month, monthsLater = 0) {
  const [year, number] = month.split("-").map(Number);
  const length = new Date(Date.UTC(year, number + monthsLater, 0)).getUTCDate();
  return Array.from({ length }, (_, index) =>
    dateOf(Date.UTC(year, number - 1 + monthsLater, index + 1)),
  );
}

/** @param {string} date */
export const monthOf = (date) => date.slice(0, "2031-05".length);

/**
 * @typedef {object} Month
 * @property {string} month
 * @property {string} today
 * @property {string} chosen
 * @property {PlayedDaily[]} played
 * @property {(date: string) => string} linkToDay
 * @property {(month: string) => string} linkToMonth
 */

/** @type {(date: string, month: Month) => HTMLElement} */
function dayCell(date, { today, chosen, played, linkToDay }) {
  const number = String(new Date(date).getUTCDate());
  if (date > today) return h("td", {}, h("span", { class: "day" }, number));
  const status = played.find((each) => each.date === date)?.status;
  const outcome = status && (status === "won" ? "won" : "lost");
  const attributes = {
    href: linkToDay(date),
    class: ["day", outcome, date === today && "today"].filter(Boolean).join(" "),
    "aria-label": `${day(date)}: ${status ? statusName(status) : "no result"}`,
    "aria-current": date === chosen && "date",
  };
  return h(
    "td",
    {},
    h("a", attributes, number, outcome && icon(outcome === "won" ? "check" : "close")),
  );
}

/** @param {Month} shown */
export function calendar(shown) {
  const { month, today, linkToMonth } = shown;
  const dates = datesIn(month);
  const first = new Date(dates[0]);
  const blanks = Array.from({ length: (first.getUTCDay() + 6) % 7 }, () => h("td"));
  const cells = [...blanks, ...dates.map((date) => dayCell(date, shown))];
  const weeks = Array.from({ length: Math.ceil(cells.length / 7) }, (_, week) =>
    h("tr", {}, ...cells.slice(7 * week, 7 * week + 7)),
  );
  const names = WEEKDAYS.map((name) => h("th", { scope: "col", abbr: name }, name.slice(0, 2)));
  /** @type {(step: number, name: string) => HTMLElement} */
  function turn(step, name) {
    const [start] = datesIn(month, step);
    if (start > today) return h("span", { class: "icon-button" });
    const attributes = {
      class: "icon-button",
      href: linkToMonth(monthOf(start)),
      name,
      "aria-label": name,
    };
    return h("a", attributes, icon(step < 0 ? "back" : "forward"));
  }
  const title = first.toLocaleDateString("en", { month: "long", year: "numeric", timeZone: "UTC" });
  return h(
    "div",
    { class: "calendar" },
    h("div", {}, turn(-1, "Previous month"), h("h2", {}, title), turn(1, "Next month")),
    h(
      "table",
      { "aria-label": title },
      h("thead", {}, h("tr", {}, ...names)),
      h("tbody", {}, ...weeks),
    ),
  );
}
