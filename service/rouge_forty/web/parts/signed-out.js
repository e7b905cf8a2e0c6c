/** The banner that tells a player why they have become a new guest. It stays until dismissed. */

import { client } from "../api/client.js";
import { recall, remember, watchMemory } from "../api/memory.js";
import { iconButton } from "../ui/controls.js";
import { byId, fill, h } from "../ui/dom.js";
import { linkTo } from "../ui/links.js";

const banner = () => [
  h(
    "p",
    {},
    "This browser was signed out, or the service no longer knows its player, so you are a new guest here. To get your games back, open your recovery link, or ",
    h("a", { href: linkTo("link") }, "enter a code from another device"),
    ".",
  ),
  iconButton("close", "Dismiss", () => remember("signedOut", undefined)),
];

export function announceSignOuts() {
  const update = () => fill(byId("banner"), ...(recall("signedOut") ? banner() : []));
  client.addEventListener("unauthenticated", ({ detail }) => {
    if (detail.player) remember("signedOut", true);
  });
  watchMemory("signedOut", update);
  update();
}
