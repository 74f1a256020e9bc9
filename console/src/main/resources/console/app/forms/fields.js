/** Makes a form from a descriptor's options. No stage has code of its own here. */
import { html } from '../view.js';
import { Doc } from '../widgets/format.js';
import { Icon, IconButton } from '../widgets/Icon.js';
import { insertValue, removeValue, renameKey, setValue } from '../yaml/edits.js';
import { FieldProblems, idOf, useForm } from './form.js';
import { NameInput } from './NameInput.js';
import { isTrue, isTruthValue, Scalar } from './scalars.js';

/** @typedef {import('./form.js').Slot} Slot */

const TEXT = { kind: 'text' };
const ANY = { kind: 'any' };
const COMPOUND = ['list', 'map', 'record', 'keys', 'any'];
const SHAPES = { keys: { list: 'Same names', map: 'Pairs of names' }, any: { text: 'Text', list: 'List', map: 'Map' } };

const shapeOf = (value) => (value instanceof Map ? 'map' : Array.isArray(value) ? 'list' : 'text');
const blankOf = ({ kind }) =>
  kind === 'record' || kind === 'map' ? new Map() : kind === 'boolean' ? 'false' : kind === 'list' ? [] : '';
const inner = (slot, step, label) => ({
  path: [...slot.path, step],
  type: slot.type.element ?? ANY,
  label,
  secret: slot.secret,
});

/** Removes an item, and with the last one the option. */
function RemoveItem({ slot, item, count }) {
  const form = useForm();
  const path = count === 1 && slot.vacate ? slot.vacate : item.path;
  const remove = () => form.apply((text) => removeValue(text, path), slot.path);
  return html`<${IconButton} icon="close" label="Remove ${item.label}" onClick=${remove} />`;
}

function List({ slot }) {
  const form = useForm();
  const value = form.get(slot.path);
  const items = [value ?? []].flat();
  const end = [...slot.path, items.length];
  const add = () => form.apply((text) => insertValue(text, end, blankOf(slot.type.element)), end);
  return html`
    ${items.map((_, index) => {
      // A single value stands for a list of one.
      const item = {
        ...inner(slot, index, `${slot.label} ${index + 1}`),
        ...(!Array.isArray(value) && { path: slot.path }),
      };
      return html`
        <div class="item" key=${index}>
          <div class="item-value">
            <${Control} slot=${item} />${Array.isArray(value) && html`<${FieldProblems} path=${item.path} />`}
          </div>
          ${
            (Array.isArray(value) || slot.vacate) &&
            html`<${RemoveItem} slot=${slot} item=${item} count=${items.length} />`
          }
        </div>
      `;
    })}
    <button type="button" class="link" aria-label="Add to ${slot.label}" onClick=${add}>
      <${Icon} name="plus" />Add
    </button>
  `;
}

function Entries({ slot }) {
  const form = useForm();
  const names = [...(form.get(slot.path)?.keys() ?? [])];
  const isDeep = ({ type, path }) =>
    type.kind === 'any' ? shapeOf(form.get(path)) !== 'text' : COMPOUND.includes(type.kind);
  const add = () => {
    const name = ['name', ...names.map((_, index) => `name${index + 2}`)].find(
      (candidate) => !names.includes(candidate),
    );
    const path = [...slot.path, name];
    form.apply((text) => setValue(text, path, blankOf(slot.type.element)), [...path, ':name']);
  };
  return html`
    ${names.map((name, index) => {
      const item = inner(slot, name, `${slot.label} ${name}`);
      return html`
        <div class="item entry ${isDeep(item) ? 'deep' : ''}" key=${index}>
          <${NameInput}
            id=${idOf([...item.path, ':name'])}
            class="mono"
            aria-label="Name ${index + 1} of ${slot.label}"
            name=${name}
            onFocus=${(event) => event.target.select()}
            onRename=${(typed) => form.apply((text) => renameKey(text, item.path, typed))}
          />
          <div class="item-value"><${Control} slot=${item} /><${FieldProblems} path=${item.path} /></div>
          <${RemoveItem} slot=${slot} item=${item} count=${names.length} />
        </div>
      `;
    })}
    <button type="button" class="link" aria-label="Add an entry to ${slot.label}" onClick=${add}>
      <${Icon} name="plus" />Add an entry
    </button>
  `;
}

/** The same content in another shape, as far as that can hold it. */
function reshaped(value, shape, kind) {
  const items = value instanceof Map ? [...(kind === 'keys' ? value.keys() : value.values())] : [value || []].flat();
  const entries = items.map((item, index) => [kind === 'keys' ? item : `name${index + 1}`, item]);
  return shape === 'list'
    ? items
    : shape === 'map'
      ? new Map(entries)
      : (items.find((item) => typeof item === 'string') ?? '');
}

/** A value that may have one of several shapes. */
function Shaped({ slot }) {
  const form = useForm();
  const value = form.get(slot.path);
  const { kind } = slot.type;
  const shape = shapeOf(value) in SHAPES[kind] ? shapeOf(value) : 'list';
  const chosen = { ...slot, option: undefined, type: { kind: shape, element: kind === 'keys' ? TEXT : ANY } };
  const change = ({ target }) => form.apply((text) => setValue(text, slot.path, reshaped(value, target.value, kind)));
  return html`
    <div class="shaped">
      <select class="shape" aria-label="Shape of ${slot.label}" value=${shape} onChange=${change}>
        ${Object.entries(SHAPES[kind]).map(([name, label]) => html`<option value=${name}>${label}</option>`)}
      </select>
      <${Control} slot=${chosen} />
    </div>
  `;
}

function Record({ slot }) {
  const form = useForm();
  const value = form.get(slot.path);
  const fields = html`<div class="nested">
    <${Options}
      options=${slot.type.options}
      path=${slot.path}
      vacate=${slot.option?.switch ? undefined : slot.vacate}
      secret=${slot.secret}
    />
  </div>`;
  if (!slot.option?.switch) {
    return fields;
  }
  const on = value instanceof Map || isTrue(value);
  const toggle = () => form.apply((text) => (on ? removeValue(text, slot.vacate) : setValue(text, slot.path, 'true')));
  return html`<input
      type="checkbox"
      role="switch"
      aria-label=${slot.label}
      checked=${on}
      onChange=${toggle}
    />${on && fields}`;
}

/** The control for a value. One of the wrong shape is shown as it is, so that it can be put right. */
function Control({ slot }) {
  const value = useForm().get(slot.path);
  const { kind } = slot.type;
  const shape = shapeOf(value);
  if (kind in SHAPES) {
    return html`<${Shaped} slot=${slot} />`;
  }
  if (kind === 'list') {
    return html`<${List} slot=${slot} />`;
  }
  if (kind === 'map' && (value === null || shape === 'map')) {
    return html`<${Entries} slot=${slot} />`;
  }
  if (
    kind === 'record' &&
    (value === null || shape === 'map' || (slot.option?.switch && shape === 'text' && isTruthValue(value)))
  ) {
    return html`<${Record} slot=${slot} />`;
  }
  const bare = COMPOUND.includes(kind) ? { ...slot, option: undefined, type: TEXT } : slot;
  return shape === 'text' ? html`<${Scalar} slot=${bare} />` : html`<${Shaped} slot=${{ ...slot, type: ANY }} />`;
}

/**
 * A labelled option; `children` replace the control that its type has.
 *
 * @param {{slot: Slot, children?: unknown}} props
 */
export function Field({ slot, children }) {
  const { path, type, option, label } = slot;
  const id = idOf(path);
  const set = useForm().get(path) !== null;
  const group = COMPOUND.includes(type.kind);
  return html`
    <div
      class="field ${set ? 'is-set' : ''}"
      id=${group ? id : null}
      role=${group ? 'group' : null}
      aria-label=${group ? label : null}
    >
      <div class="field-head">
        <${group ? 'span' : 'label'} class="field-name" for=${group ? null : id}>${label}<//>
        ${option.required && !set && html`<span class="badge warn">required</span>`}
      </div>
      ${children ?? html`<${Control} slot=${slot} />`}
      <${FieldProblems} path=${path} />
      ${option.doc && html`<p class="hint" id="${id}:hint"><${Doc} text=${option.doc} /></p>`}
    </div>
  `;
}

/**
 * The fields of a stage, of the pipeline or of a record, and then whatever else is written there.
 *
 * @param {object} props
 * @param {object[]} props.options
 * @param {import('./form.js').Path} props.path
 * @param {import('./form.js').Path} [props.vacate] what goes when the last option is emptied
 * @param {string[]} [props.handled] names that have fields elsewhere
 * @param {boolean} [props.secret]
 */
export function Options({ options, path, vacate, handled = [], secret }) {
  const form = useForm();
  const value = form.get(path);
  const written = value instanceof Map ? [...value.keys()] : [];
  const unknown = written.filter((name) => !handled.includes(name) && !options.some((option) => option.name === name));
  const slotOf = (option) => {
    const own = [...path, option.name];
    const alone = written.length === 1 && written[0] === option.name;
    return {
      path: own,
      type: option.type,
      label: option.name,
      option,
      vacate: (alone && vacate) || own,
      secret: secret || option.secret,
    };
  };
  return html`
    ${unknown.map((name) => {
      const own = [...path, name];
      return html`
        <div class="field unknown" key="unknown ${name}" id=${idOf(own)}>
          <div class="field-head">
            <span class="field-name">${name}</span>
            <button
              type="button"
              class="link"
              aria-label="Remove ${name}"
              onClick=${() => form.apply((text) => removeValue(text, own), path)}
            >
              Remove
            </button>
          </div>
          <${FieldProblems} path=${own} within />
        </div>
      `;
    })}
    ${options.map((option) => html`<${Field} key=${option.name} slot=${slotOf(option)} />`)}
  `;
}
