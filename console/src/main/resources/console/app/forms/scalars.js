/** The controls for single values. Each takes a reference such as `${param:day}` as it is. */
import { html } from '../view.js';
import { Code } from '../widgets/Code.js';
import { describe, idOf, useForm } from './form.js';

/** @typedef {import('./form.js').Slot} Slot */

const SCRIPTS = ['script', 'init', 'destroy'];
const TRUTHS = /^(true|yes|on)$/i;
const FALSEHOODS = /^(false|no|off)$/i;
const MASK = /__hidden_\d+__/;
const SUGGESTIONS = {
  duration: ['500ms', '30s', '5m', '1h', '1d'],
  charset: ['UTF-8', 'UTF-16', 'ISO-8859-1', 'windows-1252', 'GB18030'],
};
const EXAMPLES = {
  duration: 'such as 500ms, 30s or 5m',
  path: 'a path',
  uri: 'a URL',
  int: 'a whole number',
  long: 'a whole number',
  double: 'a number',
  decimal: 'a number',
};

export const isTrue = (/** @type {unknown} */ value) => TRUTHS.test(value);
export const isTruthValue = (/** @type {unknown} */ value) => TRUTHS.test(value) || FALSEHOODS.test(value);

function useText(/** @type {Slot} */ slot) {
  const form = useForm();
  const write = (text) => (text === '' && slot.vacate ? form.clear(slot.path, slot.vacate) : form.set(slot.path, text));
  return [form.get(slot.path), write, describe(form, slot), form];
}

function placeholder({ option, type }, value) {
  const { min, max } = option ?? {};
  const range = min && max ? `${min} to ${max}` : min ? `at least ${min}` : max && `at most ${max}`;
  const fallback = option?.default && `${option.default} (default)`;
  return value === '' && option ? 'empty text' : fallback || range || EXAMPLES[type.kind];
}

function Line({ slot }) {
  const [value, write, attributes, form] = useText(slot);
  const suggestions = SUGGESTIONS[slot.type.kind];
  const list = `${attributes.id}:suggestions`;
  const shared = {
    ...attributes,
    value: value ?? '',
    placeholder: placeholder(slot, value),
    spellcheck: false,
    onInput: (event) => write(event.target.value),
  };
  // An input would drop the line breaks of its value.
  if (slot.type.kind === 'template' || value?.includes('\n')) {
    return html`<textarea class="mono" rows=${shared.value.split('\n').length} ...${shared} />`;
  }
  const canBeEmptied = slot.type.kind === 'text' && slot.option?.default && value === null;
  return html`
    <input autocomplete="off" list=${suggestions ? list : null} ...${shared} />
    ${suggestions && html`<datalist id=${list}>${suggestions.map((text) => html`<option value=${text} />`)}</datalist>`}
    ${
      canBeEmptied &&
      html`<button type="button" class="link" onClick=${() => form.set(slot.path, '')}>Use empty text</button>`
    }
  `;
}

function Secret({ slot }) {
  const [value, write, attributes] = useText(slot);
  const hidden = MASK.test(value);
  const reference = !value || value.startsWith('${');
  return html`
    <input
      type=${reference ? 'text' : 'password'}
      class="mono"
      autocomplete="off"
      spellcheck=${false}
      ...${attributes}
      value=${hidden ? '' : (value ?? '')}
      placeholder=${hidden ? 'Saved and hidden. Type to replace it' : '${env:NAME} or ${file:path}'}
      onInput=${(event) => write(event.target.value)}
    />
    ${
      hidden &&
      html`<button type="button" class="link" aria-label="Remove the saved ${slot.label}" onClick=${() => write('')}>
        Remove it
      </button>`
    }
    ${
      !reference &&
      !hidden &&
      html`<p class="hint warn-text">It will stand in the file. <code>${'${env:NAME}'}</code> keeps it out.</p>`
    }
  `;
}

function Choice({ slot }) {
  const [value, write, attributes] = useText(slot);
  const { values } = slot.type;
  const fallback = slot.option?.default;
  return html`
    <select
      ...${attributes}
      value=${value ?? ''}
      class=${value ? '' : 'unset'}
      onChange=${(event) => write(event.target.value)}
    >
      <option value="">${fallback ? `${fallback} (default)` : slot.option?.required ? 'Choose one' : 'Not set'}</option>
      ${[...new Set([...values, value])]
        .filter(Boolean)
        .map((text) => html`<option key=${text} value=${text}>${text}</option>`)}
    </select>
  `;
}

/** Switching back to the default takes the option out of the file. */
function Switch({ slot }) {
  const [value, write, attributes] = useText(slot);
  const fallback = slot.option?.default;
  const toggle = ({ target: { checked } }) =>
    write(slot.vacate && fallback && checked === isTrue(fallback) ? '' : String(checked));
  return html`<input
    type="checkbox"
    role="switch"
    ...${attributes}
    checked=${isTrue(value ?? fallback)}
    onChange=${toggle}
  />`;
}

function Script({ slot }) {
  const [value, write, , form] = useText(slot);
  return html`<div id=${idOf(slot.path)}>
    <${Code} grow value=${value ?? ''} label=${slot.label} language=${form.language} onChange=${write} />
  </div>`;
}

/** @param {{slot: Slot}} props */
export function Scalar({ slot }) {
  const value = useForm().get(slot.path);
  const { kind } = slot.type;
  if (kind === 'boolean' && (!value || isTruthValue(value))) {
    return html`<${Switch} slot=${slot} />`;
  }
  const script = kind === 'template' && SCRIPTS.includes(slot.option?.name);
  const secret = (slot.secret || kind === 'secret') && !value?.includes('\n');
  return html`<${secret ? Secret : kind === 'enum' ? Choice : script ? Script : Line} slot=${slot} />`;
}
