/** Starts the client: it shows the screen that the address names, and again whenever that changes. */

import { watchSetbacks } from "./api/retrying.js";
import { loadVariants } from "./api/variants.js";
import { challengeScreen, dailyScreen } from "./screens/challenge.js";
import { competeScreen } from "./screens/compete.js";
import { dealScreen, gameScreen, resumeScreen } from "./screens/entrances.js";
import { leaderboardsScreen } from "./screens/leaderboards.js";
import { page, panel } from "./parts/page.js";
import { playerScreen } from "./screens/player.js";
import { replayScreen } from "./screens/replay.js";
import { solutionScreen } from "./screens/solution.js";
import { watchScreen } from "./screens/watch.js";
import { actions, button, linkButton } from "./ui/controls.js";
import { closeDialog } from "./ui/dialog.js";
import { byId, fill, h } from "./ui/dom.js";
import { icon } from "./ui/icons.js";
import { currentAddress, linkTo } from "./ui/links.js";
import { explain, toast } from "./ui/notices.js";

/** @import { Screen } from "./parts/page.js" */
/** @import { IconName } from "./ui/icons.js" */

/** @type {Map<string, {build: Screen, section?: string}>} */
const SCREENS = new Map([
  ["", { build: resumeScreen, section: "" }],
  ["deal", { build: dealScreen, section: "" }],
  ["game", { build: gameScreen, section: "" }],
  ["watch", { build: watchScreen }],
  ["replay", { build: replayScreen }],
  ["solution", { build: solutionScreen }],
  ["daily", { build: dailyScreen, section: "daily" }],
  ["compete", { build: competeScreen, section: "compete" }],
  ["challenge", { build: challengeScreen, section: "compete" }],
  ["leaderboards", { build: leaderboardsScreen, section: "leaderboards" }],
  ["player", { build: playerScreen, section: "player" }],
]);

/** @type {[screen: string, icon: IconName, label: string][]} */
const SECTIONS = [
  ["", "cards", "Play"],
  ["daily", "calendar", "Daily"],
  ["compete", "trophy", "Compete"],
  ["leaderboards", "podium", "Leaderboards"],
  ["player", "person", "Profile"],
];

let visit = new AbortController();

/** @param {string} [current] */
function showSections(current) {
  const links = SECTIONS.map(([screen, picture, label]) =>
    h(
      "a",
      { href: linkTo(screen), title: label, "aria-current": screen === current && "page" },
      icon(picture),
      h("span", {}, label),
    ),
  );
  fill(byId("sections"), ...links);
}

/** @param {unknown} error */
function failurePage(error) {
  const ways = actions(
    linkButton("Back to the game", linkTo(""), "primary"),
    button("Try again", showScreen),
  );
  return page("That did not work", panel(null, h("p", { role: "alert" }, explain(error)), ways));
}

async function showScreen() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const { screen, query } = currentAddress();
  const known = SCREENS.get(screen);
  const main = byId("screen");
  const focusedName = document.activeElement?.getAttribute("name");
  closeDialog();
  toast("");
  showSections(known?.section);
  main.inert = true;

  let content;
  try {
    await loadVariants();
    if (!known) throw new Error("There is nothing at this address.");
    content = await known.build(query, signal);
  } catch (error) {
    content = failurePage(error);
  }
  if (signal.aborted || !content) return;
  main.inert = false;
  main.replaceChildren(content);
  // Changing a filter rebuilds the screen, which should not cost the keyboard its place.
  const [sameControl] = focusedName ? document.getElementsByName(focusedName) : [];
  (sameControl ?? main).focus();
  content.dispatchEvent(new Event("shown"));
}

watchSetbacks((setback) => {
  byId("connection").textContent = setback ? `${explain(setback)} Trying again…` : "";
});
addEventListener("hashchange", showScreen);
showScreen();
