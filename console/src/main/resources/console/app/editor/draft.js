/** The text that is being edited. The graph and the forms are views of it. */
import { useMemo, useRef, useState } from '../view.js';
import { parse } from '../yaml/document.js';
import { Refusal } from '../yaml/edits.js';

const UNDO_STEPS = 200;

/**
 * @typedef {object} Draft
 * @property {string} text
 * @property {{text: string, version?: string}} saved what the edits started from; a new pipeline has no version
 * @property {boolean} dirty
 * @property {import('../yaml/document.js').Parsed} parsed
 * @property {import('../yaml/document.js').Value} value of the latest text that was sound
 * @property {string} [refusal] why the latest edit was not made
 * @property {(change: (text: string) => string, run?: string) => boolean} apply
 *   Edits of one `run` replace each other. So they undo as one, and a field that is emptied and typed again
 *   keeps its line.
 * @property {(() => void) | undefined} undo
 * @property {(saved: {text: string, version?: string}) => void} adopt
 * @property {() => void} dismiss
 */

/** @returns {Draft} */
export function useDraft(/** @type {{text: string, version?: string}} */ initial) {
  const fresh = (saved) => ({ saved, text: saved.text, earlier: [] });
  // Two edits may come between renders, as when leaving a field and clicking a button.
  const state = useRef(fresh(initial));
  const [, render] = useState();
  const update = (next) => render((state.current = next));
  const { saved, text, earlier, refusal } = state.current;

  const parsed = useMemo(() => parse(text), [text]);
  const sound = useRef(null);
  sound.current = parsed.error ? sound.current : parsed.value;

  const apply = (change, run) => {
    const now = state.current;
    const continued = run !== undefined && run === now.run;
    try {
      const changed = change(continued ? now.earlier.at(-1) : now.text);
      update({
        saved: now.saved,
        text: changed,
        run,
        earlier: continued ? now.earlier : [...now.earlier.slice(-UNDO_STEPS), now.text],
      });
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) {
        throw error;
      }
      update({ ...now, refusal: error.message });
      return false;
    }
  };
  return {
    text,
    saved,
    dirty: text !== saved.text,
    parsed,
    value: sound.current,
    refusal,
    apply,
    undo: earlier.length > 0 ? () => update({ saved, text: earlier.at(-1), earlier: earlier.slice(0, -1) }) : undefined,
    adopt: (next) => update(fresh({ text: next.text, version: next.version })),
    dismiss: () => update({ ...state.current, refusal: undefined }),
  };
}
