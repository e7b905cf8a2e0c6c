/** A daily game's result, as text to pass on. */

import { variantOf } from "../api/variants.js";
import { variantName } from "../table/words.js";
import { day, duration } from "../ui/format.js";
import { copyField } from "../ui/forms.js";
import { fullLinkTo } from "../ui/links.js";
import { say } from "../words/say.js";

/** @import { Game } from "../api/types.js" */

const BAR_LENGTH = 10;

/** @param {Game} game */
export const timeTaken = ({ created_at, finished_at }) =>
  duration(Date.parse(String(finished_at)) - Date.parse(created_at));

/**
 * Tells how a game went, without a word of its cards or moves.
 * @type {(game: Game, about: {title: string, streak: number, address: string}) => string}
 */
export function resultText(game, { title, streak, address }) {
  const { variant, status, score, move_count } = game;
  const { winning_score } = variantOf(variant);
  const filled = Math.floor((BAR_LENGTH * score) / winning_score);
  const time = timeTaken(game);
  const lines = [
    title,
    `${"■".repeat(filled)}${"□".repeat(BAR_LENGTH - filled)} ${score}/${winning_score}`,
    say(status === "won" ? "daily.won" : "daily.stopped", { count: move_count, time }),
    status === "won" && streak > 1 && say("daily.streak", { count: streak }),
    address,
  ];
  return lines.filter(Boolean).join("\n");
}

/** @type {(game: Game, date: string, streak: number) => HTMLElement} */
export function dailyResultField(game, date, streak) {
  const { variant } = game;
  const title = say("daily.title", { game: variantName(variantOf(variant)), date: day(date) });
  const address = fullLinkTo("daily", { variant, date });
  return copyField(say("daily.share"), resultText(game, { title, streak, address }));
}
