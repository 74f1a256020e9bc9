/** What stands in for content that is missing, on its way or failed. */
import { html } from '../view.js';
import { Icon, IconButton } from './Icon.js';

/** @param {{icon: string, title: string, children?: unknown}} props */
export const Empty = ({ icon, title, children }) => html`
  <div class="empty">
    <${Icon} name=${icon} />
    <p class="empty-title">${title}</p>
    ${children && html`<div>${children}</div>`}
  </div>
`;

/** @param {{tone?: 'info' | 'warn' | 'bad', title?: string, onDismiss?: () => void, children?: unknown}} props */
export const Notice = ({ tone = 'info', title, onDismiss, children }) => html`
  <div class="notice ${tone}" role=${tone === 'info' ? 'status' : 'alert'}>
    <${Icon} name=${tone === 'info' ? 'info' : 'alert'} />
    <div>${title && html`<strong>${title}</strong>${' '}`}${children}</div>
    ${onDismiss && html`<${IconButton} icon="close" label="Dismiss" onClick=${onDismiss} />`}
  </div>
`;

/** @param {{of: {error?: Error, dismiss: () => void}}} props an action, whose failure is shown if it has one */
export const Failure = ({ of: { error, dismiss } }) =>
  error && html`<${Notice} tone="bad" onDismiss=${dismiss}>${error.message}<//>`;

export const Loading = () => html`<div class="loading" role="status" aria-label="Loading"><i /><i /><i /></div>`;

/**
 * Shows a resource's data once it is there.
 *
 * @param {{resource: import('../api/resources.js').Resource<any>, children: (data: any) => unknown}} props
 */
export function Loaded({ resource: { data, error, reload }, children }) {
  if (data !== undefined) {
    // The frame already says so when the server does not answer at all.
    const failing = error?.status > 0 && error.status < 502;
    const warning = failing && html`<${Notice} tone="warn" title="This is out of date.">${error.message}<//>`;
    return [warning, children(data)];
  }
  if (!error) {
    return html`<${Loading} />`;
  }
  const missing = error.status === 404;
  return html`
    <${Empty} icon=${missing ? 'search' : 'alert'} title=${missing ? 'Not found' : 'This could not be loaded'}>
      <p role="alert">${error.message}</p>
      <button class="button" onClick=${reload}>Try again</button>
    <//>
  `;
}
