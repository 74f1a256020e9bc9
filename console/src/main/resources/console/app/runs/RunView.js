import { route } from '../api/client.js';
import { useResource } from '../api/resources.js';
import { Graph } from '../graph/Graph.js';
import { html, useState } from '../view.js';
import { Empty, Notice } from '../widgets/states.js';
import { StageRows } from './StageRows.js';
import { isRunning, STATUSES } from './Status.js';
import { Throughput } from './Throughput.js';

/** A run with its graph and counts, followed until it ends. */
export const useRun = (/** @type {number | string | undefined} */ id) =>
  useResource(id === undefined ? null : route`runs/${id}`, { every: ({ run }) => (isRunning(run) ? 1000 : 0) });

/**
 * A graph, and under it the rows and the throughput of a run, if there is one.
 *
 * @param {object} props
 * @param {import('../graph/layout.js').Graph} props.graph
 * @param {{run: object, stages: object[]}} [props.detail]
 * @param {unknown} [props.children] what stands in for a run
 */
export function RunView({ graph, detail, children }) {
  const [chosen, setChosen] = useState();
  const run = detail?.run;
  const counts = detail?.stages.length > 0 ? new Map(detail.stages.map((stage) => [stage.id, stage])) : undefined;
  const stage = graph.stages.find(({ id }) => id === chosen) ?? graph.stages[0];
  const tone = STATUSES[run?.status];
  return html`
    ${
      run?.message &&
      html`<${Notice} tone=${tone === 'bad' || tone === 'warn' ? tone : 'info'}>
        ${run.code && html`<span class="badge">${run.code}</span> `}<span class="message">${run.message}</span>
      <//>`
    }
    <div class="run-view">
      <section class="card run-graph" aria-label="Stages">
        ${
          stage
            ? html`<${Graph}
                graph=${graph}
                counts=${counts}
                live=${Boolean(counts) && isRunning(run)}
                selected=${stage.id}
                onSelect=${setChosen}
              />`
            : html`<${Empty} icon="alert" title="There are no stages to show" />`
        }
      </section>
      ${
        run && stage
          ? html`<${StageRows} run=${run} stage=${stage} counts=${counts?.get(stage.id)} /><${Throughput} run=${run} />`
          : children && html`<div class="card whole-row">${children}</div>`
      }
    </div>
  `;
}
