/**
 * Edits of a pipeline's text. Each is made twice, on the text and on the values, and counts only if the two agree.
 * So an edit changes the value that it names and no other, or it is refused.
 */
import { isCollection, isMap } from '../../vendor/yaml/browser/index.js';
import { nodeAt, parse, valueAt } from './document.js';
import { insertItem, removeItem, renameItem, replaceItem } from './splices.js';
import { block } from './writing.js';

/**
 * @typedef {import('./document.js').Value} Value
 * @typedef {import('./document.js').Path} Path
 */

/** An edit that can't be made without touching something else. */
export class Refusal extends Error {}

/** A copy of the value with another at the path. `undefined` removes it. */
function changed(value, [step, ...rest], replacement) {
  if (step === undefined) {
    return replacement;
  }
  const child = changed(valueAt(value, [step]), rest, replacement);
  if (typeof step === 'number') {
    return (Array.isArray(value) ? value : []).toSpliced(step, 1, ...(child === undefined ? [] : [child]));
  }
  const map = new Map(value instanceof Map ? value : []);
  if (child === undefined) {
    map.delete(step);
  } else {
    map.set(step, child);
  }
  return map;
}

/** A name without a value counts as left out, as it does in the runtime. */
function same(a, b) {
  if (a instanceof Map && b instanceof Map) {
    return [...a.keys(), ...b.keys()].every((name) => same(a.get(name) ?? null, b.get(name) ?? null));
  }
  if (Array.isArray(a) && Array.isArray(b)) {
    return a.length === b.length && a.every((item, index) => same(item, b[index]));
  }
  return a === b;
}

/** Runs the ways of making an edit in turn, and takes the first whose result reads as expected. */
function edit(original, expect, ways) {
  const windows = original.includes('\r\n');
  const before = parse(original.replaceAll('\r\n', '\n'));
  if (before.error) {
    throw new Refusal('Correct the YAML first.');
  }
  const expected = expect(before.value);
  for (const way of ways) {
    const after = parse(way(before));
    if (!after.error && same(after.value, expected)) {
      return windows ? after.text.replaceAll('\n', '\r\n') : after.text;
    }
  }
  throw new Refusal('That would change other values too, as when they share an anchor. Make this change in the YAML.');
}

const indexIn = (node, step) => (isMap(node) ? node.items.findIndex((pair) => pair.key?.value === step) : step);
const holds = (node, step) => isCollection(node) && isMap(node) === (typeof step === 'string');

/** Writes into the deepest map or list on the path that the text spells out. */
function write({ text, root, value: whole }, path, value, oneLine, below) {
  const depth = path.findIndex((step, index) => !holds(nodeAt(root, path.slice(0, index)), step));
  const own = depth < 0 ? path : path.slice(0, depth);
  const written = valueAt(changed(whole, path, value), own);
  if (own.length === 0) {
    return `${text.replace(/(?<=.)$/, '\n')}${block(written, true, 0).replaceAll('\n  ', '\n').slice(1)}\n`;
  }
  const parent = nodeAt(root, own.slice(0, -1));
  const step = own.at(-1);
  const index = indexIn(parent, step);
  if (parent.items[index]) {
    return replaceItem(text, parent, index, written, oneLine);
  }
  const after = below === undefined ? -1 : indexIn(parent, below);
  return insertItem(
    text,
    parent,
    after < 0 ? parent.items.length - 1 : after,
    isMap(parent) ? step : null,
    written,
    oneLine,
  );
}

/**
 * Sets the value at a path, and makes the maps and lists that lead to it.
 *
 * @param {string} text
 * @param {Path} path
 * @param {Value} value
 * @param {string} [below] the name under which a new one goes; by default it goes last
 */
export function setValue(text, path, value, below) {
  return edit(text, (whole) => changed(whole, path, value), [
    (parsed) => write(parsed, path, value, false, below),
    (parsed) => write(parsed, path, value, true, below),
  ]);
}

/** Puts an item into a list, so that it has the path's last index. That is never the first of a list with items. */
export function insertValue(/** @type {string} */ text, /** @type {Path} */ path, /** @type {Value} */ value) {
  const [list, index] = [path.slice(0, -1), path.at(-1)];
  const longer = (whole) => [valueAt(whole, list) ?? []].flat().toSpliced(index, 0, value);
  const way = (oneLine) => (parsed) => {
    const parent = nodeAt(parsed.root, list);
    return holds(parent, index) && parent.items.length > 0
      ? insertItem(parsed.text, parent, index - 1, null, value, oneLine)
      : write(parsed, list, longer(parsed.value), oneLine);
  };
  return edit(text, (whole) => changed(whole, list, longer(whole)), [way(false), way(true)]);
}

/** Takes out what is at a path. Its comments stay, unless they are to go with it. */
export function removeValue(/** @type {string} */ text, /** @type {Path} */ path, { keepComments = true } = {}) {
  const [owner, step] = [path.slice(0, -1), path.at(-1)];
  const without = (whole) => (valueAt(whole, owner) === null ? whole : changed(whole, path, undefined));
  const rewrite = (parsed) => write(parsed, owner, valueAt(without(parsed.value), owner), false);
  const cut = (parsed) => {
    const parent = nodeAt(parsed.root, owner);
    if (!holds(parent, step) || !parent.items[indexIn(parent, step)]) {
      return parsed.text;
    }
    return parent.flow || parent.items.length > 1
      ? removeItem(parsed.text, parent, indexIn(parent, step), keepComments)
      : rewrite(parsed);
  };
  // What `<<` brings in can only be overridden, and what an alias brings in can only be written out.
  const mask = (parsed) =>
    holds(nodeAt(parsed.root, owner), step) ? write(parsed, path, null, false) : rewrite(parsed);
  return edit(text, without, [cut, mask]);
}

/** Gives the map entry at a path another name. */
export function renameKey(/** @type {string} */ text, /** @type {Path} */ path, /** @type {string} */ name) {
  const [owner, old] = [path.slice(0, -1), path.at(-1)];
  const renamed = (whole) => {
    const map = valueAt(whole, owner);
    if (map.has(name)) {
      throw new Refusal(`There is already an entry named "${name}".`);
    }
    return new Map([...map].map(([key, value]) => [key === old ? name : key, value]));
  };
  return edit(text, (whole) => changed(whole, owner, renamed(whole)), [
    (parsed) => {
      const parent = nodeAt(parsed.root, owner);
      return isMap(parent) && parent.has(old)
        ? renameItem(parsed.text, parent, indexIn(parent, old), name)
        : write(parsed, owner, renamed(parsed.value), false);
    },
  ]);
}
