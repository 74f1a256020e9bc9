/** The form of the chosen stage, or of the pipeline itself. */
import { Field, Options } from '../forms/fields.js';
import { describe, FieldProblems, FormContext, idOf, useForm } from '../forms/form.js';
import { NameInput } from '../forms/NameInput.js';
import { html } from '../view.js';
import { LANGUAGES } from '../widgets/Code.js';
import { dateTime, Doc } from '../widgets/format.js';
import { Icon, IconButton, KindIcon } from '../widgets/Icon.js';
import { Notice } from '../widgets/states.js';
import { valueAt } from '../yaml/document.js';
import { removeValue, setValue } from '../yaml/edits.js';
import { join, renameStage, rewire, split } from './stages.js';

const TEXT = { kind: 'text' };
const LIMITS = [
  { name: 'memory', type: TEXT, doc: 'the most that the child process may use' },
  { name: 'timeout', type: { kind: 'duration' }, doc: 'how long a call may go without a word from it' },
];
const CONNECTION = {
  name: 'connection',
  type: TEXT,
  doc: 'a named connection, which supplies the options that are not set here',
};
const CONNECTIONS = {
  name: 'connections',
  type: { kind: 'any' },
  doc: 'a map of named sets of options, or the path of a file with one',
};

const slotOf = (path, type, doc) => ({ path, type, label: path.at(-1), option: { type, doc } });

/** The list of outputs that a stage reads. */
function Wires({ stage, stages, wire }) {
  const form = useForm();
  const path = ['stages', stage.index, wire];
  const references = stage[wire];
  const others = stages.filter((other) => other !== stage);
  const write = (next, focus) => form.apply((text) => rewire(text, stage, wire, next), focus);
  const spare = others.findLast((other) => other.kind !== 'target' && !references.includes(other.id)) ?? others[0];
  return html`
    <${Field} slot=${slotOf(path, { kind: 'list' }, wire === 'with' ? 'the second input' : '')}>
      ${references.map(split).map(([id, output], index) => {
        const from = stages.find((other) => other.id === id);
        const list = `${idOf([...path, index])}:outputs`;
        const typeOutput = ({ target }) =>
          form.apply(
            (text) => rewire(text, stage, wire, references.with(index, join(id, target.value))),
            undefined,
            list,
          );
        return html`
          <div class="item wire-item" key=${index}>
            <select
              id=${idOf([...path, index])}
              aria-label="Stage of ${wire} ${index + 1}"
              value=${id}
              onChange=${({ target }) => write(references.with(index, join(target.value, output)))}
            >
              ${[...new Set([...others.map((other) => other.id), id])].map(
                (name) => html`<option key=${name} value=${name}>${name}</option>`,
              )}
            </select>
            <input
              aria-label="Output of ${wire} ${index + 1}"
              placeholder="main"
              list=${list}
              autocomplete="off"
              value=${output}
              onInput=${typeOutput}
            />
            <datalist id=${list}>
              <option value="errors" />
              ${from?.kind === 'source' && html`<option value="events" />`}
            </datalist>
            <${IconButton}
              icon="close"
              label="Remove ${wire} ${index + 1}"
              onClick=${() => write(references.toSpliced(index, 1), path)}
            />
          </div>
          <${FieldProblems} path=${[...path, index]} />
        `;
      })}
      <button
        type="button"
        class="link"
        aria-label="Add to ${wire}"
        disabled=${!spare}
        onClick=${() => write([...references, spare.id], [...path, references.length])}
      >
        <${Icon} name="plus" />Add
      </button>
    <//>
  `;
}

function StageForm({ stage, stages }) {
  const form = useForm();
  const path = ['stages', stage.index];
  const { descriptor } = stage;
  const [id, type] = ['id', 'type'].map((name) => slotOf([...path, name], TEXT));
  const limited = form.get([...path, 'isolation']) instanceof Map;
  const isolation = {
    name: 'isolation',
    type: limited ? { kind: 'record', options: LIMITS } : { kind: 'enum', values: ['none', 'process'] },
    doc: "`process` runs the stage's library in a confined child process",
  };
  const own = descriptor?.options ?? [];
  const options = [...own, ...(own.some(({ name }) => name === CONNECTION.name) ? [] : [CONNECTION]), isolation];
  const wires = [stage.kind !== 'source' && 'input', descriptor?.sideInput && 'with'].filter(Boolean);
  return html`
    ${descriptor && html`<p class="muted"><${Doc} text=${descriptor.summary} /></p>`}
    <${FieldProblems} path=${path} />
    <${Field} slot=${id}>
      <${NameInput}
        ...${describe(form, id)}
        name=${stage.id}
        onRename=${(name) => form.apply((text) => renameStage(text, stages, stage, name))}
      />
    <//>
    ${
      !descriptor &&
      html`<${Field} slot=${type}>
        <${NameInput} ...${describe(form, type)} name=${stage.type} onRename=${(name) => form.set(type.path, name)} />
      <//>`
    }
    ${descriptor && html`<${FieldProblems} path=${type.path} />`}
    ${wires.map((wire) => html`<${Wires} key=${wire} stage=${stage} stages=${stages} wire=${wire} />`)}
    ${descriptor && html`<${Options} options=${options} path=${path} handled=${['id', 'type', ...wires]} />`}
  `;
}

function SettingsForm({ settings, schedule }) {
  const options = settings.some(({ name }) => name === CONNECTIONS.name) ? settings : [...settings, CONNECTIONS];
  return html`
    ${schedule?.next && html`<${Notice}>The schedule's next run is on ${dateTime(schedule.next)}.<//>`}
    <${Options} options=${options} path=${[]} handled=${['stages']} />
  `;
}

/**
 * @param {object} props
 * @param {import('./draft.js').Draft} props.draft
 * @param {import('./stages.js').DraftStage[]} props.stages
 * @param {import('./stages.js').DraftStage} [props.stage] without one, the pipeline's settings are shown
 * @param {object[]} props.settings their descriptions
 * @param {{problems: import('./checking.js').Placed[], schedule?: object}} props.checks
 * @param {(path: import('../yaml/document.js').Path) => void} props.onFocus
 * @param {() => void} props.onRemove
 */
export function Inspector({ draft, stages, stage, settings, checks, onFocus, onRemove }) {
  const { error } = draft.parsed;
  /** @type {import('../forms/form.js').Form} */
  const form = {
    get: (path) => valueAt(draft.value, path),
    set: (path, value) => draft.apply((text) => setValue(text, path, value), idOf(path)),
    clear: (path, vacate) => draft.apply((text) => removeValue(text, vacate), idOf(path)),
    apply: (change, focus, run) => draft.apply(change, run) && focus && onFocus(focus),
    problems: checks.problems,
    language: LANGUAGES.includes(stage?.type) ? stage.type : 'text',
  };
  return html`
    <section class="card inspector" aria-label=${stage ? `Options of ${stage.id}` : 'Pipeline settings'}>
      <div class="card-head">
        ${
          stage
            ? html`<h2 class="with-icon"><${KindIcon} kind=${stage.kind} />${stage.type || 'Stage'}</h2>
                <${IconButton} icon="trash" label="Remove the stage" onClick=${onRemove} />`
            : html`<h2 class="with-icon"><${Icon} name="options" />Pipeline settings</h2>`
        }
      </div>
      <div class="inspector-body" key="${stage?.key} of ${stages.length}">
        ${error && html`<${Notice} tone="warn">The form waits for the YAML. Line ${error.line}: ${error.message}<//>`}
        <div inert=${Boolean(error)}>
          <${FormContext.Provider} value=${form}>
            ${
              stage
                ? html`<${StageForm} stage=${stage} stages=${stages} />`
                : html`<${SettingsForm} settings=${settings} schedule=${checks.schedule} />`
            }
          <//>
        </div>
      </div>
    </section>
  `;
}
