import { html } from '../view.js';

/** Each status, with its tone. */
export const STATUSES = {
  running: 'live',
  succeeded: 'good',
  failed: 'bad',
  invalid: 'bad',
  stopped: 'plain',
  interrupted: 'warn',
  skipped: 'plain',
};

/** @param {{run?: {status: string, stopping: boolean}}} props */
export function Status({ run }) {
  const word = !run ? 'never run' : run.stopping ? 'stopping' : run.status;
  return html`<span class="status ${STATUSES[run?.status] ?? 'none'}">${word}</span>`;
}

export const isRunning = (/** @type {{status: string} | undefined} */ run) => run?.status === 'running';

export const TRIGGERS = { api: 'on request', schedule: 'on schedule', resume: 'after a restart' };
