import { RunList } from '../runs/RunList.js';
import { html } from '../view.js';
import { PageHead } from '../widgets/page.js';

export const HistoryPage = () => html`
  <${PageHead} title="History" detail="The runs of every pipeline, newest first." />
  <${RunList} />
`;
