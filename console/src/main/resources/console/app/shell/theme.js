/** Light or dark: as the system is, until the user chooses the other. */
import { store } from '../store.js';

const KEY = 'stagecoach.theme';
const darkSystem = matchMedia('(prefers-color-scheme: dark)');
const systemTheme = () => (darkSystem.matches ? 'dark' : 'light');

export const theme = store('light');

function apply() {
  document.documentElement.dataset.theme = localStorage.getItem(KEY) ?? systemTheme();
  theme.set(document.documentElement.dataset.theme);
}

export function chooseTheme(/** @type {'light' | 'dark'} */ chosen) {
  if (chosen === systemTheme()) {
    localStorage.removeItem(KEY);
  } else {
    localStorage.setItem(KEY, chosen);
  }
  apply();
}

apply();
darkSystem.addEventListener('change', apply);
