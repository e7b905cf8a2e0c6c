/** Named JSON values in a storage. */

/** @typedef {{getItem(key: string): string | null, setItem(key: string, value: string): void, removeItem(key: string): void}} StorageLike */

/**
 * Throws a `TypeError` for a storage that would lose what it is given.
 * @param {any} storage
 */
export function checkStorage(storage) {
  if (["getItem", "setItem", "removeItem"].some((name) => typeof storage[name] !== "function"))
    throw new TypeError("storage needs getItem, setItem and removeItem, as localStorage has");
  let item;
  try {
    item = storage.getItem("rouge-forty-client");
  } catch {
    return;
  }
  if (item?.then) throw new TypeError("storage must answer at once, and not with a promise");
}

/** What a full, forbidden or absent storage refuses is held in memory, so that play goes on. */
export class Store {
  #storage;
  #prefix;
  /** @type {Map<string, string | null>} */
  #unsaved = new Map();

  /**
   * @param {StorageLike | undefined} storage
   * @param {string} prefix It begins every key.
   */
  constructor(storage, prefix) {
    this.#storage = storage;
    this.#prefix = prefix;
  }

  /**
   * Gives a value, or `null`.
   * @param {string} name
   */
  read(name) {
    try {
      const text = this.isSaved(name)
        ? this.#storage?.getItem(this.#prefix + name)
        : this.#unsaved.get(name);
      return JSON.parse(text ?? "null");
    } catch {
      return null;
    }
  }

  /**
   * @param {string} name
   * @param {unknown} value `null` or `undefined` removes it.
   */
  write(name, value) {
    const text = value == null ? null : JSON.stringify(value);
    this.#unsaved.set(name, text);
    if (!this.#storage) return;
    try {
      if (text === null) this.#storage.removeItem(this.#prefix + name);
      else this.#storage.setItem(this.#prefix + name, text);
      this.#unsaved.delete(name);
    } catch {
      // It stays in memory.
    }
  }

  /**
   * Whether the storage took the last write of a name.
   * @param {string} name
   */
  isSaved(name) {
    return !this.#unsaved.has(name);
  }
}
