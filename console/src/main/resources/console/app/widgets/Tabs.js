import { html, useId } from '../view.js';

/**
 * @param {object} props
 * @param {string} props.label
 * @param {{key: string, label: string, badge?: string, bad?: boolean}[]} props.tabs
 * @param {string} props.current
 * @param {(key: string) => void} props.onChange
 * @param {unknown} [props.before] what stands left of the tabs
 * @param {unknown} [props.after] what stands right of them
 * @param {unknown} props.children the current tab's content
 */
export function Tabs({ label, tabs, current, onChange, before, after, children }) {
  const id = useId();
  const index = tabs.findIndex((tab) => tab.key === current);
  const move = (event) => {
    const next = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 }[event.key];
    if (next !== undefined) {
      event.preventDefault();
      onChange(tabs.at(next % tabs.length).key);
      [...event.currentTarget.children].at(next % tabs.length).focus();
    }
  };
  return html`
    <div class="card-head tabbed">
      ${before}
      <div class="tabs" role="tablist" aria-label=${label} onKeyDown=${move}>
        ${tabs.map(
          (tab, at) => html`
            <button
              key=${tab.key}
              id="${id}-${at}"
              role="tab"
              aria-selected=${at === index}
              aria-controls=${id}
              tabindex=${at === index ? 0 : -1}
              onClick=${() => onChange(tab.key)}
            >
              ${tab.label} ${tab.badge && html`<span class="badge ${tab.bad ? 'bad' : ''}">${tab.badge}</span>`}
            </button>
          `,
        )}
      </div>
      ${after}
    </div>
    <div class="tab-panel" id=${id} role="tabpanel" aria-labelledby="${id}-${index}" tabindex="0">${children}</div>
  `;
}
