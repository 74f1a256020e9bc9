import { route } from '../api/client.js';
import { useResource } from '../api/resources.js';
import { RunControls } from '../runs/RunControls.js';
import { isRunning, Status } from '../runs/Status.js';
import { go } from '../shell/router.js';
import { html, useState } from '../view.js';
import { Dialog } from '../widgets/Dialog.js';
import { count, duration, plural, rate, When } from '../widgets/format.js';
import { Icon } from '../widgets/Icon.js';
import { matches, PageHead, Search, Table } from '../widgets/page.js';
import { Empty, Loaded, Notice } from '../widgets/states.js';

const NUMBERS = ['Rows/s', 'Read', 'Rejected'];
const COLUMNS = ['Pipeline', 'Status', 'Last run', 'Next run', ...NUMBERS, 'Action'];

function NameDialog({ taken, onClose }) {
  const [name, setName] = useState('');
  const exists = taken.includes(name);
  return html`
    <${Dialog}
      title="New pipeline"
      onClose=${onClose}
      onSubmit=${() => !exists && go(route`#/pipelines/${name}/new`)}
      actions=${html`<button class="button primary">Open the editor</button>`}
    >
      <label class="field">
        <span class="field-name">Name</span>
        <input
          required
          maxlength="100"
          pattern=${String.raw`[\p{L}\d_][\p{L}\d_.\-]*`}
          autocomplete="off"
          value=${name}
          onInput=${(event) => setName(event.target.value)}
        />
        <span class="hint">Letters, digits, dots, dashes and underscores. It names the file.</span>
      </label>
      ${exists && html`<${Notice} tone="bad">There is already a pipeline of that name.<//>`}
    <//>
  `;
}

function PipelineRow({ pipeline, onChange }) {
  const { name, stages, problems, schedule, lastRun: run } = pipeline;
  return html`
    <tr>
      <th scope="row">
        <a href=${route`#/pipelines/${name}`}>${name}</a>${' '}
        ${
          problems > 0 &&
          html`<a class="badge bad" href=${route`#/pipelines/${name}/edit`}>${plural(problems, 'problem')}</a>`
        }
        <small>${[...new Set(stages)].join(' · ') || 'no stages'}</small>
      </th>
      <td><${Status} run=${run} /></td>
      <td>${run && html`<${When} time=${run.started} /><small>${duration(run.seconds)}</small>`}</td>
      <td>
        ${
          schedule?.next && html`<${When} time=${schedule.next} />`
        }${schedule && html`<small>${schedule.cron} ${schedule.timeZone}</small>`}
      </td>
      <td class="number live-text">${isRunning(run) && rate(run.rate ?? 0)}</td>
      <td class="number">${run && count(run.read)}</td>
      <td class="number ${run?.errors > 0 ? 'bad-text' : 'muted'}">${run && count(run.errors)}</td>
      <td class="action"><${RunControls} compact pipeline=${pipeline} onChange=${onChange} /></td>
    </tr>
  `;
}

/** @param {{folder?: string}} props where the server keeps the files */
export function PipelinesPage({ folder }) {
  const pipelines = useResource('pipelines', { every: 2000 });
  const [search, setSearch] = useState('');
  const [naming, setNaming] = useState(false);
  const list = (all) => {
    const shown = all.filter(({ name, stages, lastRun }) => matches(search, name, ...stages, lastRun?.status ?? ''));
    if (all.length === 0) {
      return html`<${Empty} icon="processor" title="No pipelines yet">
        <p>Make one here, or put a YAML file in the folder above. It shows up at once.</p>
        <button class="button" onClick=${() => setNaming(true)}>Make the first</button>
      <//>`;
    }
    return shown.length === 0
      ? html`<${Empty} icon="search" title="No pipeline matches" />`
      : html`<${Table} label="Pipelines" columns=${COLUMNS} numbers=${[...NUMBERS, 'Action']}>
          ${shown.map(
            (pipeline) =>
              html`<${PipelineRow} key=${pipeline.name} pipeline=${pipeline} onChange=${pipelines.reload} />`,
          )}
        <//>`;
  };
  return html`
    <${PageHead} title="Pipelines" detail=${html`<span>The YAML files in <code>${folder ?? '…'}</code></span>`}>
      <${Search} label="Find a pipeline" value=${search} onChange=${setSearch} />
      <button class="button primary" onClick=${() => setNaming(true)}><${Icon} name="plus" />New pipeline</button>
    <//>
    <div class="card"><${Loaded} resource=${pipelines}>${list}<//></div>
    ${
      naming &&
      html`<${NameDialog} taken=${pipelines.data?.map(({ name }) => name) ?? []} onClose=${() => setNaming(false)} />`
    }
  `;
}
