/** Starts the client: it shows the screen that the address names, and again whenever that changes. */

import { sendUnsentName } from "./api/players.js";
import { watchDelays } from "./api/retrying.js";
import { loadVariants } from "./api/variants.js";
import { announceSignOuts } from "./parts/signed-out.js";
import { challengeScreen } from "./screens/challenge.js";
import { competeScreen } from "./screens/compete.js";
import { dailyScreen } from "./screens/daily.js";
import { devicesScreen } from "./screens/devices.js";
import { dealScreen, gameScreen, resumeScreen } from "./screens/entrances.js";
import { failureScreen, nowhereScreen } from "./screens/failure.js";
import { leaderboardsScreen } from "./screens/leaderboards.js";
import { linkScreen } from "./screens/link.js";
import { newTournamentScreen } from "./screens/new-tournament.js";
import { playerScreen } from "./screens/player.js";
import { replayScreen } from "./screens/replay.js";
import { reviewScreen } from "./screens/review.js";
import { solutionScreen } from "./screens/solution.js";
import { tournamentScreen } from "./screens/tournament.js";
import { watchScreen } from "./screens/watch.js";
import { byId, fill, h } from "./ui/dom.js";
import { playerName } from "./ui/format.js";
import { icon } from "./ui/icons.js";
import { currentAddress, linkTo } from "./ui/links.js";
import { toast, toastFailure } from "./ui/notices.js";
import { stage } from "./ui/stage.js";

/** @import { Screen } from "./parts/page.js" */
/** @import { IconName } from "./ui/icons.js" */

/** @type {Map<string, {screen: Screen, section?: string, waiting?: string, live?: boolean}>} */
const SCREENS = new Map([
  ["", { screen: resumeScreen, section: "" }],
  ["deal", { screen: dealScreen, section: "" }],
  ["game", { screen: gameScreen, section: "" }],
  ["watch", { screen: watchScreen }],
  ["replay", { screen: replayScreen }],
  ["review", { screen: reviewScreen, waiting: "The solver is going through the game…" }],
  ["solution", { screen: solutionScreen, waiting: "The solver is looking for a win…" }],
  ["daily", { screen: dailyScreen, section: "daily", live: true }],
  ["compete", { screen: competeScreen, section: "compete" }],
  ["challenge", { screen: challengeScreen, section: "compete", live: true }],
  ["new-tournament", { screen: newTournamentScreen, section: "compete" }],
  ["tournament", { screen: tournamentScreen, section: "compete", live: true }],
  ["leaderboards", { screen: leaderboardsScreen, section: "leaderboards" }],
  ["player", { screen: playerScreen, section: "player" }],
  ["devices", { screen: devicesScreen, section: "player" }],
  ["link", { screen: linkScreen, section: "player" }],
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
    await loadVariants();
    return screen(address.query, signal);
  }
  showSections(section);
  stage({ build, failure: failureScreen, waiting, live });
}

watchDelays((notice) => (byId("connection").textContent = notice));
announceSignOuts();
addEventListener("hashchange", showScreen);
showScreen();
sendUnsentName().then(
  (player) => player && toast(`Your name has now been saved: ${playerName(player)}.`),
  toastFailure,
);
