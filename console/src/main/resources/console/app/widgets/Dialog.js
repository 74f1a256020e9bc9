import { html, useId, useLayoutEffect, useRef } from '../view.js';

/**
 * A modal form, open for as long as it is rendered. The browser traps the focus, and gives it back on closing.
 *
 * @param {object} props
 * @param {string} props.title
 * @param {() => void} props.onClose
 * @param {() => void} [props.onSubmit]
 * @param {string} [props.cancel] the label of the button that closes it
 * @param {unknown} [props.actions] further buttons
 * @param {unknown} props.children
 */
export function Dialog({ title, onClose, onSubmit, cancel = 'Cancel', actions, children }) {
  const dialog = useRef();
  const id = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element.showModal();
    return () => element.close();
  }, []);
  const submit = (event) => {
    event.preventDefault();
    onSubmit?.();
  };
  return html`
    <dialog ref=${dialog} aria-labelledby=${id} onCancel=${onClose}>
      <form onSubmit=${submit}>
        <h2 id=${id}>${title}</h2>
        <div class="dialog-body">${children}</div>
        <div class="dialog-actions">
          <button type="button" class="button" onClick=${onClose}>${cancel}</button>
          ${actions}
        </div>
      </form>
    </dialog>
  `;
}
