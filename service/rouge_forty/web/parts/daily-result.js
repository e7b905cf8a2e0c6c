/** A daily game's result, as text to pass on. */

import { variantOf } from "../api/variants.js";
import { counted, day, duration } from "../ui/format.js";
import { copyField } from "../ui/forms.js";
import { fullLinkTo } from "../ui/links.js";

/** @import { Game } from "../api/types.js" */

const BAR_LENGTH = 10;

/**
 * Tells how a daily game went, without a word of its cards or moves.
 * @type {(game: Game, date: string, streak: number) => HTMLElement}
 */
export function dailyResultField(game, date, streak) {
  const { variant, status, score, move_count, created_at, finished_at } = game;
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
  return copyField("Share your result (it gives no card away)", lines.filter(Boolean).join("\n"));
}
