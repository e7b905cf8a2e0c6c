/** What the maker of a challenge or tournament can do: say who may enter, and close it early. */

import { isMe, myself } from "../api/client.js";
import { closeContest, setEntrants } from "../api/contests.js";
import { getPlayer } from "../api/players.js";
import { nullIf } from "../api/request.js";
import { actions, button, note } from "../ui/controls.js";
import { confirmFirst } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { playerName } from "../ui/format.js";
import { field, form, submitButton } from "../ui/forms.js";
import { panel, reportDone } from "./page.js";

/** @import { ContestKind } from "../api/contests.js" */
/** @import { Identity } from "../api/players.js" */
/** @import { Contest } from "../api/types.js" */

const MOST_NAMES = 20;
const GRACE_MINUTES = 10;

/**
 * Names that were looked up already, by id, since the page is built again and again.
 * @type {Map<string, string>}
 */
const names = new Map();

/** @param {string[]} [ids] */
export const entrantsField = (ids = []) =>
  field(
    "Their player ids, yours too if you want to play",
    h("textarea", { name: "entrants", rows: 3 }, ids.join("\n")),
  );

/**
 * The ids in an `entrantsField`, or `null`, which admits everyone.
 * @param {string} text
 */
export const entrantsIn = (text) => text.match(/[^\s,;]+/g);

/** @type {(entrants: string[] | null, signal: AbortSignal) => Promise<string>} */
async function whoMayEnter(entrants, signal) {
  if (!entrants) return "Anyone who has the link may enter.";
  const named = entrants.slice(0, MOST_NAMES).map(async (id) => {
    if (!names.has(id)) {
      const player = await getPlayer(id, signal).catch(nullIf("not_found"));
      names.set(id, player ? playerName(player) : "an unknown player");
    }
    return isMe({ id }) ? "you" : names.get(id);
  });
  const others = entrants.length > MOST_NAMES ? ` and ${entrants.length - MOST_NAMES} more` : "";
  return `Invited: ${(await Promise.all(named)).join(", ") || "nobody"}${others}.`;
}

/**
 * Lets the maker of a closed contest stop waiting for games that may have been abandoned.
 * @type {(me: Identity, kind: ContestKind, id: string, signal: AbortSignal) => HTMLElement}
 */
function hurryButton(me, kind, id, signal) {
  async function proceed() {
    await closeContest(me, kind, id, { grace_seconds: 60 * GRACE_MINUTES });
    reportDone(`Games in play have ${GRACE_MINUTES} minutes left at most.`, signal);
  }
  return button("Stop waiting", () =>
    confirmFirst({
      question: `End this ${kind} in ${GRACE_MINUTES} minutes?`,
      consequence:
        "Games that are still in play then run out of time, and count with the score that they have. This cannot be undone.",
      verb: "End it",
      refusal: "Keep waiting",
      proceed,
    }),
  );
}

/**
 * Gives nothing to anyone but the maker, or once the standings are final.
 * @param {ContestKind} kind
 * @param {Contest} contest
 * @param {AbortSignal} signal
 * @param {boolean} [allFinished] Everyone who was invited has played.
 */
export async function makerPanel(kind, contest, signal, allFinished) {
  const { id, creator_id, entrants, status } = contest;
  const me = myself();
  if (!me || me.id !== creator_id || status === "final") return null;
  const title = `You made this ${kind}`;
  if (status === "closed") return panel(title, actions(hurryButton(me, kind, id, signal)));

  /** @param {Record<string, string>} values */
  const save = async (values) => {
    await setEntrants(me, kind, id, entrantsIn(values.entrants));
    reportDone("The list is saved.", signal);
  };
  const close = () =>
    confirmFirst({
      question: `Close this ${kind} now?`,
      consequence:
        "Nobody will be able to start another game in it. Games under way can be finished, and then the standings are final and every replay opens. This cannot be undone.",
      verb: "Close it",
      refusal: "Leave it open",
      proceed: () =>
        closeContest(me, kind, id).then(() => reportDone(`The ${kind} is closed.`, signal)),
    });
  return panel(
    title,
    h("p", {}, await whoMayEnter(entrants, signal)),
    h(
      "details",
      {},
      h("summary", {}, "Change who may enter"),
      form(
        save,
        entrantsField(entrants ?? []),
        note("An empty list admits anyone who has the link."),
        actions(submitButton("Save the list")),
      ),
    ),
    allFinished && h("p", {}, "Everyone invited has finished. Close it to open the replays now."),
    actions(button("Close it early", close, allFinished ? "primary" : "")),
  );
}
