/** The player's devices, and their data: downloading it, and erasing it. */

import {
  hasOtherDevice,
  isRecoveryLink,
  listDevices,
  otherWaysIn,
  signOut,
} from "../api/devices.js";
import { getMe } from "../api/players.js";
import { openLinkCode } from "../dialogs/link-code.js";
import { recoveryButton } from "../dialogs/recovery-link.js";
import { downloadButton } from "../parts/download.js";
import { page, panel, reportDone } from "../parts/page.js";
import { eraseAndTell } from "../parts/unsent.js";
import { actions, button, linkButton, note, whileBusy } from "../ui/controls.js";
import { confirmFirst } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { moment, playerName } from "../ui/format.js";
import { linkTo, showAgain } from "../ui/links.js";
import { listingTable } from "../ui/listing.js";

/** @import { Me } from "../api/players.js" */
/** @import { Device } from "../api/types.js" */
/** @import { Screen } from "../parts/page.js" */
/** @import { Listing } from "../ui/listing.js" */

// A player's first token is made with them, before anyone could be asked for its name.
const AT_ONCE_MS = 1000;

/** @type {(me: Me, device: Device) => string} */
function deviceName(me, { label, created_at }) {
  const isFirst = Date.parse(created_at) - Date.parse(me.created_at) < AT_ONCE_MS;
  return label ?? (isFirst ? "First device" : "Added device");
}

/** @type {(me: Me, device: Device, devices: Device[], signal: AbortSignal) => HTMLElement} */
function signOutButton(me, device, devices, signal) {
  const name = device.current ? "this device" : deviceName(me, device);
  const { verb, object, consequence, done } = isRecoveryLink(device)
    ? {
        verb: "End",
        object: "this recovery link",
        consequence: "It stops working. Devices that it has brought back stay signed in.",
        done: "The recovery link has been ended.",
      }
    : {
        verb: "Sign out",
        object: name,
        consequence:
          device.current && !hasOtherDevice(devices)
            ? "It becomes a new guest. No other device has this player, so you cannot get back to them without a recovery link that you have saved."
            : "It becomes a new guest. Your games stay yours, and a new code or a recovery link brings them back to it.",
        done: `Signed out: ${name}.`,
      };
  const control = button(verb, () =>
    confirmFirst({
      question: `${verb} ${object}?`,
      consequence,
      verb,
      refusal: "Cancel",
      proceed: () => signOut(me, device).then(() => reportDone(done, signal)),
    }),
  );
  control.ariaLabel = `${verb} ${object}`;
  return control;
}

/** @type {(me: Me, devices: Device[], signal: AbortSignal) => HTMLElement} */
function devicesPanel(me, devices, signal) {
  /** @type {Listing<Device>} */
  const listing = {
    empty: "",
    columns: [
      {
        title: "Device",
        cell: (device) =>
          h(
            "div",
            {},
            h("bdi", {}, deviceName(me, device)),
            device.current && h("small", { class: "tag" }, "This device"),
            note(`Since ${moment(device.created_at)}`),
          ),
        look: "name",
      },
      {
        title: "Access",
        cell: (device) =>
          device.current && !otherWaysIn(devices).length
            ? "Your only one"
            : signOutButton(me, device, devices, signal),
        look: "number",
      },
    ],
  };
  return panel(
    "Devices",
    h(
      "p",
      {},
      "Link a phone or another browser to be ",
      h("bdi", {}, playerName(me)),
      " there too, with the same games. A recovery link brings you back if you lose them all.",
    ),
    listingTable(listing, { items: devices, next_cursor: null }),
    actions(
      button(
        "Add a device",
        whileBusy(() => openLinkCode(me, signal)),
        "primary",
      ),
      recoveryButton(me, signal, showAgain),
      linkButton("Enter a code", linkTo("link")),
    ),
  );
}

/** @type {(me: Me, signal: AbortSignal) => HTMLElement} */
function dataPanel(me, signal) {
  const erase = () =>
    confirmFirst({
      question: `Erase ${playerName(me)} for good?`,
      consequence:
        "Your name, statistics and casual games are deleted, you leave every leaderboard, and all your devices are signed out. The moves of your ranked games and challenges stay, with no name on them. Nobody can undo this.",
      verb: "Erase for good",
      refusal: "Keep my player",
      proceed: () => eraseAndTell(me),
    });
  return panel(
    "Your data",
    h(
      "p",
      {},
      "The download has the deal and the moves of each of your games, except those whose deal is still secret.",
    ),
    actions(downloadButton(me, signal), button("Erase my player", erase)),
  );
}

/** @type {Screen} */
export async function devicesScreen(_, signal) {
  const me = await getMe(signal);
  const devices = await listDevices(me, signal);
  return page("Devices and your data", devicesPanel(me, devices, signal), dataPanel(me, signal));
}
