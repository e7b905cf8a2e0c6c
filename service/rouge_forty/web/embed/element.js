/**
 * `<rouge-forty-table>`, served as `/embed.js`. It runs in the host page, frames the table, and
 * lends that its storage: Safari soon clears a frame's own.
 */

const TAG = "rouge-forty-table";
const FRAME = new URL("embed/frame.html", import.meta.url);
const ATTRIBUTES = [
  "variant",
  "seed",
  "difficulty",
  "mode",
  "daily",
  "game-id",
  "challenge-id",
  "tournament-id",
  "signed-in",
];
const EVENTS = ["change", "end", "unauthenticated"];
// It keeps these keys apart from the web client's, which may be on the same origin.
const PREFIX = `${TAG} ${new URL("..", FRAME)} `;
const TURN_MS = 5000;

// The spacer gives the table a height in a container that has none of its own.
const styles = new CSSStyleSheet();
styles.replaceSync(`
  :host { display: block; height: 100%; }
  :host([hidden]) { display: none; }
  div { all: initial; position: relative; display: block; height: 100%; overflow: hidden; }
  div::before { content: ""; display: block; height: min(600px, 90vh); }
  iframe { position: absolute; inset: 0; width: 100%; height: 100%; border: 0; background: #0b3328; }
`);

/** @type {Set<RougeFortyTable>} */
const tables = new Set();
/** What the browser refuses to store, so that tables still share a guest. @type {Map<string, string | null>} */
const unsaved = new Map();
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

class RougeFortyTable extends HTMLElement {
  static observedAttributes = ATTRIBUTES;

  #box = document.createElement("div");
  /** @type {HTMLIFrameElement | null} */
  #frame = null;
  /** @type {string | null} */
  #token = null;
  #hasStarted = false;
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
  }

  constructor() {
    super();
    const root = this.attachShadow({ mode: "open" });
    root.adoptedStyleSheets = [styles];
    root.append(this.#box);
    // A token that was set before this script ran would hide the accessor.
    if (Object.hasOwn(this, "token")) {
      const { token } = this;
      Reflect.deleteProperty(this, "token");
      this.token = token;
    }
  }

  get token() {
    return this.#token;
  }

  /** @param {string | null} value An app's session token. */
  set token(value) {
    const [before, token] = [this.#token, value?.trim() || null];
    this.#token = token;
    if (token === before || !this.#hasStarted) return;
    const staysSignedIn = token && (before || this.hasAttribute("signed-in"));
    if (staysSignedIn) this.#post({ type: "token", token });
    else this.#load();
  }

  connectedCallback() {
    tables.add(this);
    this.#load();
  }

  disconnectedCallback() {
    tables.delete(this);
    this.#unload();
  }

  /** @type {(name: string, before: string | null, after: string | null) => void} */
  attributeChangedCallback(_, before, after) {
    if (this.#hasStarted && before !== after) this.#load();
  }

  #unload() {
    this.#endTurn();
    this.#frame?.remove();
    this.#frame = null;
    this.#hasStarted = false;
  }

  #load() {
    this.#unload();
    this.#frame = Object.assign(document.createElement("iframe"), {
      src: FRAME.href,
      title: this.title || "Solitaire",
    });
    this.#box.append(this.#frame);
  }

  get #wishes() {
    const names = ATTRIBUTES.filter((name) => this.hasAttribute(name));
    return Object.fromEntries(names.map((name) => [name, this.getAttribute(name)?.trim()]));
  }

  #start() {
    const twins = [...tables].filter(
      (each) => JSON.stringify(each.#wishes) === JSON.stringify(this.#wishes),
    );
    this.#hasStarted = true;
    this.#post({
      type: "start",
      wishes: this.#wishes,
      seat: twins.indexOf(this),
      token: this.#token,
      stored: readStorage(),
    });
    return new Promise((resolve) => {
      this.#endTurn = () => resolve(undefined);
      setTimeout(resolve, TURN_MS);
    });
  }

  /** @param {object} message */
  #post(message) {
    if (this.#hasStarted) this.#frame?.contentWindow?.postMessage(message, FRAME.origin);
  }

  /** @param {{type: string, key: string, value: string | null, game?: object}} message */
  #receive({ type, key, value, game }) {
    const frame = this.#frame;
    if (type === "loaded")
      lastTurn = lastTurn.then(() => (frame === this.#frame ? this.#start() : undefined));
    else if (type === "opened") this.#endTurn();
    else if (type === "reload") this.#load();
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
