import { App } from './shell/App.js';
import { html, render } from './view.js';

render(html`<${App} />`, document.body);
