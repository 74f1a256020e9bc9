/** Calls the server. `openapi.yaml` describes what goes in and comes out. */
import { store } from '../store.js';
import { session, signOut } from './session.js';

/** Whether the server answered the latest request. */
export const reachable = store(true);

/** A request that failed. The status is 0 if there was no answer. */
export class ApiError extends Error {
  constructor(/** @type {number} */ status, /** @type {{code: string, message: string}} */ { code, message }) {
    super(message);
    this.status = status;
    this.code = code;
  }
}

/** A template tag for addresses, which keeps each value within its own part. */
export const route = (parts, ...values) => String.raw(parts, ...values.map(encodeURIComponent));

/**
 * @param {string} method
 * @param {string} path below `api/`
 * @param {{body?: object, signal?: AbortSignal, token?: string}} [options]
 * @returns {Promise<string>} the answer's text
 */
export async function send(method, path, { body, signal, token = session.get().token } = {}) {
  const headers = { Authorization: `Bearer ${token}`, ...(body && { 'Content-Type': 'application/json' }) };
  let response, text;
  try {
    response = await fetch(`api/${path}`, { method, headers, signal, body: JSON.stringify(body), cache: 'no-store' });
    text = await response.text();
  } catch {
    signal?.throwIfAborted();
    reachable.set(false);
    throw new ApiError(0, { code: 'unreachable', message: 'The server does not answer.' });
  }
  reachable.set(response.status < 502);
  if (response.ok) {
    return text;
  }
  if (response.status === 401 && token === session.get().token) {
    signOut({ refused: true });
  }
  // A proxy's own error page is not JSON.
  const explained = response.headers.get('Content-Type')?.startsWith('application/json');
  throw new ApiError(
    response.status,
    explained ? JSON.parse(text) : { code: 'http', message: `The server answered with status ${response.status}.` },
  );
}

/** Like {@link send}, for an answer in JSON. */
export async function request(method, path, options) {
  return JSON.parse((await send(method, path, options)) || 'null');
}
