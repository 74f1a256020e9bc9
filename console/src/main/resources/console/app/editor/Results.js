/** What the server says about the draft: its problems, and the rows that it would move. */
import { ErrorTable, OutputTables } from '../runs/rows.js';
import { Parameters } from '../runs/RunControls.js';
import { html } from '../view.js';
import { Icon } from '../widgets/Icon.js';
import { Empty, Failure, Loading, Notice } from '../widgets/states.js';
import { Tabs } from '../widgets/Tabs.js';

function Problems({ checks: { problems, settled, connected, checking }, onShow }) {
  if (checking.busy || (!settled && problems.length === 0)) {
    return html`<${Loading} />`;
  }
  const notes = connected?.notes ?? [];
  return html`
    <${Failure} of=${checking} />
    ${
      problems.length === 0 &&
      html`<${Empty} icon="check" title="No problems found">
        ${connected ? 'The sources and targets were reached.' : 'Check also connects to the sources and targets.'}
      <//>`
    }
    <ul class="problems">
      ${problems.map(
        (problem) => html`
          <li>
            <button onClick=${() => onShow(problem)}>
              <${Icon} name="alert" /><span class="message">${problem.message}</span>
              <span class="place">${problem.file} ${problem.line > 0 && `line ${problem.line}`}</span>
            </button>
          </li>
        `,
      )}
      ${notes.map((note) => html`<li class="note"><${Icon} name="info" /><span class="message">${note}</span></li>`)}
    </ul>
  `;
}

function Preview({ checks: { preview, previewing, runPreview }, stage }) {
  if (previewing.busy) {
    return html`<${Loading} />`;
  }
  if (!preview) {
    return html`
      <${Failure} of=${previewing} />
      <${Empty} icon="eye" title="See the first rows at each stage">
        <p>Sources are read, and nothing is written.</p>
        <button class="button" onClick=${runPreview}>Run a preview</button>
      <//>
    `;
  }
  const own = ({ stage: id }) => id === stage?.id;
  const errors = preview.errors.filter(own);
  return html`
    <${Failure} of=${previewing} />
    ${
      preview.stale &&
      html`<${Notice}>
        These rows are from before your last edit. <button class="link" onClick=${runPreview}>Preview again</button>
      <//>`
    }
    ${
      preview.status !== 'succeeded' &&
      html`<${Notice} tone="bad">
        <span class="message">${preview.message ?? 'The pipeline has problems.'}</span>
      <//>`
    }
    <${OutputTables} outputs=${preview.outputs.filter(own)}>
      <${Empty} icon="rows" title=${stage ? `No rows came out of ${stage.id}` : 'Choose a stage to see its rows'} />
    <//>
    ${
      errors.length > 0 &&
      html`<h3 class="eyebrow bad-text">Error rows</h3>
        <${ErrorTable} errors=${errors} />`
    }
  `;
}

/**
 * @param {object} props
 * @param {ReturnType<import('./checking.js').useChecks>} props.checks
 * @param {import('./stages.js').DraftStage} [props.stage]
 * @param {string} props.tab
 * @param {(tab: string) => void} props.onTab
 * @param {Record<string, string>} props.parameters
 * @param {(values: Record<string, string>) => void} props.onParameters
 * @param {(problem: import('./checking.js').Placed) => void} props.onShow
 */
export function Results({ checks, stage, tab, onTab, parameters, onParameters, onShow }) {
  const tabs = [
    { key: 'problems', label: 'Problems', badge: checks.problems.length || undefined, bad: true },
    { key: 'preview', label: 'Preview' },
    { key: 'parameters', label: 'Parameters', badge: checks.parameters.length || undefined },
  ];
  return html`
    <section class="card results" aria-label="Results">
      <${Tabs} label="Results" tabs=${tabs} current=${tab} onChange=${onTab}>
        ${tab === 'problems' && html`<${Problems} checks=${checks} onShow=${onShow} />`}
        ${tab === 'preview' && html`<${Preview} checks=${checks} stage=${stage} />`}
        ${
          tab === 'parameters' &&
          html`<div class="card-body">
            <p class="muted">Values for <code>${'${param:name}'}</code> in checks and previews. They are not saved.</p>
            <${Parameters} names=${checks.parameters} values=${parameters} onChange=${onParameters} />
          </div>`
        }
      <//>
    </section>
  `;
}
