/** Becoming the player of another device, by its code. Opening a link alone changes nothing. */

import { linkDevice, listDevices } from "../api/devices.js";
import { listMyGames } from "../api/games.js";
import { nullIf } from "../api/request.js";
import { downloadButton } from "../parts/download.js";
import { page, panel } from "../parts/page.js";
import { actions, linkButton, note } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { counted, playerName } from "../ui/format.js";
import { field, form, submitButton } from "../ui/forms.js";
import { linkTo, redirectTo } from "../ui/links.js";
import { toastOnArrival } from "../ui/notices.js";

/** @import { Screen } from "../parts/page.js" */

const GAMES_COUNTED = 50;

/**
 * Says what will become of the games that this browser has played, if it has played any.
 * @param {AbortSignal} signal
 */
async function ownGamesPanel(signal) {
  const { items, next_cursor } = await listMyGames({ limit: GAMES_COUNTED }, signal);
  // The game that greets every newcomer is nothing to lose.
  const played = items.filter(({ version, commitment }) => version > 0 || commitment);
  if (!played.length && !next_cursor) return null;
  const count = next_cursor ? "many games" : counted(played.length, "game");
  const fate =
    (await listDevices(signal)).length > 1
      ? "They stay on this player's other devices."
      : "No other device has this player, so after switching you cannot get back to them.";
  return panel(
    "This device has games of its own",
    h(
      "p",
      {},
      `It has ${count} as `,
      h("bdi", {}, playerName(items[0].player)),
      `. Games do not move to the player that you switch to. ${fate}`,
    ),
    actions(downloadButton(signal)),
  );
}

/** @param {Record<string, string>} values */
async function link({ code, label }) {
  const player = await linkDevice(code, label || null).catch(nullIf("not_found"));
  if (!player)
    throw new Error(
      "That code is wrong, used already or over ten minutes old. Make a new one on the other device.",
    );
  toastOnArrival(`You are now ${playerName(player)} on this device too.`);
  redirectTo("player");
}

/** @type {Screen} */
export async function linkScreen({ code }, signal) {
  const ownGames = await ownGamesPanel(signal);
  const kind = matchMedia("(pointer: coarse)").matches ? "Phone" : "Computer";
  const codeInput = h("input", {
    name: "code",
    value: code,
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  return page(
    "Link this device",
    ownGames,
    panel(
      null,
      h(
        "p",
        {},
        "Your other device gives you a code under Profile, Devices and your data, Add a device.",
      ),
      form(
        link,
        h(
          "div",
          { class: "pair" },
          field("Code", codeInput),
          field(
            "A name for this device",
            h("input", { name: "label", value: kind, autocomplete: "off" }),
          ),
        ),
        note(
          "Use only a code that you made yourself: whoever made it shares all that you play here.",
        ),
        actions(
          submitButton(ownGames ? "Switch player" : "Link this device"),
          linkButton("Cancel", linkTo("")),
        ),
      ),
    ),
  );
}
