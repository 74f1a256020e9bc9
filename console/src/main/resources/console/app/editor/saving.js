/** Saves a draft, and keeps edits from being lost: the user's own, and those made to the file meanwhile. */
import { request, route } from '../api/client.js';
import { useAction } from '../api/resources.js';
import { address, go, useLeaveGuard } from '../shell/router.js';
import { html, useEffect, useState } from '../view.js';
import { Code } from '../widgets/Code.js';
import { Dialog } from '../widgets/Dialog.js';
import { Failure, Notice } from '../widgets/states.js';

function Conflict({ theirs, onOverwrite, onDiscard, onClose }) {
  const actions = html`
    ${theirs.version && html`<button type="button" class="button" onClick=${onDiscard}>Discard mine</button>`}
    <button type="button" class="button danger" onClick=${onOverwrite}>
      ${theirs.version ? 'Overwrite the file' : 'Save it again'}
    </button>
  `;
  return html`
    <${Dialog}
      title="The file was ${theirs.version ? 'changed' : 'deleted'} meanwhile"
      cancel="Keep editing"
      actions=${actions}
      onClose=${onClose}
    >
      <p>Nothing was saved. ${theirs.version && 'This is how it reads now:'}</p>
      ${theirs.version && html`<${Code} grow value=${theirs.text} language="yaml" label="The file" />`}
    <//>
  `;
}

/**
 * @param {string} name
 * @param {import('./draft.js').Draft} draft
 * @param {import('../api/resources.js').Resource<{text: string, version: string}>} file as the server has it
 * @returns {{save: () => void, busy: boolean, messages: unknown}} `messages` must be rendered
 */
export function useSaving(name, draft, file) {
  const saving = useAction();
  const [theirs, setTheirs] = useState(null);
  const [leavingFor, setLeavingFor] = useState(null);
  const [overtaken, setOvertaken] = useState(false);
  const path = route`pipelines/${name}`;
  useLeaveGuard(draft.dirty, setLeavingFor);

  useEffect(() => {
    const differs = Boolean(file.data) && file.data.version !== draft.saved.version && !saving.busy;
    setOvertaken(differs && draft.dirty);
    if (differs && !draft.dirty) {
      draft.adopt(file.data);
    }
  }, [file.data]);

  const adopt = (pipeline) => {
    draft.adopt(pipeline);
    setTheirs(null);
    setOvertaken(false);
    if (address.get() === `#/${path}/new`) {
      go(`#/${path}/edit`, { replace: true });
    }
    file.reload();
  };
  const write = (version, onSaved) =>
    saving.run(async () => {
      setTheirs(null);
      try {
        adopt(await request('PUT', path, { body: { text: draft.text, version } }));
        onSaved?.();
      } catch (error) {
        if (error.code !== 'changed') {
          throw error;
        }
        setTheirs(
          await request('GET', path).catch((failure) => (failure.status === 404 ? {} : Promise.reject(failure))),
        );
      }
    });
  const saveAndLeave = () => {
    setLeavingFor(null);
    write(draft.saved.version, () => go(leavingFor));
  };

  const messages = html`
    <${Failure} of=${saving} />
    ${
      overtaken &&
      html`<${Notice} tone="warn" title="The file was changed meanwhile."> Saving will ask which to keep. <//>`
    }
    ${
      theirs &&
      html`<${Conflict}
        theirs=${theirs}
        onClose=${() => setTheirs(null)}
        onDiscard=${() => adopt(theirs)}
        onOverwrite=${() => write(theirs.version)}
      />`
    }
    ${
      leavingFor &&
      html`<${Dialog}
        title="Leave without saving?"
        cancel="Keep editing"
        onClose=${() => setLeavingFor(null)}
        onSubmit=${saveAndLeave}
        actions=${html`<button type="button" class="button danger" onClick=${() => go(leavingFor)}>
            Discard the edits
          </button>
          <button class="button primary">Save and leave</button>`}
      >
        <p>Your edits to ${name} are not saved.</p>
      <//>`
    }
  `;
  return { save: () => write(draft.saved.version), busy: saving.busy, messages };
}
