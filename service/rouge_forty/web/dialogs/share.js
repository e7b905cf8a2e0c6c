/** The links to a game that can be passed on. None of them lets anyone else move in it. */

import { isSecret } from "../api/games.js";
import { note } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { copyField } from "../ui/forms.js";
import { fullLinkTo } from "../ui/links.js";
import { toastFailure } from "../ui/notices.js";

/** @import { Game } from "../api/types.js" */

/** @param {Game} game */
export function openShare(game) {
  const { id, variant, seed, status, challenge_id } = game;
  const watchable = !(challenge_id && isSecret(game));
  const contest = h("div");
  const dialog = openDialog(
    "Share",
    challenge_id && contest,
    seed !== null &&
      copyField("Let a friend play the same deal", fullLinkTo("deal", { variant, seed })),
    watchable &&
      copyField(
        status === "playing" ? "Let a friend watch you live" : "Show the replay",
        fullLinkTo("watch", { id }),
      ),
    isSecret(game) &&
      note(`The deal stays secret until the ${challenge_id ? "challenge" : "game"} ends.`),
  );
  if (!challenge_id) return;
  const closed = new AbortController();
  dialog.addEventListener("close", () => closed.abort());
  import("../parts/challenge.js")
    .then(({ invitationTo }) => invitationTo(challenge_id, closed.signal))
    .then((field) => contest.replaceWith(field), toastFailure);
}
