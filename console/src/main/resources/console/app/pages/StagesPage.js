/** The catalogue of stages. */
import { route } from '../api/client.js';
import { useResource } from '../api/resources.js';
import { html, useState } from '../view.js';
import { Doc } from '../widgets/format.js';
import { KindIcon } from '../widgets/Icon.js';
import { matches, PageHead, Search, Table } from '../widgets/page.js';
import { StageEntry } from '../widgets/StageEntry.js';
import { Empty, Loaded } from '../widgets/states.js';

const KINDS = { source: 'Sources', processor: 'Processors', target: 'Targets' };

/** Options, each followed by those within it. */
const flatten = (options, prefix = '') =>
  options.flatMap((option) => {
    const name = prefix + option.name;
    return [{ ...option, name }, ...flatten(option.type.options ?? option.type.element?.options ?? [], `${name}.`)];
  });

const typeInWords = ({ type, min, max }) =>
  [type.description, min && `at least ${min}`, max && `at most ${max}`].filter(Boolean).join(', ');

const OptionRow = ({ option }) => html`
  <tr>
    <th scope="row">
      <code class="bare">${option.name}</code> ${option.required && html`<span class="badge warn">required</span>`}
    </th>
    <td class="prose">
      <${Doc} text=${option.doc} />
      <small>${typeInWords(option)}</small>
    </td>
    <td>${option.default !== undefined && html`<code>${option.default || '""'}</code>`}</td>
  </tr>
`;

const Description = ({ stage }) => html`
  <article class="card stage-doc" aria-labelledby="stage-name">
    <div class="card-head">
      <h2 id="stage-name" class="with-icon"><${KindIcon} kind=${stage.kind} />${stage.name}</h2>
      <span class="muted">A ${stage.kind} of the library <a href="#/libraries">${stage.library}</a></span>
    </div>
    <div class="card-body">
      ${stage.doc.split(/\n\s*\n/).map((paragraph) => html`<p><${Doc} text=${paragraph} /></p>`)}
      ${stage.sideInput && html`<p>It reads a second input, named in <code>with</code>.</p>`}
    </div>
    ${
      stage.options.length > 0 &&
      html`<${Table} label="Options" columns=${['Option', 'Meaning', 'Default']}>
        ${flatten(stage.options).map((option) => html`<${OptionRow} option=${option} />`)}
      <//>`
    }
  </article>
`;

const Group = ({ label, stages, current }) =>
  stages.length > 0 &&
  html`
    <section>
      <h2 class="eyebrow">${label}</h2>
      <ul class="stage-list">
        ${stages.map(
          (stage) => html`
            <li key=${stage.name}>
              <a
                class="stage-entry"
                href=${route`#/stages/${stage.name}`}
                aria-current=${stage === current ? 'page' : null}
              >
                <${StageEntry} stage=${stage} />
              </a>
            </li>
          `,
        )}
      </ul>
    </section>
  `;

/** @param {{type?: string, generation?: number}} props `generation` changes with the libraries */
export function StagesPage({ type, generation }) {
  const stages = useResource('stages', { stamp: generation });
  const [search, setSearch] = useState('');
  const catalogue = (all) => {
    const shown = all.filter((stage) => matches(search, stage.name, stage.summary, stage.library, stage.kind));
    const current = all.find((stage) => stage.name === type);
    return html`
      <div class="catalogue ${type ? 'reading' : ''}">
        <nav aria-label="Stages">
          ${Object.entries(KINDS).map(
            ([kind, label]) =>
              html`<${Group}
                label=${label}
                current=${current}
                stages=${shown.filter((stage) => stage.kind === kind)}
              />`,
          )}
          ${shown.length === 0 && html`<${Empty} icon="search" title="No stage matches" />`}
        </nav>
        ${
          type &&
          (current
            ? html`<${Description} stage=${current} />`
            : html`<${Empty} icon="search" title="No stage ${type} is installed" />`)
        }
      </div>
    `;
  };
  return html`
    <${PageHead}
      title=${type ?? 'Stages'}
      trail=${type ? [['Stages', '#/stages']] : []}
      detail="What the installed libraries offer."
    >
      <${Search} label="Find a stage" value=${search} onChange=${setSearch} />
    <//>
    <${Loaded} resource=${stages}>${catalogue}<//>
  `;
}
