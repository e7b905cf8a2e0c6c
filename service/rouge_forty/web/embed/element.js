/**
 * `<rouge-forty-table>`, served as `/embed.js`. It runs in the host page, frames the table, and
 * lends that its storage: Safari soon clears a frame's own.
 */

const TAG = "rouge-forty-table";
const FRAME = new URL("embed/frame.html", import.meta.url);
const SERVICE = new URL("..", FRAME);
/** The attributes that choose the game, by property. Their order is part of what is stored. */
const ATTRIBUTES = {
  variant: "variant",
  seed: "seed",
  difficulty: "difficulty",
  mode: "mode",
  daily: "daily",
  gameId: "game-id",
  challengeId: "challenge-id",
  tournamentId: "tournament-id",
  signedIn: "signed-in",
  seriesId: "series-id",
};
const SWITCHES = ["daily", "signed-in"];
const COLORS = { felt: "felt", accent: "accent", text: "text", cardBack: "card-back" };
const EVENTS = ["change", "end", "unauthenticated"];
// It keeps these keys apart from the web client's, which may be on the same origin.
const PREFIX = `${TAG} ${SERVICE} `;
const TURN_MS = 5000;
const [FIRST_RETRY_MS, LAST_RETRY_MS] = [2000, 60_000];

// The empty grid gives the table a size in a container that has none of its own. Each `i` resolves
// one custom property in the host's own terms, and its transition tells when that changes.
const styles = new CSSStyleSheet();
styles.replaceSync(`
  :host { display: block; height: 100%; }
  :host([hidden]) { display: none; }
  div {
    all: initial; position: relative; width: 100%; height: 100%; overflow: hidden;
    display: grid; grid-template: min(600px, 90vh) / minmax(260px, 900px);
    color: inherit; color-scheme: inherit; visibility: inherit;
  }
  iframe {
    position: absolute; inset: 0; width: 100%; height: 100%; border: 0;
    background-color: var(--rouge-forty-felt, #0b3328); color-scheme: light;
  }
  i {
    position: absolute; visibility: hidden; font-family: var(--rouge-forty-font);
    transition: 1ms; transition-behavior: allow-discrete;
  }
  i::before { content: "Ag"; }
`);

/** @type {Set<RougeFortyTable>} */
const tables = new Set();
/** What the browser refuses to store, so that tables still share a guest. @type {Map<string, string | null>} */
const unsaved = new Map();
/** The tokens of stored guests that the service has refused. */
const refusedTokens = new Set();
/** Tables open one after another, so that the first one's new guest serves them all. */
let lastTurn = Promise.resolve();

function readStorage() {
  try {
    const ours = Object.entries(localStorage).filter(([key]) => key.startsWith(PREFIX));
    return [...ours.map(([key, value]) => [key.slice(PREFIX.length), value]), ...unsaved];
  } catch {
    return [...unsaved];
  }
}

/** @type {(key: string, value: string | null) => void} */
function writeStorage(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/**
 * Lists an element and then the hosts of the shadow trees that it is in.
 * @param {Element} element
 * @returns {Element[]}
 */
function withHosts(element) {
  const root = element.getRootNode();
  return [element, ...(root instanceof ShadowRoot ? withHosts(root.host) : [])];
}

/** Gives the page's address for a shared result, without a query, which may be personal. */
function addressToShare() {
  /** @type {HTMLLinkElement | null} */
  const canonical = document.querySelector("link[rel=canonical]");
  return canonical?.href ?? (origin.startsWith("http") ? origin + location.pathname : "");
}

class RougeFortyTable extends HTMLElement {
  static observedAttributes = Object.values(ATTRIBUTES);

  #box = document.createElement("div");
  #probes = Object.entries(COLORS).map(([name, property]) => {
    const probe = this.#box.appendChild(document.createElement("i"));
    probe.style.backgroundColor = `var(--rouge-forty-${property})`;
    return { name, probe };
  });
  #languageWatcher = new MutationObserver(() => this.#sendLooks());
  /** @type {HTMLIFrameElement | null} */
  #frame = null;
  /** @type {string | null} */
  #token = null;
  /** @type {object | null} */
  #words = null;
  /** The attributes with which the frame was started, as JSON, or else `null`. @type {string | null} */
  #started = null;
  /** Tells apart the tables of a page that have the same attributes. */
  #seat = 0;
  #hasAnswered = false;
  #endTurn = () => {};

  static {
    addEventListener("message", ({ source, origin, data }) => {
      const table = [...tables].find((each) => each.#frame?.contentWindow === source);
      if (table && origin === FRAME.origin) table.#receive(data);
    });
    addEventListener("storage", ({ key, newValue }) => {
      if (!key?.startsWith(PREFIX)) return;
      for (const table of tables)
        table.#post({ type: "stored", key: key.slice(PREFIX.length), value: newValue });
    });
    for (const [property, name] of Object.entries(ATTRIBUTES))
      Object.defineProperty(this.prototype, property, {
        configurable: true,
        get() {
          return SWITCHES.includes(name) ? this.#switch(name) : this.getAttribute(name);
        },
        set(value) {
          if (value == null || value === false) this.removeAttribute(name);
          else this.setAttribute(name, value === true ? "" : value);
        },
      });
  }

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [styles];
    root.append(this.#box);
    this.#box.addEventListener("transitionend", () => this.#sendLooks());
    // A table that was hidden has had no transitions, and older browsers have none for a font.
    new ResizeObserver(() => this.#sendLooks()).observe(this.#probes[0].probe);
    // A property that was set before this script ran would hide the accessor.
    for (const [name, value] of Object.entries(this))
      if (Object.hasOwn(RougeFortyTable.prototype, name) && Reflect.deleteProperty(this, name))
        Reflect.set(this, name, value);
  }

  get token() {
    return this.#token;
  }

  /** @param {string | null} value An app's session token. */
  set token(value) {
    const [before, token] = [this.#token, value?.trim() || null];
    this.#token = token;
    if (token === before || !this.#started) return;
    const staysSignedIn = token && (before || this.#switch("signed-in"));
    if (staysSignedIn) this.#post({ type: "token", token });
    else this.#load();
  }

  /**
   * It is read from the storage, so a page that waits for its user's token can already send it.
   * @returns {string | null}
   */
  get guestToken() {
    try {
      const { token } = JSON.parse(Object.fromEntries(readStorage())[this.#guestKey]);
      return this.#token || refusedTokens.has(token) ? null : token;
    } catch {
      return null;
    }
  }

  get words() {
    return this.#words;
  }

  set words(words) {
    this.#words = words ?? null;
    this.#sendLooks();
  }

  connectedCallback() {
    tables.add(this);
    for (const each of withHosts(this))
      this.#languageWatcher.observe(each.getRootNode(), {
        subtree: true,
        attributeFilter: ["lang"],
      });
    this.#load();
  }

  disconnectedCallback() {
    tables.delete(this);
    this.#languageWatcher.disconnect();
    this.#unload();
  }

  attributeChangedCallback() {
    if (this.#started && this.#started !== JSON.stringify(this.#wishes)) this.#load();
  }

  /**
   * Reads an attribute that is on, off or a date. Frameworks write "true" and "false".
   * @param {string} name
   */
  #switch(name) {
    const value = this.getAttribute(name)?.trim() ?? "false";
    return name === "daily" && /\d/.test(value) ? value : value.toLowerCase() !== "false";
  }

  get #wishes() {
    const names = Object.values(ATTRIBUTES).filter((name) =>
      SWITCHES.includes(name) ? this.#switch(name) : this.hasAttribute(name),
    );
    return Object.fromEntries(names.map((name) => [name, this.getAttribute(name)?.trim()]));
  }

  /** A series admits only guests of its own app, so it does not share the other tables' guest. */
  get #guestKey() {
    const series = this.#wishes["series-id"];
    return series ? `guest of ${series}` : `rouge-forty ${SERVICE} player`;
  }

  get #looks() {
    const colors = this.#probes.map(({ name, probe }) => [
      name,
      getComputedStyle(probe).backgroundColor,
    ]);
    const font = getComputedStyle(this).getPropertyValue("--rouge-forty-font");
    const speaker = withHosts(this).flatMap((each) => each.closest("[lang]") ?? [])[0];
    return {
      theme: { ...Object.fromEntries(colors), font },
      language: speaker?.getAttribute("lang"),
      // A framework's proxy of an object cannot be posted.
      words: JSON.stringify(this.#words),
    };
  }

  #sendLooks() {
    if (this.#started) this.#post({ type: "looks", looks: this.#looks });
  }

  #unload() {
    this.#endTurn();
    this.#frame?.remove();
    this.#frame = this.#started = null;
    this.#hasAnswered = false;
  }

  #load(retryMs = FIRST_RETRY_MS) {
    this.#unload();
    const frame = (this.#frame = Object.assign(document.createElement("iframe"), {
      src: FRAME.href,
      title: this.title || "Solitaire",
      allow: "share" in navigator ? "clipboard-write; web-share" : "clipboard-write",
    }));
    // In an outage the frame gets an error page, which would stay for good.
    const retry = () =>
      frame === this.#frame &&
      !this.#hasAnswered &&
      this.#load(Math.min(2 * retryMs, LAST_RETRY_MS));
    frame.addEventListener("load", () => setTimeout(retry, retryMs));
    this.#box.append(frame);
  }

  #start() {
    const wishes = this.#wishes;
    const twins = [...tables].filter((each) => each.#started === JSON.stringify(wishes));
    const isFree = (/** @type {number} */ seat) => twins.every((each) => each.#seat !== seat);
    // Frames answer in any order, and each should get the game that it had on the last visit.
    const place = [...tables]
      .filter((each) => JSON.stringify(each.#wishes) === JSON.stringify(wishes))
      .indexOf(this);
    this.#seat = [place, ...twins.keys(), twins.length].filter(isFree)[0];
    this.#started = JSON.stringify(wishes);
    this.#post({
      type: "start",
      wishes,
      seat: this.#seat,
      token: this.#token,
      guestKey: this.#guestKey,
      stored: readStorage(),
      looks: this.#looks,
      address: addressToShare(),
    });
    return new Promise((resolve) => {
      this.#endTurn = () => resolve(undefined);
      setTimeout(resolve, TURN_MS);
    });
  }

  /** @param {object} message */
  #post(message) {
    if (this.#started) this.#frame?.contentWindow?.postMessage(message, FRAME.origin);
  }

  /** @param {{type: string, key: string, value: string | null, game?: object}} message */
  #receive({ type, key, value, game }) {
    const frame = /** @type {HTMLIFrameElement} */ (this.#frame);
    this.#hasAnswered = true;
    if (type === "loaded") {
      this.#started = null;
      lastTurn = lastTurn.then(() => (frame === this.#frame ? this.#start() : undefined));
    } else if (type === "opened") {
      frame.title = this.title || String(value);
      this.#endTurn();
    } else if (type === "reload") this.#load();
    else if (type === "refused") refusedTokens.add(value);
    else if (type === "store") {
      writeStorage(key, value);
      for (const table of tables) if (table !== this) table.#post({ type: "stored", key, value });
    } else if (EVENTS.includes(type))
      this.dispatchEvent(
        new CustomEvent(`rouge-forty-${type}`, { detail: game, bubbles: true, composed: true }),
      );
  }
}

if (!customElements.get(TAG)) customElements.define(TAG, RougeFortyTable);
