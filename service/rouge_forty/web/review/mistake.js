/** One mistake: what it cost, and the move that was played beside the better one. */

import { variantOf } from "../api/variants.js";
import { actions, linkButton, note } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { counted } from "../ui/format.js";
import { linkTo } from "../ui/links.js";
import { comparison, practiceButton } from "./comparison.js";

/** @import { Game } from "../api/types.js" */
/** @import { Parting } from "./partings.js" */

/**
 * @param {Game} game
 * @param {Parting} parting
 * @param {{mark: number, cost: string}} told Its number on the chart, and its cost in words.
 * @param {AbortSignal} signal
 */
export function mistakeSection({ id, variant }, parting, { mark, cost }, signal) {
  const { played, better, approach, line } = parting;
  const isLeftOut = parting.kind === "left out";
  const isNeedless = parting.kind === "needless";
  const more = [
    approach.length > 0 &&
      ` It comes after ${counted(approach.length, "move")} that the game has too.`,
    line.length > 1 &&
      ` Then ${counted(line.length - 1, "more move")}: play on, and Hint leads the way.`,
  ];
  return h(
    "section",
    { class: "mistake" },
    h("h3", {}, h("span", { class: "mark" }, String(mark)), `Move ${played.number}`),
    note(cost),
    comparison(
      variantOf(variant),
      { title: isLeftOut ? "Played too soon" : "Played", move: played },
      {
        title: isNeedless ? "Better: leave that out" : "Better",
        move: better,
        more: more.filter(Boolean).join(""),
      },
      signal,
    ),
    actions(
      practiceButton("Play on from here", id, parting, signal),
      linkButton("See it in the replay", linkTo("replay", { id, at: played.version - 1 })),
    ),
  );
}
