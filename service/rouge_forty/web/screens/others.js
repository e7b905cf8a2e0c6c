/** Every screen but the table's. They are one import, so that they are built into one file. */

export { challengeScreen } from "./challenge.js";
export { competeScreen } from "./compete.js";
export { dailyScreen } from "./daily.js";
export { devicesScreen } from "./devices.js";
export { leaderboardsScreen } from "./leaderboards.js";
export { linkScreen } from "./link.js";
export { newTournamentScreen } from "./new-tournament.js";
export { playerScreen } from "./player.js";
export { replayScreen } from "./replay.js";
export { reviewScreen } from "./review.js";
export { solutionScreen } from "./solution.js";
export { tournamentScreen } from "./tournament.js";
export { watchScreen } from "./watch.js";
