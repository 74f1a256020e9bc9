/** One run, with its report. */
import { request, route, send } from '../api/client.js';
import { useAction } from '../api/resources.js';
import { RunView, useRun } from '../runs/RunView.js';
import { isRunning, Status, TRIGGERS } from '../runs/Status.js';
import { html } from '../view.js';
import { count, dateTime, duration } from '../widgets/format.js';
import { Icon, KindIcon } from '../widgets/Icon.js';
import { PageHead, Table } from '../widgets/page.js';
import { Failure, Loaded } from '../widgets/states.js';

const NUMBERS = ['Read', 'Written', 'Rejected'];

async function download(run) {
  const text = await send('GET', route`runs/${run.id}/report`);
  const href = URL.createObjectURL(new Blob([text], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: `${run.pipeline}-${run.id}.json` }).click();
  URL.revokeObjectURL(href);
}

const Report = ({ stages }) => html`
  <section class="card" aria-labelledby="report">
    <div class="card-head"><h2 id="report">Report</h2></div>
    <${Table} label="Counts by stage" columns=${['Stage', ...NUMBERS, 'Guarantee', 'Counters']} numbers=${NUMBERS}>
      ${stages.map(
        (stage) => html`
          <tr>
            <th scope="row">
              <span class="with-icon"><${KindIcon} kind=${stage.kind} />${stage.id}</span>
            </th>
            <td class="number">${count(stage.read)}</td>
            <td class="number">${count(stage.written)}</td>
            <td class="number ${stage.errors > 0 ? 'bad-text' : 'muted'}">${count(stage.errors)}</td>
            <td>${stage.guarantee}</td>
            <td>
              ${Object.entries(stage.counters).map(
                ([name, value]) => html`<span class="badge">${name} ${count(value)}</span> `,
              )}
            </td>
          </tr>
        `,
      )}
    <//>
  </section>
`;

const Facts = ({ run }) => html`
  <span>Started ${TRIGGERS[run.trigger]}, ${dateTime(run.started)}</span>
  <span>${isRunning(run) ? 'Running for' : 'Took'} ${duration(run.seconds)}</span>
  ${run.resumes && html`<span>Resumes <a href=${route`#/runs/${run.resumes}`}>run ${run.resumes}</a></span>`}
  ${run.runId && html`<span>Id <code>${run.runId}</code></span>`}
  ${Object.entries(run.parameters).map(([name, value]) => html`<span><code>${name}=${value}</code></span>`)}
`;

/** @param {{id: string}} props */
export function RunPage({ id }) {
  const resource = useRun(id);
  const action = useAction();
  const page = (detail) => {
    const { run } = detail;
    const stop = () => action.run(() => request('POST', route`runs/${id}/stop`).then(resource.reload));
    return html`
      <${PageHead}
        title="Run ${id}"
        trail=${[[run.pipeline, route`#/pipelines/${run.pipeline}`]]}
        status=${html`<span role="status"><${Status} run=${run} /></span>`}
        detail=${html`<${Facts} run=${run} />`}
      >
        <button class="button" onClick=${() => action.run(() => download(run))}>
          <${Icon} name="download" />Download the report
        </button>
        ${
          isRunning(run) &&
          html`<button class="button danger" aria-busy=${run.stopping} onClick=${stop}>
            <${Icon} name="stop" />Stop
          </button>`
        }
      <//>
      <${Failure} of=${action} />
      <${RunView} graph=${detail.graph} detail=${detail} />
      ${detail.stages.length > 0 && html`<${Report} stages=${detail.stages} />`}
    `;
  };
  return html`<${Loaded} resource=${resource}>${page}<//>`;
}
