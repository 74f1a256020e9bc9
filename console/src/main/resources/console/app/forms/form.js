/** What the fields of a form share. A field holds no value of its own: it reads the draft, and edits its text. */
import { createContext, html, useContext } from '../view.js';

/**
 * @typedef {import('../yaml/document.js').Path} Path
 * @typedef {import('../yaml/document.js').Value} Value
 *
 * @typedef {object} Form
 * @property {(path: Path) => Value} get
 * @property {(path: Path, value: Value) => void} set
 * @property {(path: Path, vacate: Path) => void} clear removes a value that was typed away
 * @property {(change: (text: string) => string, focus?: Path, run?: string) => void} apply
 *   makes any edit, then moves the focus
 * @property {{path: Path, message: string}[]} problems
 * @property {string} language of the stage's scripts
 *
 * @typedef {object} Slot the place of one value
 * @property {Path} path
 * @property {{kind: string, description?: string, values?: string[], element?: object, options?: object[]}} type
 * @property {string} label
 * @property {Path} [vacate] what to remove when the value is emptied; an item of a list or map has none, and stays
 * @property {object} [option] the descriptor's entry, if the value is a whole option
 * @property {boolean} [secret]
 */

export const FormContext = createContext(null);

/** @returns {Form} */
export const useForm = () => useContext(FormContext);

/** The id of a path's control. */
export const idOf = (/** @type {Path} */ path) => `field/${path.map(encodeURIComponent).join('/')}`;

export const startsWith = (/** @type {Path} */ path, /** @type {Path} */ prefix) =>
  prefix.every((step, index) => path[index] === step);

/** Moves the focus to the control of a path, or of the nearest value around it that has one. */
export function focusField(/** @type {Path} */ path) {
  const element = path.map((_, cut) => document.getElementById(idOf(path.slice(0, path.length - cut)))).find(Boolean);
  const control = 'input, select, textarea, button';
  (element?.matches(control) ? element : element?.querySelector(control))?.focus();
  return Boolean(element);
}

/** The problems at a path, and with `within` also those below it. */
export const problemsAt = (/** @type {Form} */ form, /** @type {Path} */ path, within = false) =>
  form.problems.filter((problem) => startsWith(problem.path, path) && (within || problem.path.length === path.length));

/** @param {{path: Path, within?: boolean}} props */
export function FieldProblems({ path, within }) {
  const problems = problemsAt(useForm(), path, within);
  return (
    problems.length > 0 &&
    html`<p class="field-problem" id="${idOf(path)}:problem">${problems.map(({ message }) => message).join('\n')}</p>`
  );
}

/** The attributes that tie a control to its label, its hint and its problems. */
export function describe(/** @type {Form} */ form, /** @type {Slot} */ { path, label, option }) {
  const id = idOf(path);
  const invalid = problemsAt(form, path).length > 0;
  return {
    id,
    'aria-label': option ? null : label,
    'aria-invalid': invalid,
    'aria-required': option?.required && option.type.kind !== 'boolean' ? true : null,
    'aria-describedby': [invalid && `${id}:problem`, option?.doc && `${id}:hint`].filter(Boolean).join(' ') || null,
  };
}
