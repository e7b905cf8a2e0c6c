/**
 * The storage that the host page lends. Each player of an app has keys that begin with their id,
 * so that nobody inherits the games of the last one, and a guest who signs in keeps their own.
 */

import { client } from "../api/client.js";
import { KEY_PREFIX } from "../api/memory.js";
import { storage } from "../api/storage.js";
import { listenToHost, tellHost } from "./host.js";

/** @import { Identity } from "../api/client.js" */
/** @import { Start } from "./host.js" */

const PLAYER_KEY = `${KEY_PREFIX}player`;
const NOBODY = "nobody ";

/** @type {Map<string, string | null>} */
const items = new Map();
let guestKey = PLAYER_KEY;
let scope = "";

/** @type {(key: string, value: string | null) => void} */
function store(key, value) {
  items.set(key, value);
  tellHost("store", { key, value });
  noticeGuest();
}

/** @type {(key: string) => Identity | null} */
function guestAt(key) {
  try {
    return JSON.parse(items.get(key) ?? "null");
  } catch {
    return null;
  }
}

function noticeGuest() {
  const guest = guestKey !== PLAYER_KEY && guestAt(guestKey);
  if (guest) scope = `${guest.id} `;
}

const seriesKeys = () => [...items.keys()].filter((key) => key.startsWith("guest of "));

/** Lists the guests that the page's site has for any series. */
export const guestsOfSeries = () => seriesKeys().flatMap((key) => guestAt(key) ?? []);

/**
 * Turns to a signed-in user's keys. If they were a guest here, they take that guest's along.
 * @param {Identity} user
 */
export function storeFor(user) {
  scope = `${user.id} `;
  for (const key of [PLAYER_KEY, ...seriesKeys()]) {
    const guest = guestAt(key);
    if (guest?.id !== user.id || guest.token === user.token) continue;
    store(key, null);
    if (key !== PLAYER_KEY) continue;
    for (const [name, value] of [...items])
      if (/^rouge-forty[ -]/.test(name) && value !== null) {
        if (!items.get(scope + name)) store(scope + name, value);
        store(name, null);
      }
  }
}

/** @type {(start: Start, isForUsers: boolean) => void} */
export function borrowStorage(start, isForUsers) {
  for (const [key, value] of start.stored) items.set(key, value);
  guestKey = isForUsers ? NOBODY : (start.guestKey ?? PLAYER_KEY);
  if (guestKey !== PLAYER_KEY) scope = NOBODY;
  noticeGuest();
  const scoped = (/** @type {string} */ key) => (key === PLAYER_KEY ? guestKey : scope + key);
  storage.getItem = (key) => items.get(scoped(key)) ?? null;
  storage.setItem = (key, value) => store(scoped(key), value);
  storage.removeItem = (key) => store(scoped(key), null);
  client.syncPlayer();
  listenToHost("stored", ({ key, value }) => {
    items.set(key, value);
    noticeGuest();
    client.syncPlayer();
  });
}
