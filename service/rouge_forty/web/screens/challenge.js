/** A challenge's page: the way in, the invitation and the standings. The daily deal is one too. */

import { now } from "../api/clock.js";
import { getChallenge, getDaily } from "../api/contests.js";
import { listMyGames } from "../api/games.js";
import { recall } from "../api/memory.js";
import { nullIf } from "../api/request.js";
import { preferredVariant, variantOf } from "../api/variants.js";
import { startGame } from "../dialogs/new-game.js";
import {
  actions,
  button,
  copyField,
  field,
  figures,
  linkButton,
  variantField,
  whileBusy,
} from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { challengeName, moment } from "../ui/format.js";
import { fullLinkTo, linkTo } from "../ui/links.js";
import { filters, page, panel } from "../parts/page.js";
import { gameColumns, standings } from "../parts/standings.js";

/** @import { Challenge } from "../api/types.js" */
/** @import { Screen } from "../parts/page.js" */

/** @type {(challenge: Challenge, signal: AbortSignal) => Promise<HTMLElement>} */
async function wayIn({ id, variant, seed, closes_at, entrants }, signal) {
  const me = recall("player");
  const mine = me && (await listMyGames({ mode: "challenge", variant, limit: 100 }, signal));
  const attempt = mine?.items.find((game) => game.challenge_id === id);
  const note = (/** @type {string} */ text) => h("span", { class: "note" }, text);
  const practice = seed && linkButton("Play it for practice", linkTo("deal", { variant, seed }));
  if (attempt) {
    const label = attempt.status === "playing" ? "Continue your game" : "See your result";
    return actions(linkButton(label, linkTo("game", { id: attempt.id }), "primary"), practice);
  }
  if (now() >= Date.parse(closes_at)) return actions(note("Entries have closed."), practice);
  if (entrants && !entrants.includes(me?.id ?? "")) {
    return actions(
      note("This challenge is by invitation."),
      linkButton("Find your player id", linkTo("player")),
    );
  }
  return actions(
    button(
      "Play this deal",
      whileBusy(() => startGame({ challenge_id: id }, signal)),
      "primary",
    ),
  );
}

/** @param {Challenge} challenge */
function proof({ commitment, seed }) {
  return h(
    "details",
    {},
    h("summary", {}, "How to check that the deal is fair"),
    h(
      "p",
      { class: "note" },
      "The deal was fixed before anyone played. Its seed is published when the challenge ends, and the seed's SHA-256 is this commitment.",
    ),
    copyField("Commitment", commitment),
    seed && copyField("Seed", seed),
  );
}

/** @type {(challenge: Challenge, signal: AbortSignal) => Promise<HTMLElement[]>} */
async function challengePanels(challenge, signal) {
  const { id, variant, seed, winnable, closes_at, ends_at } = challenge;
  const [entrance, table] = await Promise.all([
    wayIn(challenge, signal),
    standings(["challenges", id], {}, gameColumns(seed !== null), signal),
  ]);
  const about = panel(
    variantOf(variant).name,
    h(
      "p",
      {},
      `Everyone gets the same cards and one try, with no hints. ${winnable ? "This deal can be won. " : ""}The highest score wins, then the fewest moves.`,
    ),
    figures({ "Last start": moment(closes_at), [seed ? "Ended" : "Ends"]: moment(ends_at) }),
    entrance,
    copyField("Invite others with this link", fullLinkTo("challenge", { id })),
    proof(challenge),
  );
  const secrecy =
    !seed && h("p", { class: "note" }, "Other players' replays open when the challenge ends.");
  return [about, panel(seed ? "Final standings" : "Standings", table, secrecy)];
}

/** @type {Screen} */
export async function challengeScreen({ id = "" }, signal) {
  const challenge = await getChallenge(id, signal);
  return page(challengeName(challenge), ...(await challengePanels(challenge, signal)));
}

/** @type {Screen} */
export async function dailyScreen({ variant = preferredVariant(), date }, signal) {
  const daily = await getDaily({ variant, date }, signal).catch(nullIf("not_found"));
  const today = new Date(now()).toISOString().slice(0, "2031-05-17".length);
  const day = h("input", {
    type: "date",
    name: "date",
    value: daily?.date ?? date,
    min: "2000-01-01",
    max: today,
  });
  const panels = daily
    ? await challengePanels(daily, signal)
    : [panel(null, h("p", { class: "empty" }, "There was no daily deal on that day."))];
  return page(
    "Daily deal",
    filters("daily", {}, variantField(variant), field("Day (UTC)", day)),
    ...panels,
  );
}
