/** The parts that pages are made of. */
import { html } from '../view.js';
import { Icon } from './Icon.js';

/**
 * @param {{title: string, trail?: [string, string][], status?: unknown, detail?: unknown, children?: unknown}} props
 */
export const PageHead = ({ title, trail = [], status, detail, children }) => html`
  <div class="page-head">
    <div>
      <div class="page-title">
        ${trail.map(
          ([label, href]) => html`<a href=${href}>${label}</a><span aria-hidden="true" class="slash">/</span>`,
        )}
        <h1>${title}</h1>
        ${status}
      </div>
      ${detail && html`<p class="page-detail">${detail}</p>`}
    </div>
    <div class="actions">${children}</div>
  </div>
`;

/** @param {{label: string, value: string, onChange: (value: string) => void}} props the rest go to the input */
export const Search = ({ label, value, onChange, ...rest }) => html`
  <div class="search">
    <${Icon} name="search" />
    <input
      type="search"
      aria-label=${label}
      placeholder=${label}
      value=${value}
      onInput=${(event) => onChange(event.target.value)}
      ...${rest}
    />
  </div>
`;

/** Whether each word of a search is in one of the texts. */
export function matches(/** @type {string} */ search, /** @type {string[]} */ ...texts) {
  const all = texts.join(' ').toLowerCase();
  return search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => all.includes(word));
}

/**
 * A table that scrolls sideways when it must.
 *
 * @param {{label: string, columns: string[], numbers?: string[], children: unknown}} props `numbers` align right
 */
export const Table = ({ label, columns, numbers = [], children }) => html`
  <div class="scroller" role="group" aria-label=${label} tabindex="0">
    <table>
      <thead>
        <tr>
          ${columns.map((name) => html`<th scope="col" class=${numbers.includes(name) ? 'number' : ''}>${name}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${children}
      </tbody>
    </table>
  </div>
`;
