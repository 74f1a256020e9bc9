/** The page's address, which is the part after `#`. */
import { signIn, tokenIn } from '../api/session.js';
import { store } from '../store.js';
import { useLayoutEffect } from '../view.js';

const HOME = '#/pipelines';

export const address = store(HOME);

/** @type {((target: string) => void) | null} */
let guard = null;

/** Shows another page, whatever a guard says. */
export function go(/** @type {string} */ target, { replace = false } = {}) {
  history[replace ? 'replaceState' : 'pushState'](null, '', target);
  address.set(target);
}

function follow() {
  const token = tokenIn(location.hash);
  if (token) {
    signIn(token);
    go(address.get(), { replace: true });
  } else if (guard && location.hash !== address.get()) {
    guard(location.hash || HOME);
    go(address.get());
  } else {
    go(location.hash.length > 2 ? location.hash : HOME, { replace: true });
  }
}

follow();
addEventListener('hashchange', follow);

/** @returns {string[]} the parts of an address; none if it is garbled */
export function partsOf(/** @type {string} */ target) {
  try {
    return target.slice(2).split('/').map(decodeURIComponent);
  } catch {
    return [];
  }
}

/** While active, keeps the user on this page and calls `ask` with where they wanted to go. */
export function useLeaveGuard(/** @type {boolean} */ active, /** @type {(target: string) => void} */ ask) {
  useLayoutEffect(() => {
    if (!active) {
      return undefined;
    }
    const hold = (event) => event.preventDefault();
    guard = ask;
    addEventListener('beforeunload', hold);
    return () => {
      guard = null;
      removeEventListener('beforeunload', hold);
    };
  }, [active]);
}
