/** Has the server check and preview a draft, and finds each problem's place in the forms. */
import { reachable, request } from '../api/client.js';
import { useAction } from '../api/resources.js';
import { session } from '../api/session.js';
import { useEffect, useState } from '../view.js';
import { nodeAt, offsetOf, parse, pathAt } from '../yaml/document.js';

const TYPING_PAUSE_MILLIS = 300;

/**
 * @typedef {import('../yaml/document.js').Problem & {path: import('../yaml/document.js').Path, file?: string}} Placed
 */

/** A problem with a whole map, such as an option that it lacks, stands where the map begins: at its first name. */
function pathOf({ text, root }, problem) {
  if (problem.file || problem.line === 0) {
    return [];
  }
  const offset = offsetOf(text, problem);
  const path = pathAt(root, offset);
  const owner = path.slice(0, -1);
  const first = typeof path.at(-1) === 'string' && nodeAt(root, owner).items[0].key.range[0] === offset;
  const whole = first && !problem.message.includes(`has no option "${path.at(-1)}"`) ? owner : path;
  const missing =
    /needs the option "([^"]+)"/.exec(problem.message)?.[1] ?? (problem.message.includes('has no input') && 'input');
  return missing ? [...whole, missing] : whole;
}

function placed(text, problems) {
  const parsed = parse(text);
  return problems.map((problem) => ({ ...problem, path: pathOf(parsed, problem) }));
}

/**
 * Checks the draft without connecting whenever the typing pauses, and with connecting on request.
 *
 * @param {string} name
 * @param {import('./draft.js').Draft} draft
 * @param {Record<string, string>} given values of parameters
 * @param {unknown} generation changes with the libraries
 */
export function useChecks(name, { text, saved: { version } }, given, generation) {
  const [quick, setQuick] = useState({ problems: [], parameters: [] });
  const [deep, setDeep] = useState(null);
  const [preview, setPreview] = useState(null);
  const [checking, previewing] = [useAction(), useAction()];
  const parameters = Object.fromEntries(Object.entries(given).filter(([key]) => quick.parameters.includes(key)));
  const body = { text, parameters, ...(version && { name }) };
  const subject = JSON.stringify([text, parameters]);
  const ask = async (path, options, signal) => {
    const answer = await request('POST', path, { body: { ...body, ...options }, signal });
    return { ...answer, subject, problems: placed(text, answer.problems) };
  };

  useEffect(() => {
    const abort = new AbortController();
    const failed = ({ message }) =>
      !abort.signal.aborted &&
      setQuick((last) => ({ ...last, subject, problems: [{ message, line: 0, column: 0, path: [] }] }));
    const timer = setTimeout(
      () => ask('check', { connect: false }, abort.signal).then(setQuick, failed),
      TYPING_PAUSE_MILLIS,
    );
    return () => {
      clearTimeout(timer);
      abort.abort();
    };
  }, [subject, version, generation, reachable.use(), session.use().token]);

  const connected = deep?.subject === subject ? deep : null;
  const previewed = preview?.subject === subject;
  return {
    /** @type {Placed[]} */
    problems: [connected, previewed && preview, quick].find((result) => result?.problems?.length > 0)?.problems ?? [],
    settled: quick.subject === subject,
    parameters: quick.parameters,
    schedule: quick.schedule,
    connected,
    preview: preview && { ...preview, stale: !previewed },
    checking,
    previewing,
    check: () => checking.run(async () => setDeep(await ask('check', { connect: true }))),
    runPreview: () => previewing.run(async () => setPreview(await ask('preview'))),
  };
}
