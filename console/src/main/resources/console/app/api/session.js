/** The token. It lasts as long as the tab, and is never left in the address or the history. */
import { store } from '../store.js';

const KEY = 'stagecoach.token';

/** `refused` says that the server turned the last token down. */
export const session = store({ token: sessionStorage.getItem(KEY) ?? '', refused: false });

export function signIn(/** @type {string} */ token) {
  sessionStorage.setItem(KEY, token);
  session.set({ token, refused: false });
}

export function signOut({ refused = false } = {}) {
  sessionStorage.removeItem(KEY);
  session.set({ token: '', refused });
}

/** The token in a link that `stagecoach serve` printed, if there is one. */
export function tokenIn(/** @type {string} */ link) {
  const found = /#token=(.+)$/.exec(link);
  return found && decodeURIComponent(found[1].replace(/%(?![\da-f]{2})/gi, '%25'));
}
