/**
 * @template Events
 * @template {string} Name
 * @typedef {((event: Name extends keyof Events ? Events[Name] & Event : Event) => void) | {handleEvent(event: Event): void} | null} Listener
 */

/**
 * An `EventTarget` whose listeners are typed by the event's name.
 * @template Events
 */
export class Emitter extends EventTarget {
  /**
   * @template {string} Name
   * @param {Name} name
   * @param {Listener<Events, Name>} listener
   * @param {Parameters<EventTarget["addEventListener"]>[2]} [options]
   * @override
   */
  addEventListener(name, listener, options) {
    super.addEventListener(name, /** @type {EventListener} */ (listener), options);
  }

  /**
   * @template {string} Name
   * @param {Name} name
   * @param {Listener<Events, Name>} listener
   * @param {Parameters<EventTarget["removeEventListener"]>[2]} [options]
   * @override
   */
  removeEventListener(name, listener, options) {
    super.removeEventListener(name, /** @type {EventListener} */ (listener), options);
  }
}

/** @type {(target: EventTarget, name: string, detail?: unknown) => void} */
export const emit = (target, name, detail) =>
  void target.dispatchEvent(new CustomEvent(name, { detail }));
