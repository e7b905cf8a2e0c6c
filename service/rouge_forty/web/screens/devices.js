/** The player's devices, and their data: downloading it, and erasing it. */

import { listDevices, signOut } from "../api/devices.js";
import { eraseMe, getMe } from "../api/players.js";
import { openLinkCode } from "../dialogs/link-code.js";
import { downloadButton } from "../parts/download.js";
import { page, panel } from "../parts/page.js";
import { actions, button, linkButton, note, whileBusy } from "../ui/controls.js";
import { confirmFirst } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { moment, playerName } from "../ui/format.js";
import { goTo, linkTo, showAgain } from "../ui/links.js";
import { listingTable } from "../ui/listing.js";
import { toastOnArrival } from "../ui/notices.js";

/** @import { Device, PlayerSummary } from "../api/types.js" */
/** @import { Screen } from "../parts/page.js" */
/** @import { Listing } from "../ui/listing.js" */

/** @param {Device} device */
const deviceName = ({ label }) => label ?? "Unnamed device";

/** @type {(device: Device, signal: AbortSignal) => HTMLElement} */
function signOutButton(device, signal) {
  const name = device.current ? "this device" : deviceName(device);
  async function proceed() {
    await signOut(device, signal);
    toastOnArrival(`Signed out: ${name}.`);
    showAgain();
  }
  const control = button("Sign out", () =>
    confirmFirst({
      question: `Sign out ${name}?`,
      consequence:
        "It becomes a new guest. Your games stay on your other devices, and a new code links it again.",
      verb: "Sign out",
      refusal: "Cancel",
      proceed,
    }),
  );
  control.ariaLabel = `Sign out ${name}`;
  return control;
}

/** @type {(devices: Device[], signal: AbortSignal) => HTMLElement} */
function devicesPanel(devices, signal) {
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
            h("bdi", {}, deviceName(device)),
            device.current && h("small", { class: "tag" }, "This device"),
            note(`Since ${moment(device.created_at)}`),
          ),
        look: "name",
      },
      {
        title: "Access",
        cell: (device) => (devices.length > 1 ? signOutButton(device, signal) : "Your only one"),
        look: "number",
      },
    ],
  };
  return panel(
    "Devices",
    h("p", {}, "Link a phone or another browser to be the same player there, with the same games."),
    listingTable(listing, { items: devices, next_cursor: null }),
    actions(
      button(
        "Add a device",
        whileBusy(() => openLinkCode(signal)),
        "primary",
      ),
      linkButton("Enter a code", linkTo("link")),
    ),
  );
}

/** @type {(me: PlayerSummary, signal: AbortSignal) => HTMLElement} */
function dataPanel(me, signal) {
  async function proceed() {
    await eraseMe(signal);
    toastOnArrival("Your player has been erased. You are a new guest now.");
    goTo("player");
  }
  const erase = () =>
    confirmFirst({
      question: `Erase ${playerName(me)} for good?`,
      consequence:
        "Your name, statistics and casual games are deleted, you leave every leaderboard, and all your devices are signed out. The moves of your ranked games and challenges stay, with no name on them. Nobody can undo this.",
      verb: "Erase for good",
      refusal: "Keep my player",
      proceed,
    });
  return panel(
    "Your data",
    h(
      "p",
      {},
      "The download has the deal and the moves of each of your games, except those whose deal is still secret.",
    ),
    actions(downloadButton(signal), button("Erase my player", erase)),
  );
}

/** @type {Screen} */
export async function devicesScreen(_, signal) {
  const me = await getMe(signal);
  const devices = await listDevices(signal);
  return page("Devices and your data", devicesPanel(devices, signal), dataPanel(me, signal));
}
