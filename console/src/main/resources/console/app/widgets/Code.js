/** A code editor, on Ace. Tab passes over it; Enter goes in, and Escape comes out again. */
import { html, useLayoutEffect, useRef } from '../view.js';

// Ace takes its styles from vendor/ace/css and styles/code.css, so that it needs no inline ones.
ace.config.set('useStrictCSP', true);
ace.config.set('basePath', 'vendor/ace/src-min-noconflict');

export const LANGUAGES = ['yaml', 'javascript', 'java', 'groovy'];

const OPTIONS = {
  theme: { cssClass: 'code-theme' },
  useWorker: false,
  tabSize: 2,
  wrap: true,
  fontSize: 12.5,
  enableKeyboardAccessibility: true,
  behavioursEnabled: false,
  displayIndentGuides: false,
  highlightActiveLine: false,
  showFoldWidgets: false,
  showPrintMargin: false,
};

const unixLines = (text) => text.replace(/\r\n?/g, '\n');

/** Replaces only the lines that differ, so the cursor, the scrolling and the undo history hold. */
function bringInStep({ doc }, text) {
  const [old, lines] = [doc.getAllLines(), unixLines(text).split('\n')];
  const most = Math.min(old.length, lines.length) - 1;
  let [head, tail] = [0, 0];
  while (head < most && old[head] === lines[head]) {
    head++;
  }
  while (head + tail < most && old.at(-1 - tail) === lines.at(-1 - tail)) {
    tail++;
  }
  const last = old.length - 1 - tail;
  doc.replace(new ace.Range(head, 0, last, old[last].length), lines.slice(head, lines.length - tail).join('\n'));
}

/**
 * @param {object} props
 * @param {string} props.value
 * @param {string} props.label
 * @param {string} props.language one of {@link LANGUAGES}, or `text`
 * @param {(text: string) => void} [props.onChange] without it the text is read-only
 * @param {(place: {line: number, column: number}) => void} [props.onCursor] called when the user moves it
 * @param {import('../yaml/document.js').Problem[]} [props.problems]
 * @param {[number, number]} [props.highlight] the first and last of some lines, which are scrolled to
 * @param {{line: number, column: number}} [props.jump] each new one takes the cursor and the focus there
 * @param {boolean} [props.grow] whether it is as high as its text
 */
export function Code(props) {
  const { value, label, language, onChange, problems = [], highlight, jump, grow } = props;
  const [holder, editor, latest, updating] = [useRef(), useRef(), useRef(), useRef(false)];
  latest.current = props;

  useLayoutEffect(() => {
    const made = ace.edit(holder.current, {
      ...OPTIONS,
      ...(grow && { minLines: 4, maxLines: 24 }),
      value,
      mode: `ace/mode/${language}`,
      textInputAriaLabel: label,
    });
    made.renderer.setScrollMargin(8, 8);
    made.renderer.scroller.setAttribute('aria-label', `${label}. Press Enter to edit, and Escape to leave.`);
    holder.current.querySelectorAll('.ace_scrollbar').forEach((bar) => (bar.tabIndex = -1));
    made.commands.removeCommands([
      'showSettingsMenu',
      'openCommandPalette',
      'gotoline',
      'goToNextError',
      'goToPreviousError',
    ]);
    // Typing over a selection is two changes. Only the text after both counts.
    let queued = false;
    made.on('change', () => {
      if (!updating.current && !queued) {
        queued = true;
        queueMicrotask(() => {
          queued = false;
          latest.current.onChange?.(made.getValue());
        });
      }
    });
    made.selection.on('changeCursor', () => {
      const { row, column } = made.getCursorPosition();
      if (made.isFocused() && !updating.current) {
        latest.current.onCursor?.({ line: row + 1, column: column + 1 });
      }
    });
    made.resize(true);
    editor.current = made;
    return () => made.destroy();
  }, []);

  useLayoutEffect(() => {
    editor.current.setReadOnly(!onChange);
    editor.current.session.setMode(`ace/mode/${language}`);
  }, [!onChange, language]);

  useLayoutEffect(() => {
    if (unixLines(editor.current.getValue()) !== unixLines(value)) {
      updating.current = true;
      bringInStep(editor.current.session, value);
      updating.current = false;
    }
  }, [value]);

  useLayoutEffect(() => {
    const { session } = editor.current;
    session.setAnnotations(problems.map(({ line, message }) => ({ row: line - 1, text: message, type: 'error' })));
    const markers = problems.map(({ line, column }) => {
      const end = session.getLine(line - 1).trimEnd().length;
      return session.addMarker(
        new ace.Range(line - 1, Math.max(0, Math.min(column, end) - 1), line - 1, end),
        'code-problem',
        'text',
      );
    });
    return () => markers.forEach((marker) => session.removeMarker(marker));
  }, [JSON.stringify(problems)]);

  useLayoutEffect(() => {
    if (!highlight) {
      return undefined;
    }
    const { session, renderer } = editor.current;
    const [first, last] = highlight.map((line) => line - 1);
    const marker = session.addMarker(new ace.Range(first, 0, last, 1), 'code-highlight', 'fullLine');
    if (!editor.current.isFocused()) {
      [last, first].forEach((row) => renderer.scrollCursorIntoView({ row, column: 0 }));
    }
    return () => session.removeMarker(marker);
  }, [String(highlight)]);

  useLayoutEffect(() => {
    if (jump) {
      editor.current.gotoLine(jump.line, jump.column - 1);
      editor.current.focus();
    }
  }, [jump]);

  return html`<div class="code ${grow ? 'grows' : ''}"><div ref=${holder} /></div>`;
}
