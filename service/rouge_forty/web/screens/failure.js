/** What shows in place of a screen that could not be built. */

import { Problem } from "../api/request.js";
import { page, panel } from "../parts/page.js";
import { actions, button, linkButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { linkTo, showAgain } from "../ui/links.js";
import { explain } from "../ui/notices.js";

/** @import { Screen } from "../parts/page.js" */

const BROKEN_LINK =
  "This link leads nowhere. It may have been cut short when it was copied, so ask for it again.";

/** @param {unknown} error */
export function failureScreen(error) {
  // All that a screen asks of the service comes from its address.
  const broken = error instanceof Problem && ["not_found", "invalid_request"].includes(error.code);
  return page(
    "That did not work",
    panel(
      null,
      h("p", { role: "alert" }, broken ? BROKEN_LINK : explain(error)),
      actions(
        linkButton("Back to the game", linkTo(""), "primary"),
        button("Try again", showAgain),
      ),
    ),
  );
}

/** @type {Screen} */
export const nowhereScreen = async () => failureScreen(new Problem({ code: "not_found" }));
