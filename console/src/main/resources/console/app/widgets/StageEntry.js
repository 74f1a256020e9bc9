import { html } from '../view.js';
import { Doc } from './format.js';
import { KindIcon } from './Icon.js';

/** @param {{stage: {name: string, kind: string, summary: string}}} props a stage, as the catalogue lists it */
export const StageEntry = ({ stage }) => html`
  <${KindIcon} kind=${stage.kind} />
  <div>
    <strong>${stage.name}</strong> <small><${Doc} text=${stage.summary} /></small>
  </div>
`;
