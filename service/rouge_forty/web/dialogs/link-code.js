/** The code, and the link that carries it, that make another device this player. */

import { makeLinkCode } from "../api/devices.js";
import { note } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { moment } from "../ui/format.js";
import { copyField } from "../ui/forms.js";
import { fullLinkTo, showAgain } from "../ui/links.js";

/** @import { Identity } from "../api/players.js" */

/** @type {(me: Identity, signal: AbortSignal) => Promise<void>} */
export async function openLinkCode(me, signal) {
  const { code, expires_at } = await makeLinkCode(me, signal);
  const dialog = openDialog(
    "Add a device",
    h(
      "p",
      {},
      "On the other device, open Profile, then Devices and your data, and enter this code.",
    ),
    h("p", { class: "link-code" }, code),
    copyField("Or open this link there", fullLinkTo("link", { player: me.id, code })),
    note(
      `It works once, until ${moment(expires_at)}. Whoever uses it becomes you, so keep it to yourself.`,
    ),
  );
  // By now the list behind the dialog may have one more device.
  dialog.addEventListener("close", showAgain, { signal });
}
