/** Starts and stops a pipeline. */
import { request, route } from '../api/client.js';
import { useAction } from '../api/resources.js';
import { html, useState } from '../view.js';
import { Dialog } from '../widgets/Dialog.js';
import { Icon, IconButton } from '../widgets/Icon.js';
import { Failure } from '../widgets/states.js';
import { isRunning } from './Status.js';

const RESTARTS = {
  'when-safe': 'Resume if that is safe, else ask',
  resume: 'Resume, although the pipeline has changed',
  afresh: 'Discard the checkpoint and start afresh',
  'commit-landed': 'The commit in doubt landed',
  'commit-lost': 'The commit in doubt was lost',
};

/**
 * @param {{names: string[], values: Record<string, string>, onChange: (values: Record<string, string>) => void}} props
 */
export const Parameters = ({ names, values, onChange }) =>
  names.map(
    (name) => html`
      <label class="field" key=${name}>
        <span class="field-name">${name}</span>
        <input
          type=${/password|secret|token|key$/i.test(name) ? 'password' : 'text'}
          autocomplete="off"
          value=${Object.hasOwn(values, name) ? values[name] : ''}
          onInput=${(event) => onChange({ ...values, [name]: event.target.value })}
        />
      </label>
    `,
  );

function StartDialog({ pipeline, start, onClose }) {
  const [body, setBody] = useState({ parameters: {}, follow: false, restart: 'when-safe' });
  const change = (part) => setBody({ ...body, ...part });
  const starting = useAction();
  return html`
    <${Dialog}
      title="Start ${pipeline.name}"
      onClose=${onClose}
      onSubmit=${() => starting.run(() => start(body).then(onClose))}
      actions=${html`<button class="button primary" aria-busy=${starting.busy}>Start</button>`}
    >
      <${Parameters}
        names=${pipeline.parameters}
        values=${body.parameters}
        onChange=${(parameters) => change({ parameters })}
      />
      <label class="field">
        <span class="field-name">After an unfinished run</span>
        <select value=${body.restart} onChange=${(event) => change({ restart: event.target.value })}>
          ${Object.entries(RESTARTS).map(([value, label]) => html`<option value=${value}>${label}</option>`)}
        </select>
      </label>
      <label class="field">
        <span class="field-name">Run id</span>
        <input
          placeholder="Optional. Repeating a finished one does nothing"
          value=${body.runId ?? ''}
          onInput=${(event) => change({ runId: event.target.value || undefined })}
        />
      </label>
      <label class="toggle">
        <input
          type="checkbox"
          role="switch"
          checked=${body.follow}
          onChange=${(event) => change({ follow: event.target.checked })}
        />
        Keep following incremental sources until stopped
      </label>
      <${Failure} of=${starting} />
    <//>
  `;
}

/**
 * @param {object} props
 * @param {{name: string, parameters: string[], lastRun?: object}} props.pipeline
 * @param {() => void} props.onChange called once the server has taken the order
 * @param {boolean} [props.compact] for a row of a list
 */
export function RunControls({ pipeline, onChange, compact = false }) {
  const [asking, setAsking] = useState(false);
  const action = useAction();
  const order = (verb, body) => request('POST', route`pipelines/${pipeline.name}/${verb}`, { body }).then(onChange);
  const running = isRunning(pipeline.lastRun);
  const press = () =>
    !running && pipeline.parameters.length > 0 ? setAsking(true) : action.run(() => order(running ? 'stop' : 'start'));
  const verb = running ? 'Stop' : 'Start';
  return html`
    ${
      !compact &&
      !running &&
      html`<${IconButton} icon="options" label="Start with options" onClick=${() => setAsking(true)} />`
    }
    <button
      class="button ${compact ? 'small' : running ? 'danger' : 'primary'}"
      aria-label=${compact ? `${verb} ${pipeline.name}` : null}
      aria-busy=${action.busy || Boolean(pipeline.lastRun?.stopping)}
      onClick=${press}
    >
      <${Icon} name=${running ? 'stop' : 'play'} />${verb}
    </button>
    ${
      asking &&
      html`<${StartDialog}
        pipeline=${pipeline}
        start=${(body) => order('start', body)}
        onClose=${() => setAsking(false)}
      />`
    }
    ${
      action.error &&
      html`<${Dialog} title="That did not work" cancel="Close" onClose=${action.dismiss}>
        <p>${action.error.message}</p>
      <//>`
    }
  `;
}
