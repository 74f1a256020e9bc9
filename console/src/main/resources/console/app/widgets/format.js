/** Numbers and times in words. Counts are always exact; only rates are rounded. */
import { html } from '../view.js';

const exact = new Intl.NumberFormat('en');
const rounded = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const relative = new Intl.RelativeTimeFormat('en', { style: 'short' });
const absolute = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'long' });
const UNITS = Object.entries({ day: 86_400, hour: 3600, minute: 60 });

/** @param {number | string} value text keeps all its digits */
export const count = (value) => exact.format(value);

export const rate = (/** @type {number} */ value) => rounded.format(value);

export const plural = (/** @type {number} */ amount, /** @type {string} */ noun) =>
  `${count(amount)} ${noun}${amount === 1 ? '' : 's'}`;

export function duration(/** @type {number} */ seconds) {
  if (seconds < 60) {
    return `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`;
  }
  const minutes = Math.floor(seconds / 60);
  return minutes < 60
    ? `${minutes} min ${Math.floor(seconds % 60)} s`
    : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export const dateTime = (/** @type {string} */ time) => absolute.format(new Date(time));

/** @param {{time: string}} props a time as its distance from now, with the exact one as a tooltip */
export function When({ time }) {
  const seconds = (new Date(time) - Date.now()) / 1000;
  const [unit, size] = UNITS.find(([, length]) => Math.abs(seconds) >= length) ?? [];
  const words = unit ? relative.format(Math.trunc(seconds / size), unit) : seconds > 1 ? 'within a minute' : 'just now';
  return html`<time datetime=${time} title=${dateTime(time)}>${words}</time>`;
}

/** @param {{text: string}} props a descriptor's text, which has code in backticks */
export const Doc = ({ text }) =>
  text
    .replace(/^\p{Ll}/u, (letter) => letter.toUpperCase())
    .split('`')
    .map((part, index) => (index % 2 ? html`<code>${part}</code>` : part));
