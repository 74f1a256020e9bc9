import { route } from '../api/client.js';
import { useResource } from '../api/resources.js';
import { html, useState } from '../view.js';
import { count, duration, When } from '../widgets/format.js';
import { Table } from '../widgets/page.js';
import { Empty, Loaded } from '../widgets/states.js';
import { Status, STATUSES, TRIGGERS } from './Status.js';

const NUMBERS = ['Took', 'Read', 'Committed', 'Rejected'];

const RunRow = ({ run, named }) => html`
  <tr>
    <th scope="row"><a href=${route`#/runs/${run.id}`}>Run ${run.id}</a></th>
    ${named && html`<td><a class="quiet" href=${route`#/pipelines/${run.pipeline}`}>${run.pipeline}</a></td>`}
    <td class="outcome">
      <div><${Status} run=${run} /><span class="muted" title=${run.message}>${run.message}</span></div>
    </td>
    <td>
      <${When} time=${run.started} /> <span class="muted">${run.trigger !== 'api' && TRIGGERS[run.trigger]}</span>
    </td>
    <td class="number">${duration(run.seconds)}</td>
    <td class="number">${count(run.read)}</td>
    <td class="number">${count(run.written)}</td>
    <td class="number ${run.errors > 0 ? 'bad-text' : 'muted'}">${count(run.errors)}</td>
  </tr>
`;

/** @param {{pipeline?: string}} props the runs of one pipeline, or of all */
export function RunList({ pipeline }) {
  const [status, setStatus] = useState('');
  const [pages, setPages] = useState([]);
  const query = Object.entries({ pipeline, status, before: pages.at(-1), limit: 25 }).filter(([, value]) => value);
  const resource = useResource(`runs?${new URLSearchParams(query)}`, { every: 2000 });
  const next = resource.data?.next;
  const filter = (event) => {
    setStatus(event.target.value);
    setPages([]);
  };
  const columns = ['Run', ...(pipeline ? [] : ['Pipeline']), 'Status', 'Started', ...NUMBERS];
  return html`
    <section class="card" aria-label="History">
      <div class="card-head">
        <select aria-label="Status" value=${status} onChange=${filter}>
          <option value="">Any status</option>
          ${Object.keys(STATUSES).map((word) => html`<option>${word}</option>`)}
        </select>
        <div class="actions">
          <button
            class="button small"
            aria-disabled=${pages.length === 0}
            onClick=${() => setPages(pages.slice(0, -1))}
          >
            Newer
          </button>
          <button class="button small" aria-disabled=${!next} onClick=${() => next && setPages([...pages, next])}>
            Older
          </button>
        </div>
      </div>
      <${Loaded} resource=${resource}>
        ${({ runs }) =>
          runs.length > 0
            ? html`<${Table} label="Runs" columns=${columns} numbers=${NUMBERS}>
                ${runs.map((run) => html`<${RunRow} key=${run.id} run=${run} named=${!pipeline} />`)}
              <//>`
            : html`<${Empty} icon="clock" title=${status ? `No run is ${status}` : 'Nothing has run yet'} />`}
      <//>
    </section>
  `;
}
