import { request } from '../api/client.js';
import { useAction } from '../api/resources.js';
import { signIn, tokenIn } from '../api/session.js';
import { html, useLayoutEffect, useRef } from '../view.js';
import { Notice } from '../widgets/states.js';

const REFUSED = 'The server did not accept that token.';

/** @param {{refused: boolean}} props whether a token was turned down before */
export function SignIn({ refused }) {
  const field = useRef();
  const attempt = useAction();
  useLayoutEffect(() => field.current.focus(), []);
  const submit = (event) => {
    event.preventDefault();
    attempt.run(async () => {
      const typed = field.current.value.trim();
      const token = tokenIn(typed) ?? typed;
      if (/[^ -~]/.test(token)) {
        throw new Error('A token has only ASCII letters, digits and punctuation.');
      }
      await request('GET', 'server', { token });
      signIn(token);
    });
  };
  const complaint =
    attempt.error && attempt.error.status !== 401 ? attempt.error.message : (attempt.error || refused) && REFUSED;
  return html`
    <main class="sign-in">
      <form class="card" onSubmit=${submit}>
        <img src="icon.svg" alt="" width="44" height="44" />
        <h1>Sign in to Stagecoach</h1>
        <p class="muted">
          Paste the token, or the whole link, that <code>stagecoach serve</code> printed when it started.
        </p>
        <label for="token">Token</label>
        <input id="token" ref=${field} type="password" autocomplete="current-password" required />
        ${complaint && html`<${Notice} tone="bad">${complaint}<//>`}
        <button class="button primary" aria-busy=${attempt.busy}>Sign in</button>
      </form>
    </main>
  `;
}
