/** The links to a game that can be passed on. None of them lets anyone else move in it. */

import { isSecret } from "../api/games.js";
import { note } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { copyField } from "../ui/forms.js";
import { fullLinkTo } from "../ui/links.js";

/** @import { Game } from "../api/types.js" */

/** @param {Game} game */
export function openShare(game) {
  const { id, variant, seed, status, challenge_id } = game;
  const watchable = !(challenge_id && isSecret(game));
  openDialog(
    "Share",
    challenge_id &&
      copyField("Invite others to this challenge", fullLinkTo("challenge", { id: challenge_id })),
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
}
