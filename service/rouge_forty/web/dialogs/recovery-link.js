/** The link to save, which brings a player back to any browser. */

import { makeRecoveryToken } from "../api/devices.js";
import { saveFile } from "../parts/download.js";
import { actions, button, note, whileBusy } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { playerName } from "../ui/format.js";
import { copyField } from "../ui/forms.js";
import { fullLinkTo } from "../ui/links.js";

/** @import { Me } from "../api/players.js" */

/** @type {(me: Me, signal: AbortSignal, onClose: () => void) => Promise<void>} */
async function openRecoveryLink(me, signal, onClose) {
  const link = fullLinkTo("link", { recovery: await makeRecoveryToken(me) });
  const text = `Open this link to play as ${playerName(me)} again. Keep it to yourself.\n\n${link}\n`;
  const save = () => saveFile(new Blob([text]), "rouge-forty-recovery-link.txt", signal);
  const dialog = openDialog(
    "Your recovery link",
    h(
      "p",
      {},
      "Keep it outside this browser, such as in a password manager. It brings back your name and games on any device. It is shown only this once.",
    ),
    copyField("Recovery link", link),
    actions(button("Save it as a file", save)),
    note("Whoever has it can become you. It works until you end it under Devices and your data."),
  );
  dialog.addEventListener("close", onClose, { signal });
}

/** @type {(me: Me, signal: AbortSignal, onClose?: () => void) => HTMLElement} */
export const recoveryButton = (me, signal, onClose = () => {}) =>
  button(
    "Make a recovery link",
    whileBusy(() => openRecoveryLink(me, signal, onClose)),
  );
