import { html } from '../view.js';

const RING = 'M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5z';

/** Strokes on a grid of 16 by 16. */
const PATHS = {
  alert: 'M8 2 1.5 13.5h13zM8 6.5v3M8 11.5v.01',
  check: 'M3 8.5 6.5 12 13 4.5',
  clock: `${RING}M8 4.5V8l2.5 1.5`,
  close: 'M4 4l8 8M12 4l-8 8',
  dark: 'M13.5 9.5a5.75 5.75 0 0 1-7-7 5.75 5.75 0 1 0 7 7z',
  download: 'M8 2v8M4.5 7 8 10.5 11.5 7M3 13.5h10',
  edit: 'M2.5 13.5l.75-3L11 2.75 13.25 5 5.5 12.75zM9.5 4.25l2.25 2.25',
  exit: 'M6.5 2.5H3v11h3.5M6.5 8H14M11 5l3 3-3 3',
  eye: 'M1.5 8S4 3.5 8 3.5 14.5 8 14.5 8 12 12.5 8 12.5 1.5 8 1.5 8zM8 6.25a1.75 1.75 0 1 0 0 3.5 1.75 1.75 0 0 0 0-3.5z',
  fit: 'M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10',
  info: `${RING}M8 7.5V11M8 5v.01`,
  key: 'M5 8a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM7.25 8.75 13.5 2.5M11 5l2 2',
  library: 'M8 1.75 2.25 4.75v6.5L8 14.25l5.75-3v-6.5zM2.25 4.75 8 7.75l5.75-3M8 7.75v6.5',
  light:
    'M8 5.25a2.75 2.75 0 1 0 0 5.5 2.75 2.75 0 0 0 0-5.5zM8 1v1.5M8 13.5V15M1 8h1.5M13.5 8H15M3 3l1 1M12 12l1 1M3 13l1-1M12 4l1-1',
  minus: 'M3.5 8h9',
  options: 'M2 5h12M2 11h12M6 3v4M10.5 9v4',
  pause: 'M5.5 3.5v9M10.5 3.5v9',
  play: 'M4.5 2.75v10.5L13 8z',
  plus: 'M8 3.5v9M3.5 8h9',
  processor: 'M2 3h12L9.5 8.5v4L6.5 14V8.5z',
  rows: 'M2 3h12v10H2zM2 6.5h12M2 9.75h12M6 3v10',
  search: 'M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zM10.5 10.5 14 14',
  shield: 'M8 1.75 2.75 3.75V8c0 3 2.25 5.25 5.25 6.25 3-1 5.25-3.25 5.25-6.25V3.75zM5.75 8 7.5 9.75l2.75-3.25',
  source: 'M2.5 4c0-2.6 11-2.6 11 0s-11 2.6-11 0v8c0 2.6 11 2.6 11 0V4M2.5 8c0 2.6 11 2.6 11 0',
  stop: 'M4 4h8v8H4z',
  target: 'M8 2v7.5M5 6.75l3 3 3-3M2.5 9.5v4h11v-4',
  trash: 'M2.5 4.5h11M6 4.5v-2h4v2M4 4.5l.6 9h6.8l.6-9',
  undo: 'M5.5 3 2.5 6l3 3M2.5 6h7a3.75 3.75 0 0 1 0 7.5H6',
  unknown: `${RING}M6.25 6.5a1.75 1.75 0 1 1 2.5 1.6Q8 8.5 8 9.25M8 11.25v.01`,
};

/** @param {{name: keyof PATHS}} props */
export const Icon = ({ name }) =>
  html`<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${PATHS[name]} /></svg>`;

/** @param {{icon: keyof PATHS, label: string}} props the rest go to the button */
export const IconButton = ({ icon, label, ...rest }) =>
  html`<button type="button" class="icon-button" aria-label=${label} title=${label} ...${rest}>
    <${Icon} name=${icon} />
  </button>`;

/** @param {{kind?: 'source' | 'processor' | 'target'}} props */
export const KindIcon = ({ kind = 'unknown' }) => html`<span class="kind-icon ${kind}"><${Icon} name=${kind} /></span>`;
