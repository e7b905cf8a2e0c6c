/** The links to a game that can be passed on. None of them lets anyone else move in it. */

import { isSecret } from "../api/games.js";
import { note } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { copyField } from "../ui/forms.js";
import { fullLinkTo } from "../ui/links.js";
import { toastFailure } from "../ui/notices.js";
import { say } from "../words/say.js";

/** @import { Game } from "../api/types.js" */

/** @param {Game} game */
export function openShare(game) {
  const { id, variant, seed, status, challenge_id } = game;
  const watchable = !(challenge_id && isSecret(game));
  const contest = h("div");
  const dialog = openDialog(
    say("tool.share"),
    challenge_id && contest,
    seed !== null && copyField(say("share.sameDeal"), fullLinkTo("deal", { variant, seed })),
    watchable &&
      copyField(
        say(status === "playing" ? "share.live" : "share.replay"),
        fullLinkTo("watch", { id }),
      ),
    isSecret(game) && note(say(challenge_id ? "share.secretChallenge" : "share.secretGame")),
  );
  if (!challenge_id) return;
  const closed = new AbortController();
  dialog.addEventListener("close", () => closed.abort());
  import("../parts/challenge.js")
    .then(({ invitationTo }) => invitationTo(challenge_id, closed.signal))
    .then((field) => contest.replaceWith(field), toastFailure);
}
