import { html, useId, useState } from '../view.js';
import { Dialog } from '../widgets/Dialog.js';
import { matches, Search } from '../widgets/page.js';
import { StageEntry } from '../widgets/StageEntry.js';
import { Empty } from '../widgets/states.js';

const KINDS = ['source', 'processor', 'target'];

/**
 * Picks a stage from the catalogue, and what it reads.
 *
 * @param {object} props
 * @param {object[]} props.catalogue
 * @param {import('./stages.js').DraftStage[]} props.stages
 * @param {import('./stages.js').DraftStage} [props.after] the stage to read by default
 * @param {(descriptor: object, input: string) => void} props.onAdd
 * @param {() => void} props.onClose
 */
export function AddStage({ catalogue, stages, after, onAdd, onClose }) {
  const id = useId();
  const outputs = stages.flatMap((stage) => [...(stage.kind === 'target' ? [] : [stage.id]), `${stage.id}.errors`]);
  const [input, setInput] = useState(
    [after, ...stages.toReversed()].find((stage) => stage && stage.kind !== 'target')?.id ?? '',
  );
  const [search, setSearch] = useState('');
  const [active, setActive] = useState(0);
  const rank = ({ name, kind }) => (name === search ? 0 : name.includes(search) ? 10 : 20) + KINDS.indexOf(kind);
  const shown = catalogue
    .filter((stage) => matches(search, stage.name, stage.summary, stage.kind))
    .sort((a, b) => rank(a) - rank(b));
  const chosen = shown[active];
  const find = (text) => {
    setSearch(text);
    setActive(0);
  };
  const move = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && chosen) {
      event.preventDefault();
      const next = (active + step + shown.length) % shown.length;
      setActive(next);
      document.getElementById(`${id}-${next}`).scrollIntoView({ block: 'nearest' });
    }
  };
  return html`
    <${Dialog}
      title="Add a stage"
      onClose=${onClose}
      onSubmit=${() => chosen && onAdd(chosen, input)}
      actions=${html`<button class="button primary" aria-disabled=${!chosen}>Add ${chosen?.name}</button>`}
    >
      <${Search}
        label="Find a stage"
        value=${search}
        onChange=${find}
        onKeyDown=${move}
        role="combobox"
        aria-expanded="true"
        aria-controls=${id}
        aria-activedescendant=${chosen ? `${id}-${active}` : null}
      />
      <div class="picker" id=${id} role="listbox" aria-label="Stages" tabindex="-1">
        ${shown.map(
          (stage, index) => html`
            <div
              class="stage-entry"
              key=${stage.name}
              id="${id}-${index}"
              role="option"
              aria-selected=${index === active}
              onClick=${() => setActive(index)}
              onDblClick=${() => onAdd(stage, input)}
            >
              <${StageEntry} stage=${stage} />
            </div>
          `,
        )}
        ${shown.length === 0 && html`<${Empty} icon="search" title="No stage matches" />`}
      </div>
      <label class="field">
        <span class="field-name">It reads</span>
        <select
          disabled=${chosen?.kind === 'source'}
          value=${chosen?.kind === 'source' ? '' : input}
          onChange=${(event) => setInput(event.target.value)}
        >
          <option value="">Nothing</option>
          ${outputs.map((name) => html`<option>${name}</option>`)}
        </select>
      </label>
    <//>
  `;
}
