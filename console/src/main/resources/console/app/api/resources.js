/** Hooks that bring the server's data to a component. */
import { store } from '../store.js';
import { useLayoutEffect, useState } from '../view.js';
import { request } from './client.js';
import { session } from './session.js';

const RETRY_MILLIS = 2000;

const visible = store(!document.hidden);
document.addEventListener('visibilitychange', () => visible.set(!document.hidden));

/**
 * @template T
 * @typedef {{data?: T, error?: import('./client.js').ApiError, reload: () => void}} Resource
 */

/**
 * Reads a path, and keeps reading it while the tab is visible. The last data stays through a failure.
 *
 * @param {string | null} path null reads nothing
 * @param {object} [options]
 * @param {number | ((data: any) => number)} [options.every] milliseconds from an answer to the next request; 0 for none
 * @param {unknown} [options.stamp] a value whose change calls for a new read
 * @param {boolean} [options.paused]
 * @returns {Resource<any>}
 */
export function useResource(path, { every = 0, stamp, paused = false } = {}) {
  const [state, setState] = useState({});
  const [round, setRound] = useState(0);
  const { token } = session.use();
  const wanted = visible.use() && path && token && !paused;
  useLayoutEffect(() => {
    if (!wanted) {
      return undefined;
    }
    const abort = new AbortController();
    let timer;
    const read = async () => {
      let pause;
      try {
        const data = await request('GET', path, { signal: abort.signal });
        setState({ path, data });
        pause = typeof every === 'function' ? every(data) : every;
      } catch (error) {
        if (!abort.signal.aborted) {
          setState((last) => ({
            path,
            error,
            data: last.path === path && error.status !== 404 ? last.data : undefined,
          }));
          pause = error.status === 404 && !every ? 0 : RETRY_MILLIS;
        }
      }
      timer = pause && !abort.signal.aborted && setTimeout(read, pause);
    };
    read();
    return () => {
      abort.abort();
      clearTimeout(timer);
    };
  }, [wanted, path, token, round, stamp]);
  return { ...(state.path === path && state), reload: () => setRound((count) => count + 1) };
}

/**
 * Tracks something that the user sets off.
 *
 * @returns {{busy: boolean, error?: Error, run: (work: () => Promise<unknown>) => Promise<void>, dismiss: () => void}}
 */
export function useAction() {
  const [state, setState] = useState({ busy: false });
  const run = async (work) => {
    if (state.busy) {
      return;
    }
    setState({ busy: true });
    try {
      await work();
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, error });
    }
  };
  return { ...state, run, dismiss: () => setState({ busy: false }) };
}
