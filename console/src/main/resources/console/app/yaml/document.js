/** Reads a pipeline's YAML as the runtime does: every scalar is its own text, so `007` and `1.50` survive. */
import { isMap, isSeq, parseDocument } from '../../vendor/yaml/browser/index.js';

/**
 * @typedef {string | null | Value[] | Map<string, Value>} Value
 * @typedef {(string | number)[]} Path names and indexes, from the root down
 * @typedef {{line: number, column: number, message: string}} Problem lines and columns count from 1; 0 is no place
 * @typedef {{text: string, root: object | null, value: Value, error?: Problem}} Parsed
 */

export const SCHEMA = { schema: 'failsafe', customTags: ['null'], merge: true };

/** @returns {Parsed} */
export function parse(/** @type {string} */ text) {
  const document = parseDocument(text, { ...SCHEMA, keepSourceTokens: true, prettyErrors: false });
  const failed = (offset, message) => ({ text, root: null, value: null, error: { ...placeOf(text, offset), message } });
  const [error] = document.errors;
  if (error) {
    return failed(error.pos[0], error.message);
  }
  try {
    return { text, root: document.contents, value: document.toJS({ mapAsMap: true, maxAliasCount: 10_000 }) };
  } catch (failure) {
    return failed(0, failure.message);
  }
}

/** @returns {Value} what is at the path, or null */
export function valueAt(/** @type {Value} */ value, /** @type {Path} */ path) {
  return path.reduce(
    (parent, step) => (parent instanceof Map ? parent.get(step) : Array.isArray(parent) ? parent[step] : null) ?? null,
    value,
  );
}

function placeOf(text, offset) {
  const lines = text.slice(0, offset).split('\n');
  return { line: lines.length, column: [...lines.at(-1)].length + 1 };
}

/** The offset of a line and column. Columns count code points. */
export function offsetOf(/** @type {string} */ text, /** @type {{line: number, column: number}} */ { line, column }) {
  const lines = text.split('\n', line);
  const before = [...lines.pop()].slice(0, column - 1).join('');
  return lines.reduce((sum, { length }) => sum + length + 1, before.length);
}

/** @returns {Path} the path of the innermost value, or its name, that is written at the offset */
export function pathAt(/** @type {object | null} */ node, /** @type {number} */ offset) {
  if (!isMap(node) && !isSeq(node)) {
    return [];
  }
  const index = node.items.findLastIndex((item) => ((item.key ?? item).range?.[0] ?? Infinity) <= offset);
  const item = node.items[index];
  if (!item) {
    return [];
  }
  return isMap(node) ? [item.key.source, ...pathAt(item.value, offset)] : [index, ...pathAt(item, offset)];
}

/** The node that is written at a path. What an alias or `<<` brings in has none. */
export function nodeAt(/** @type {object | null} */ root, /** @type {Path} */ path) {
  return path.reduce((node, step) => (isMap(node) || isSeq(node) ? node.get(step, true) : undefined), root);
}

/** @returns {[number, number] | undefined} the first and the last line of what is written at a path */
export function linesOf(/** @type {Parsed} */ { text, root }, /** @type {Path} */ path) {
  const range = nodeAt(root, path)?.range;
  return range && [range[0], text.slice(0, range[1]).trimEnd().length].map((offset) => placeOf(text, offset).line);
}
