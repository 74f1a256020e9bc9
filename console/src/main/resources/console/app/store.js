import { useLayoutEffect, useState } from './view.js';

/**
 * A value that lives outside the components, which render again when it changes.
 *
 * @template T
 * @param {T} value
 * @returns {{get: () => T, set: (value: T) => void, use: () => T}}
 */
export function store(value) {
  const watchers = new Set();
  return {
    get: () => value,
    set(next) {
      value = next;
      watchers.forEach((watcher) => watcher(next));
    },
    use() {
      const [, watcher] = useState(value);
      useLayoutEffect(() => {
        watchers.add(watcher);
        return () => watchers.delete(watcher);
      }, []);
      return value;
    },
  };
}
