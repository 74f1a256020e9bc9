import { html, useState } from '../view.js';

/**
 * A name that counts once it is whole: on Enter, or on leaving the field.
 *
 * @param {{name: string, onRename: (name: string) => void}} props the rest go to the input
 */
export function NameInput({ name, onRename, ...rest }) {
  const [typed, setTyped] = useState(null);
  const commit = () => {
    if (typed && typed !== name) {
      onRename(typed);
    }
    setTyped(null);
  };
  return html`<input
    autocomplete="off"
    spellcheck=${false}
    value=${typed ?? name}
    ...${rest}
    onInput=${(event) => setTyped(event.target.value)}
    onBlur=${commit}
    onKeyDown=${(event) => event.key === 'Enter' && commit()}
  />`;
}
