/** Becoming another player, by a device's code or a recovery link. Opening a link alone changes nothing. */

import { isMe } from "../api/client.js";
import { findRecoverable, linkDevice, recover } from "../api/devices.js";
import { findMe, SignedOut } from "../api/players.js";
import { nullIf } from "../api/request.js";
import { page, panel } from "../parts/page.js";
import { stakesPanel } from "../parts/stakes.js";
import { actions, linkButton, note } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { playerName } from "../ui/format.js";
import { field, form, submitButton } from "../ui/forms.js";
import { linkTo, recoveryToken, redirectTo } from "../ui/links.js";
import { toastOnArrival } from "../ui/notices.js";

/** @import { Me } from "../api/players.js" */
/** @import { PlayerSummary } from "../api/types.js" */
/** @import { Screen } from "../parts/page.js" */
/** @import { Child } from "../ui/dom.js" */

const WRONG_CODE =
  "That code is wrong, used already or over ten minutes old. Make a new one on the other device.";
const LOST_REPLY =
  "The connection failed while the code was being sent, which may have used it up. Make a new one on the other device, and sign out this one there if it is listed already.";
const ENDED_LINK = "This recovery link has been ended, or was cut short when it was copied.";

const deviceKind = () => (matchMedia("(pointer: coarse)").matches ? "Phone" : "Computer");

const labelField = () =>
  field(
    "A name for this device",
    h("input", { name: "label", value: deviceKind(), autocomplete: "off" }),
  );

/** @param {string} verb */
const choices = (verb) => actions(submitButton(verb), linkButton("Cancel", linkTo("")));

/** @type {(title: string, ...text: Child[]) => HTMLElement} */
const nothingToDo = (title, ...text) =>
  page(title, panel(null, h("p", {}, ...text), linkButton("Profile", linkTo("player"), "primary")));

/** @param {PlayerSummary} player */
const named = (player) => h("bdi", {}, playerName(player));

/** @type {(player: PlayerSummary, former: Me | null) => void} */
function welcome(player, former) {
  const name = playerName(player);
  toastOnArrival(
    player.id === former?.id
      ? `This device was ${name} already, and still is.`
      : `You are now ${name} on this device too.`,
  );
  redirectTo("player");
}

/** @type {(me: Me | null, code: string | undefined, signal: AbortSignal) => Promise<HTMLElement>} */
async function codePage(me, code, signal) {
  /** @param {Record<string, string>} values */
  async function link({ code, label }) {
    // Either kind of link may have been pasted whole, or the whole text of a saved file.
    const [recovery] = code.match(/\brf_\w+/) ?? [];
    if (recovery) return void redirectTo("link", { recovery });
    const [, value] = code.match(/#link\?\S*?code=([\w-]+)/) ?? [];
    let refusal = WRONG_CODE;
    const linking = linkDevice(value ?? code, label || deviceKind(), () => (refusal = LOST_REPLY));
    const player = await linking.catch(nullIf("not_found"));
    if (!player) throw new Error(refusal);
    return welcome(player, me);
  }
  const stakes = me && (await stakesPanel(me, signal));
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
    stakes,
    panel(
      null,
      h(
        "p",
        {},
        "Your other device gives you a code under Profile, Devices and your data, Add a device. If you saved a recovery link, open that instead.",
      ),
      form(
        link,
        h("div", { class: "pair" }, field("Code", codeInput), labelField()),
        note(
          "Use only a code that you made yourself: whoever made it shares all that you play here.",
        ),
        choices(stakes ? "Switch player" : "Link this device"),
      ),
    ),
  );
}

/** @type {(me: Me | null, signal: AbortSignal) => Promise<HTMLElement>} */
async function recoveryPage(me, signal) {
  const [title, token] = ["Recover your player", recoveryToken()];
  if (token === null)
    return nothingToDo(title, "A recovery link is never kept in the browser. Open yours again.");
  const saved = token && (await findRecoverable(token, signal));
  if (!saved) return nothingToDo(title, ENDED_LINK);
  if (isMe(saved))
    return nothingToDo(title, "The link works, and this device is ", named(saved), " already.");

  /** @param {Record<string, string>} values */
  const proceed = async ({ label }) => {
    await recover(saved, label || deviceKind()).catch((error) => {
      throw error instanceof SignedOut ? new Error(ENDED_LINK) : error;
    });
    welcome(saved, me);
  };
  const stakes = me && (await stakesPanel(me, signal));
  return page(
    title,
    stakes,
    panel(
      null,
      h("p", { class: "lead" }, "Play as ", named(saved), " on this device?"),
      form(
        proceed,
        labelField(),
        note(
          "Use only a link that you saved yourself: whoever made it shares all that you play here. It stays good afterwards.",
        ),
        choices(stakes ? "Switch player" : "Recover my player"),
      ),
    ),
  );
}

/** @type {Screen} */
export async function linkScreen({ code, player, by }, signal) {
  const me = await findMe(signal);
  if (by === "recovery") return recoveryPage(me, signal);
  if (me && me.id === player)
    return nothingToDo(
      "Link this device",
      "This device is ",
      named(me),
      " already. Open the link on the one that you want to add.",
    );
  return codePage(me, code, signal);
}
