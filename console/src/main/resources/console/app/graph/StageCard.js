import { classes, html } from '../view.js';
import { count, plural, rate } from '../widgets/format.js';
import { Icon, KindIcon } from '../widgets/Icon.js';

/** A target counts what it has been given, since it may commit only at the end. */
const rowsOf = (counts) => (counts.kind === 'target' ? counts.read - counts.errors : counts.written);

/**
 * One stage of a graph.
 *
 * @param {object} props the rest go to the button
 * @param {import('./layout.js').Stage} props.stage
 * @param {object} [props.counts] the API's `StageCounts`
 * @param {boolean} props.live
 * @param {string[]} [props.problems]
 * @param {string} props.inputs in words
 */
export function StageCard({ stage, counts, live, problems = [], inputs, children, ...rest }) {
  const rows = counts && plural(Math.max(0, rowsOf(counts)), 'row');
  const label = [
    stage.id,
    stage.type,
    rows,
    counts?.errors > 0 && plural(counts.errors, 'error row'),
    problems.length > 0 && plural(problems.length, 'problem'),
    inputs && `reads ${inputs}`,
  ];
  return html`
    <button
      type="button"
      class=${classes('stage', problems.length > 0 && 'faulty')}
      aria-label=${label.filter(Boolean).join(', ')}
      title=${[stage.id, ...problems].join('\n')}
      ...${rest}
    >
      <span class="stage-head">
        <${KindIcon} kind=${stage.kind} />
        <span class="stage-names"><strong>${stage.id || 'no id'}</strong><span>${stage.type || 'no type'}</span></span>
      </span>
      ${
        counts &&
        html`<span class="stage-counts">
          <span>${rows}</span>${live && html`<span class="stage-rate">${rate(counts.rate)}/s</span>`}
        </span>`
      }
      ${live && counts?.expected > 0 && html`<progress max=${counts.expected} value=${counts.read} />`}
      ${counts?.errors > 0 && html`<span class="stage-flag">${count(counts.errors)} rejected</span>`}
      ${problems.length > 0 && html`<span class="stage-flag"><${Icon} name="alert" />${problems.length}</span>`}
      ${children}
    </button>
  `;
}
