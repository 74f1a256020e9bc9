/** The libraries, what they may do, and what they were denied. */
import { route } from '../api/client.js';
import { useResource } from '../api/resources.js';
import { html } from '../view.js';
import { count, plural, When } from '../widgets/format.js';
import { Icon } from '../widgets/Icon.js';
import { PageHead, Table } from '../widgets/page.js';
import { Empty, Loaded, Notice } from '../widgets/states.js';

const Library = ({ library: { id, origin, loaded, jars, stages, permissions } }) => html`
  <article class="card library" aria-label=${id}>
    <div class="card-head">
      <h2 class="with-icon">
        <${Icon} name="library" />${id} <span class="badge ${origin === 'user' ? 'live' : ''}">${origin}</span>
      </h2>
      <span class="muted">Loaded <${When} time=${loaded} /></span>
    </div>
    <div class="card-body">
      <h3 class="eyebrow">Stages</h3>
      <p class="chips">${stages.map((name) => html`<a href=${route`#/stages/${name}`}>${name}</a>`)}</p>
      <h3 class="eyebrow">Permissions</h3>
      ${
        permissions.length > 0
          ? html`<ul class="code-lines">
              ${permissions.map((permission) => html`<li>${permission}</li>`)}
            </ul>`
          : html`<p class="muted">None from the policy. A pipeline grants the paths and addresses in its options.</p>`
      }
      <details>
        <summary>${plural(jars.length, 'jar')}</summary>
        <ul class="code-lines">
          ${jars.map((jar) => html`<li>${jar}</li>`)}
        </ul>
      </details>
    </div>
  </article>
`;

const Denial = ({ denial }) => html`
  <tr>
    <td><${When} time=${denial.time} /></td>
    <th scope="row">${denial.library}</th>
    <td>
      ${denial.pipeline && html`<a href=${route`#/pipelines/${denial.pipeline}`}>${denial.pipeline}</a>`}
      <small>${denial.stage}</small>
    </td>
    <td class="prose"><code class="bare">${denial.permission}</code></td>
    <td class="number">${count(denial.count)}</td>
  </tr>
`;

export function LibrariesPage() {
  const resource = useResource('libraries', { every: 2000 });
  const page = ({ libraries, problems, policyProblem, denials }) => html`
    ${
      policyProblem &&
      html`<${Notice} tone="bad" title="The policy has a mistake, so the last good one is in force.">
        <span class="message">${policyProblem}</span>
      <//>`
    }
    ${problems.map(
      ({ library, message }) =>
        html`<${Notice} tone="warn" title="${library}:">
          <span class="message">${message}</span>
        <//>`,
    )}
    <section class="card denials" aria-labelledby="denials">
      <div class="card-head"><h2 id="denials">Recent denials</h2></div>
      ${
        denials.length > 0
          ? html`<${Table}
              label="Denials"
              columns=${['When', 'Library', 'Where', 'Missing permission', 'Times']}
              numbers=${['Times']}
            >
              ${denials.map((denial) => html`<${Denial} denial=${denial} />`)}
            <//>`
          : html`<${Empty} icon="shield" title="Nothing has been denied since the server started" />`
      }
    </section>
    <div class="libraries">
      ${libraries.map((library) => html`<${Library} key=${library.id} library=${library} />`)}
    </div>
  `;
  return html`
    <${PageHead}
      title="Libraries"
      detail=${html`<span>An archive dropped into <code>user-libs</code> is loaded without a restart.</span>`}
    />
    <${Loaded} resource=${resource}>${page}<//>
  `;
}
