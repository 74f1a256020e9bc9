import { request, route } from '../api/client.js';
import { useAction, useResource } from '../api/resources.js';
import { RunControls } from '../runs/RunControls.js';
import { RunList } from '../runs/RunList.js';
import { RunView, useRun } from '../runs/RunView.js';
import { isRunning, Status } from '../runs/Status.js';
import { go } from '../shell/router.js';
import { html, useState } from '../view.js';
import { Dialog } from '../widgets/Dialog.js';
import { duration, plural, When } from '../widgets/format.js';
import { Icon, IconButton } from '../widgets/Icon.js';
import { PageHead } from '../widgets/page.js';
import { Empty, Failure, Loaded, Loading, Notice } from '../widgets/states.js';

function DeleteDialog({ pipeline: { name, version }, onClose }) {
  const deleting = useAction();
  const confirm = () =>
    deleting.run(() => request('DELETE', route`pipelines/${name}?version=${version}`).then(() => go('#/pipelines')));
  return html`
    <${Dialog}
      title="Delete ${name}?"
      onClose=${onClose}
      onSubmit=${confirm}
      actions=${html`<button class="button danger" aria-busy=${deleting.busy}>Delete the file</button>`}
    >
      <p>Its file is deleted. Its history and its checkpoint stay.</p>
      <${Failure} of=${deleting} />
    <//>
  `;
}

function Facts({ summary: { schedule, modified }, run }) {
  return html`
    ${
      run &&
      html`<span><a href=${route`#/runs/${run.id}`}>Run ${run.id}</a> started <${When} time=${run.started} /></span>
        <span>${isRunning(run) ? 'Running for' : 'Took'} ${duration(run.seconds)}</span>`
    }
    ${schedule?.next && html`<span>Next run <${When} time=${schedule.next} /></span>`}
    ${
      (!run || new Date(modified) > new Date(run.started)) &&
      html`<span>Edited ${run && 'since, '}<${When} time=${modified} /></span>`
    }
  `;
}

/** @param {{name: string, view?: 'history'}} props */
export function PipelinePage({ name, view }) {
  const here = route`#/pipelines/${name}`;
  const pipeline = useResource(route`pipelines/${name}`, { every: 2000 });
  const lastRun = pipeline.data?.summary.lastRun;
  const detail = useRun(lastRun?.id).data;
  const run = detail?.run ?? lastRun;
  const [deleting, setDeleting] = useState(false);
  const page = ({ summary, graph }) => html`
    <${PageHead}
      title=${name}
      trail=${[['Pipelines', '#/pipelines']]}
      status=${html`<span role="status"><${Status} run=${run} /></span>`}
      detail=${html`<${Facts} summary=${summary} run=${run} />`}
    >
      <nav class="segments" aria-label="Views">
        <a href=${here} aria-current=${view ? null : 'page'}>Overview</a>
        <a href="${here}/history" aria-current=${view ? 'page' : null}>Runs</a>
      </nav>
      <a class="button" href="${here}/edit"><${Icon} name="edit" />Edit</a>
      ${
        !isRunning(run) &&
        html`<${IconButton} icon="trash" label="Delete the pipeline" onClick=${() => setDeleting(true)} />`
      }
      <${RunControls} pipeline=${{ ...summary, lastRun: run }} onChange=${pipeline.reload} />
    <//>
    ${
      summary.problems > 0 &&
      html`<${Notice} tone="warn">
        This pipeline has ${plural(summary.problems, 'problem')}. <a href="${here}/edit">Open the editor</a>
      <//>`
    }
    ${
      view
        ? html`<${RunList} pipeline=${name} />`
        : html`<${RunView}
            graph=${isRunning(detail?.run) && detail.graph.stages.length > 0 ? detail.graph : graph}
            detail=${detail}
          >
            ${
              run
                ? !detail && html`<${Loading} />`
                : html`<${Empty} icon="play" title="This pipeline has not run yet">
                    Start it to see its rows, or preview them in the editor.
                  <//>`
            }
          <//>`
    }
    ${deleting && html`<${DeleteDialog} pipeline=${summary} onClose=${() => setDeleting(false)} />`}
  `;
  return html`<${Loaded} resource=${pipeline}>${page}<//>`;
}
