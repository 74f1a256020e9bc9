/** The editor: one text, seen as a graph, as forms and as YAML. */
import { route } from '../api/client.js';
import { useResource } from '../api/resources.js';
import { focusField, startsWith } from '../forms/form.js';
import { Graph } from '../graph/Graph.js';
import { html, useLayoutEffect, useMemo, useRef, useState } from '../view.js';
import { Code } from '../widgets/Code.js';
import { Icon, IconButton } from '../widgets/Icon.js';
import { PageHead } from '../widgets/page.js';
import { Empty, Loaded, Notice } from '../widgets/states.js';
import { linesOf, offsetOf, pathAt } from '../yaml/document.js';
import { AddStage } from './AddStage.js';
import { useChecks } from './checking.js';
import { useDraft } from './draft.js';
import { Inspector } from './Inspector.js';
import { Results } from './Results.js';
import { useSaving } from './saving.js';
import { addStage, connect, graphOf, removeStage, stagesOf } from './stages.js';

const BLANK = { text: 'stages:\n' };

/** The index of the stage that a path lies in, or -1. */
const stageAt = ([first, index]) => (first === 'stages' && typeof index === 'number' ? index : -1);

/** @param {Record<string, (event: KeyboardEvent) => void>} actions by the letter that is pressed with Ctrl or ⌘ */
function useShortcuts(actions) {
  useLayoutEffect(() => {
    const press = (event) => {
      if ((event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey && !document.querySelector('dialog')) {
        actions[event.key]?.(event);
      }
    };
    addEventListener('keydown', press);
    return () => removeEventListener('keydown', press);
  });
}

function Editor({ name, file, catalogue, settings, generation }) {
  const editable = useDraft(file.data ?? BLANK);
  const saving = useSaving(name, editable, file);
  // The answer to a save replaces the text, and would undo what was typed meanwhile.
  const draft = saving.busy ? { ...editable, apply: () => false, undo: undefined } : editable;
  const [parameters, setParameters] = useState({});
  const checks = useChecks(name, draft, parameters, generation);
  const stages = useMemo(() => stagesOf(draft.value, catalogue), [draft.value, catalogue]);
  const [index, setIndex] = useState(0);
  const stage = stages[Math.min(index, stages.length - 1)];
  const [tab, setTab] = useState('problems');
  const [adding, setAdding] = useState(false);
  const [jump, setJump] = useState();
  const [focus, setFocus] = useState();
  const [saveAsked, setSaveAsked] = useState(0);
  useLayoutEffect(() => void (focus && focusField(focus)), [focus]);
  useLayoutEffect(() => void (saveAsked && saving.save()), [saveAsked]);

  useShortcuts({
    s(event) {
      event.preventDefault();
      // Leaving a field commits a name that is still being typed. The save follows the next render.
      const field = document.activeElement;
      field.blur();
      field.focus();
      setSaveAsked(saveAsked + 1);
    },
    z: (event) => !event.target.matches('input, textarea') && draft.undo?.(),
  });
  const add = (descriptor, input) => {
    setAdding(false);
    if (draft.apply((text) => addStage(text, stages, descriptor, input))) {
      setIndex(stages.length);
      setFocus(['stages', stages.length, descriptor.options.find(({ required }) => required)?.name ?? 'id']);
    }
  };
  const remove = (key) => draft.apply((text) => removeStage(text, stages, stages[key]));
  const show = (problem) => {
    setIndex(stageAt(problem.path));
    if (problem.path.length > (stageAt(problem.path) < 0 ? 0 : 2) && problem.path.at(-1) !== 'stages') {
      setFocus([...problem.path]);
    } else if (problem.line > 0 && !problem.file) {
      setJump({ ...problem });
    }
  };
  const followCursor = (place) =>
    draft.parsed.root && setIndex(stageAt(pathAt(draft.parsed.root, offsetOf(draft.text, place))));
  const open = (next, run) => () => {
    setTab(next);
    run();
  };
  const problemsOf = (key) =>
    checks.problems.filter(({ path }) => startsWith(path, ['stages', Number(key)])).map(({ message }) => message);
  const state = draft.dirty ? 'unsaved edits' : draft.saved.version ? 'saved' : 'new';
  const trail = [['Pipelines', '#/pipelines'], ...(draft.saved.version ? [[name, route`#/pipelines/${name}`]] : [])];

  return html`
    <${PageHead}
      title=${draft.saved.version ? 'Edit' : name}
      trail=${trail}
      status=${html`<span role="status" class="status ${draft.dirty ? 'warn' : 'plain'}">${state}</span>`}
    >
      <${IconButton} icon="undo" label="Undo" aria-disabled=${!draft.undo} onClick=${draft.undo} />
      <button class="button" aria-busy=${checks.checking.busy} onClick=${open('problems', checks.check)}>
        <${Icon} name="check" />Check
      </button>
      <button class="button" aria-busy=${checks.previewing.busy} onClick=${open('preview', checks.runPreview)}>
        <${Icon} name="eye" />Preview
      </button>
      <button class="button primary" aria-keyshortcuts="Control+S" aria-busy=${saving.busy} onClick=${saving.save}>
        Save
      </button>
    <//>
    ${saving.messages} ${draft.refusal && html`<${Notice} tone="warn" onDismiss=${draft.dismiss}>${draft.refusal}<//>`}
    <div class="editor showing-${tab}">
      <section class="card editor-graph" aria-label="Stages">
        <div class="graph-tools">
          <button class="button small" onClick=${() => setAdding(true)}><${Icon} name="plus" />Add a stage</button>
          <button class="button small" aria-pressed=${!stage} onClick=${() => setIndex(-1)}>
            <${Icon} name="options" />Settings
          </button>
        </div>
        ${
          stages.length > 0
            ? html`<${Graph}
                graph=${graphOf(stages)}
                selected=${stage?.key}
                onSelect=${(key) => setIndex(Number(key))}
                problemsOf=${problemsOf}
                onRemove=${remove}
                onConnect=${(from, to) => draft.apply((text) => connect(text, stages[from], stages[to]))}
              />`
            : html`<${Empty} icon="source" title="No stages yet">Add a source first, or type the YAML below.<//>`
        }
      </section>
      <${Inspector}
        draft=${draft}
        stages=${stages}
        stage=${stage}
        settings=${settings}
        checks=${checks}
        onFocus=${(path) => setFocus([...path])}
        onRemove=${() => remove(stage.key)}
      />
      <section class="card editor-text" aria-label="YAML">
        <div class="card-head">
          <h2>YAML</h2>
          <span class="muted">${name}.yaml</span>
        </div>
        <${Code}
          value=${draft.text}
          label="The pipeline's YAML"
          language="yaml"
          jump=${jump}
          onCursor=${followCursor}
          onChange=${saving.busy ? undefined : (text) => draft.apply(() => text, 'yaml')}
          problems=${checks.problems.filter(({ line, file: other }) => line > 0 && !other)}
          highlight=${stage && linesOf(draft.parsed, ['stages', stage.index])}
        />
      </section>
      <${Results}
        checks=${checks}
        stage=${stage}
        tab=${tab}
        onTab=${setTab}
        parameters=${parameters}
        onParameters=${setParameters}
        onShow=${show}
      />
    </div>
    ${
      adding &&
      html`<${AddStage}
        catalogue=${catalogue}
        stages=${stages}
        after=${stage}
        onAdd=${add}
        onClose=${() => setAdding(false)}
      />`
    }
  `;
}

/** @param {{name: string, fresh: boolean, generation?: number}} props `fresh` for a pipeline that has no file yet */
export function EditorPage({ name, fresh, generation }) {
  const file = useResource(fresh ? null : route`pipelines/${name}`, { every: 3000 });
  const catalogue = useResource('stages', { stamp: generation });
  const settings = useResource('settings');
  // Once it is open, the editor stays, even if its file goes.
  const opened = useRef(false);
  const awaited = [catalogue, settings, ...(fresh || opened.current ? [] : [file])].find(({ data }) => !data);
  opened.current = !awaited;
  return awaited
    ? html`<${Loaded} resource=${awaited} />`
    : html`<${Editor}
        name=${name}
        file=${file}
        catalogue=${catalogue.data}
        settings=${settings.data}
        generation=${generation}
      />`;
}
