/** The frame around every page, and the choice of page. */
import { reachable } from '../api/client.js';
import { useResource } from '../api/resources.js';
import { session, signOut } from '../api/session.js';
import { EditorPage } from '../editor/EditorPage.js';
import { HistoryPage } from '../pages/HistoryPage.js';
import { LibrariesPage } from '../pages/LibrariesPage.js';
import { PipelinePage } from '../pages/PipelinePage.js';
import { PipelinesPage } from '../pages/PipelinesPage.js';
import { RunPage } from '../pages/RunPage.js';
import { StagesPage } from '../pages/StagesPage.js';
import { html, useErrorBoundary, useLayoutEffect, useRef } from '../view.js';
import { IconButton } from '../widgets/Icon.js';
import { Empty, Notice } from '../widgets/states.js';
import { address, partsOf } from './router.js';
import { SignIn } from './SignIn.js';
import { chooseTheme, theme } from './theme.js';

const SECTIONS = { pipelines: 'Pipelines', runs: 'History', stages: 'Stages', libraries: 'Libraries' };

/** A page keeps its state for as long as its key stays the same. */
function pageAt([section, name, view], server) {
  if (section === 'pipelines' && (view === 'edit' || view === 'new')) {
    return html`<${EditorPage}
      key="edit ${name}"
      name=${name}
      fresh=${view === 'new'}
      generation=${server?.generation}
    />`;
  }
  switch (section) {
    case 'pipelines':
      return name
        ? html`<${PipelinePage} key="pipeline ${name}" name=${name} view=${view} />`
        : html`<${PipelinesPage} key="pipelines" folder=${server?.folder} />`;
    case 'runs':
      return name ? html`<${RunPage} key="run ${name}" id=${name} />` : html`<${HistoryPage} key="runs" />`;
    case 'stages':
      return html`<${StagesPage} key="stages" type=${name} generation=${server?.generation} />`;
    case 'libraries':
      return html`<${LibrariesPage} key="libraries" />`;
    default:
      return html`<${Empty} key="none" icon="search" title="There is no such page">
        <a href="#/pipelines">See the pipelines</a>
      <//>`;
  }
}

function Contained({ children }) {
  const [failure] = useErrorBoundary((error) => console.error(error));
  return failure ? html`<${Empty} icon="alert" title="This page could not be shown">${String(failure)}<//>` : children;
}

function TopBar({ section, server }) {
  const other = theme.use() === 'dark' ? 'light' : 'dark';
  return html`
    <header class="top-bar">
      <a class="brand" href="#/pipelines" aria-label="Stagecoach">
        <img src="icon.svg" alt="" width="24" height="24" /><span>Stagecoach</span>
      </a>
      <nav aria-label="Sections">
        ${Object.entries(SECTIONS).map(
          ([name, label]) => html`<a href="#/${name}" aria-current=${name === section ? 'page' : null}>${label}</a>`,
        )}
      </nav>
      ${server && html`<span class="server">${server.running} running · ${server.version}</span>`}
      <${IconButton} icon=${other} label="Use the ${other} theme" onClick=${() => chooseTheme(other)} />
      <${IconButton} icon="exit" label="Sign out" onClick=${() => signOut()} />
    </header>
  `;
}

export function App() {
  const { token, refused } = session.use();
  const parts = partsOf(address.use());
  const answering = reachable.use();
  const server = useResource('server', { every: 3000 }).data;
  const page = pageAt(parts, server);
  const main = useRef();
  const shown = useRef(page.key);
  useLayoutEffect(() => {
    document.title = [parts[1], SECTIONS[parts[0]], 'Stagecoach'].filter(Boolean).join(' · ');
    if (shown.current !== page.key) {
      shown.current = page.key;
      main.current.focus({ preventScroll: true });
      scrollTo(0, 0);
    }
  });
  // The page is only hidden while signed out, so that a draft outlives a restart of the server.
  return html`
    ${!token && html`<${SignIn} refused=${refused} />`}
    <div class="frame" hidden=${!token}>
      <button class="button skip" onClick=${() => main.current.focus()}>Skip to the page</button>
      <${TopBar} section=${parts[0]} server=${server} />
      <main ref=${main} tabindex="-1" class=${answering ? '' : 'stale'}>
        ${
          !answering &&
          html`<${Notice} tone="warn" title="The server does not answer.">
            What you see may be out of date. The console keeps trying, and keeps your edits.
          <//>`
        }
        <${Contained} key=${page.key}>${page}<//>
      </main>
    </div>
  `;
}
