import { route } from '../api/client.js';
import { useResource } from '../api/resources.js';
import { html, useEffect, useState } from '../view.js';
import { count } from '../widgets/format.js';
import { Icon, KindIcon } from '../widgets/Icon.js';
import { Empty, Loaded } from '../widgets/states.js';
import { Tabs } from '../widgets/Tabs.js';
import { ErrorTable, OutputTables } from './rows.js';
import { isRunning } from './Status.js';

/**
 * The rows that pass one stage of a run, and those that it rejected.
 *
 * @param {{run: object, stage: {id: string, kind?: string}, counts?: object}} props
 */
export function StageRows({ run, stage, counts }) {
  const [tab, setTab] = useState('rows');
  const [paused, setPaused] = useState(false);
  useEffect(() => setPaused(false), [tab, stage.id]);
  const live = isRunning(run);
  const path =
    tab === 'rows' ? route`runs/${run.id}/stages/${stage.id}/rows` : route`runs/${run.id}/errors?stage=${stage.id}`;
  const resource = useResource(counts ? path : null, {
    every: live ? 1500 : 0,
    stamp: run.status,
    paused: paused && live,
  });
  const tabs = [
    { key: 'rows', label: 'Rows' },
    { key: 'errors', label: 'Error rows', badge: counts?.errors > 0 && count(counts.errors), bad: true },
  ];
  const title = html`<h2 class="with-icon"><${KindIcon} kind=${stage.kind} />${stage.id}</h2>`;
  const pause =
    live &&
    html`<button class="button small" onClick=${() => setPaused(!paused)}>
      <${Icon} name=${paused ? 'play' : 'pause'} />${paused ? 'Follow' : 'Freeze'}
    </button>`;
  const show = (data) =>
    tab === 'errors'
      ? html`<${ErrorTable} errors=${data.toReversed()} />`
      : html`<${OutputTables} outputs=${data}>
          <${Empty} icon="rows" title=${live ? 'No rows have passed yet' : 'No rows are held'}>
            ${!live && 'The server keeps a sample of the latest run only, in memory.'}
          <//>
        <//>`;
  return html`
    <section class="card stage-rows" aria-label="Rows of ${stage.id}">
      <${Tabs} label="Rows" tabs=${tabs} current=${tab} onChange=${setTab} before=${title} after=${pause}>
        ${
          counts
            ? html`<${Loaded} resource=${resource}>${show}<//>`
            : html`<${Empty} icon="rows" title=${live ? 'The run is starting' : 'This stage did not run'} />`
        }
      <//>
      ${
        counts &&
        html`<p class="card-foot">
          <span>${count(counts.read)} in</span>
          <span>${count(counts.written)} ${counts.kind === 'target' ? 'committed' : 'out'}</span>
          ${counts.guarantee && html`<span>${counts.guarantee}</span>`}
          <span class="last">${tab === 'rows' ? 'A sample of recent rows' : 'The latest 100, newest first'}</span>
        </p>`
      }
    </section>
  `;
}
