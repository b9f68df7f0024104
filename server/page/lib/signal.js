/**
 * A value that can be watched.
 * @template T
 */
export class Signal {
  #value;
  /** @type {((value: T) => void)[]} */
  #watchers = [];

  /** @param {T} value */
  constructor(value) {
    this.#value = value;
  }

  get value() {
    return this.#value;
  }

  set value(value) {
    if (value === this.#value) return;
    this.#value = value;
    for (const watcher of this.#watchers) watcher(this.#value);
  }

  /** @param {(value: T) => void} watcher called after each change */
  onChange(watcher) {
    this.#watchers.push(watcher);
  }
}

/**
 * Runs `action` now, and again whenever one of `signals` changes.
 * @param {{onChange(watcher: () => void): void}[]} signals
 * @param {() => void} action
 */
export function watch(signals, action) {
  for (const signal of signals) signal.onChange(action);
  action();
}
