/** Starts the client: it shows the screen that the address names, and again whenever that changes. */

import { recall } from "./api/memory.js";
import { watchDelays } from "./api/retrying.js";
import { sendUnsentMoves } from "./api/unsent.js";
import { loadVariants } from "./api/variants.js";
import { lazy } from "./parts/lazy.js";
import { announceSignOuts } from "./parts/signed-out.js";
import { dealScreen, gameScreen, resumeScreen } from "./screens/entrances.js";
import { failureScreen, nowhereScreen } from "./screens/failure.js";
import { byId, fill, h } from "./ui/dom.js";
import { icon } from "./ui/icons.js";
import { currentAddress, linkTo } from "./ui/links.js";
import { stage } from "./ui/stage.js";
import { setLanguage } from "./words/say.js";

/** @import { Screen } from "./parts/page.js" */
/** @import { IconName } from "./ui/icons.js" */

/** @type {Map<string, {screen: Screen, section?: string, waiting?: string, live?: boolean}>} */
const SCREENS = new Map([
  ["", { screen: resumeScreen, section: "" }],
  ["deal", { screen: dealScreen, section: "" }],
  ["game", { screen: gameScreen, section: "" }],
  ["watch", { screen: lazy("watchScreen") }],
  ["replay", { screen: lazy("replayScreen") }],
  ["review", { screen: lazy("reviewScreen"), waiting: "The solver is going through the game…" }],
  ["solution", { screen: lazy("solutionScreen"), waiting: "The solver is looking for a win…" }],
  ["daily", { screen: lazy("dailyScreen"), section: "daily", live: true }],
  ["compete", { screen: lazy("competeScreen"), section: "compete" }],
  ["challenge", { screen: lazy("challengeScreen"), section: "compete", live: true }],
  ["new-tournament", { screen: lazy("newTournamentScreen"), section: "compete" }],
  ["tournament", { screen: lazy("tournamentScreen"), section: "compete", live: true }],
  ["leaderboards", { screen: lazy("leaderboardsScreen"), section: "leaderboards" }],
  ["player", { screen: lazy("playerScreen"), section: "player" }],
  ["devices", { screen: lazy("devicesScreen"), section: "player" }],
  ["link", { screen: lazy("linkScreen"), section: "player" }],
]);

/** @type {[screen: string, icon: IconName, label: string][]} */
const SECTIONS = [
  ["", "cards", "Play"],
  ["daily", "calendar", "Daily"],
  ["compete", "trophy", "Compete"],
  ["leaderboards", "podium", "Leaderboards"],
  ["player", "person", "Profile"],
];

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

function showScreen() {
  const address = currentAddress();
  const { screen = nowhereScreen, section, waiting, live } = SCREENS.get(address.screen) ?? {};
  /** @param {AbortSignal} signal */
  async function build(signal) {
    // The table's screens read them alongside their game.
    if (section !== "") await loadVariants();
    return screen(address.query, signal);
  }
  showSections(section);
  stage({ build, failure: failureScreen, waiting, live });
}

watchDelays((notice) => (byId("connection").textContent = notice));
announceSignOuts();
setLanguage(document.documentElement.lang).then(() => {
  addEventListener("hashchange", showScreen);
  showScreen();
});
sendUnsentMoves();
if (recall("unsentName") || recall("unsentErasure"))
  import("./parts/unsent.js").then(({ sendUnsent }) => sendUnsent());
