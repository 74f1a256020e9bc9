/** The view library, in one import: Preact, with htm in place of JSX. It writes every value as text. */
import htm from '../vendor/htm/dist/htm.module.js';
import { h } from '../vendor/preact/dist/preact.module.js';

export { createContext, render } from '../vendor/preact/dist/preact.module.js';
export * from '../vendor/preact/hooks/dist/hooks.module.js';

export const html = htm.bind(h);

/** @param {...unknown} names class names, of which those that are not text are left out */
export const classes = (...names) => names.filter((name) => name && typeof name === 'string').join(' ');
