/** The frame's side of its talk with the host page, which keeps its storage and signs its user in. */

import { client, myself } from "../api/client.js";
import { nullIf, request } from "../api/request.js";
import { storage } from "../api/storage.js";

/**
 * @typedef {object} Start
 * @property {Record<string, string | undefined>} wishes The element's attributes.
 * @property {number} seat Tells apart the tables of a page that have the same ones.
 * @property {string | null} token
 * @property {[string, string | null][]} stored
 */

/** @type {Map<string, string | null>} */
const items = new Map();
/** An app's user has keys of their own, so that nobody inherits the games of the last one. */
let scope = "";
let hostOrigin = "*";
/** @type {string | null} */
let latestToken = null;
/** @type {Set<string>} */
const refusedTokens = new Set();

/** @type {(type: string, fields?: object) => void} */
export const tellHost = (type, fields) => parent.postMessage({ type, ...fields }, hostOrigin);

/** @type {(key: string, value: string | null) => void} */
function store(key, value) {
  items.set(scope + key, value);
  tellHost("store", { key: scope + key, value });
}

/** @type {typeof storage} */
const hostsStorage = {
  getItem: (key) => items.get(scope + key) ?? null,
  setItem: store,
  removeItem: (key) => store(key, null),
};
Object.assign(storage, hostsStorage);

/** @returns {Promise<void>} */
const untilSignedIn = () =>
  new Promise((resolve) => client.addEventListener("token", () => resolve()));

/** @param {string} refused */
function askForAnother(refused) {
  if (refused === latestToken && !refusedTokens.has(refused)) tellHost("unauthenticated");
  refusedTokens.add(refused);
}

/** @param {string} token */
async function signIn(token) {
  latestToken = token;
  const me = await request("GET", ["players", "me"], { token }).catch(nullIf("unauthenticated"));
  if (token !== latestToken) return;
  if (!me) return askForAnother(token);
  if (myself() && myself()?.id !== me.id) return tellHost("reload");
  scope = `${me.id} `;
  // An app's token is the app's to keep.
  client.signIn({ id: me.id, token }, { keep: false });
}

/**
 * Waits for the host's wishes and, if it has users of its own, for a token that the service accepts.
 * @param {() => void} onWaitingForUser
 * @returns {Promise<Start>}
 */
export const meetHost = (onWaitingForUser) =>
  new Promise((resolve, reject) => {
    /** @param {Start} start */
    async function begin(start) {
      for (const [key, value] of start.stored) items.set(key, value);
      if (!start.token && !("signed-in" in start.wishes)) return start;
      scope = "nobody ";
      client.addEventListener("unauthenticated", ({ detail: { player } }) => {
        if (player) askForAnother(player.token);
      });
      const signedIn = untilSignedIn();
      if (start.token) await signIn(start.token);
      if (!myself()) onWaitingForUser();
      await signedIn;
      return start;
    }
    addEventListener("message", ({ source, origin, data }) => {
      if (source !== parent) return;
      if (data?.type === "start") {
        // A sandboxed page or a local file has no origin to name.
        hostOrigin = origin.startsWith("http") ? origin : "*";
        begin(data).then(resolve, reject);
      } else if (data?.type === "token") signIn(data.token).catch(reject);
      else if (data?.type === "stored") {
        items.set(data.key, data.value);
        client.syncPlayer();
      }
    });
    tellHost("loaded");
  });
