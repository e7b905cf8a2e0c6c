/** What a browser leaves behind when it becomes another player. */

import { listMyContests } from "../api/contests.js";
import { hasOtherDevice, listDevices } from "../api/devices.js";
import { listMyGames } from "../api/games.js";
import { recoveryButton } from "../dialogs/recovery-link.js";
import { actions } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { counted, playerName } from "../ui/format.js";
import { downloadButton } from "./download.js";
import { panel } from "./page.js";

/** @import { Me } from "../api/players.js" */
/** @import { Page } from "../api/types.js" */

const GAMES_COUNTED = 50;

/** @type {(page: Page<unknown>, noun: string) => string} */
function amount({ items, next_cursor }, noun) {
  if (next_cursor) return `many ${noun}s`;
  return items.length ? counted(items.length, noun) : "";
}

/**
 * Says what will become of the browser's player, unless they have nothing to lose.
 * @type {(me: Me, signal: AbortSignal) => Promise<HTMLElement | null>}
 */
export async function stakesPanel(me, signal) {
  const [games, challenges, tournaments, devices] = await Promise.all([
    listMyGames({ limit: GAMES_COUNTED }, signal),
    listMyContests(me, "challenge", null, signal),
    listMyContests(me, "tournament", null, signal),
    listDevices(me, signal),
  ]);
  // The game that greets every newcomer is nothing to lose.
  const played = games.items.filter(({ version, commitment }) => version > 0 || commitment);
  const held = [
    amount({ ...games, items: played }, "game"),
    amount(challenges, "challenge"),
    amount(tournaments, "tournament"),
  ].filter(Boolean);
  if (!held.length && me.name === null) return null;
  const isKept = hasOtherDevice(devices);
  const fate = isKept
    ? "You can get back to them by a code from another of their devices."
    : "No other device has this player, so after switching you cannot get back to them without a recovery link that you have saved.";
  return panel(
    "This device has a player of its own",
    h(
      "p",
      {},
      held.length ? `It has ${new Intl.ListFormat("en").format(held)} as ` : "It plays as ",
      h("bdi", {}, playerName(me)),
      `. If you switch to another player, nothing of theirs comes along. ${fate}`,
    ),
    actions(!isKept && recoveryButton(me, signal), played.length > 0 && downloadButton(me, signal)),
  );
}
