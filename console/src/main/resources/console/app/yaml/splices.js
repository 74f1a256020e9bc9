/** Changes YAML by cutting and inserting text at a node's place, so that all the rest stays as it was typed. */
import { CST, isCollection, isMap, isPair, Parser } from '../../vendor/yaml/browser/index.js';
import { block, inline } from './writing.js';

/** @typedef {import('./document.js').Value} Value */

const splice = (text, from, to, inserted) => text.slice(0, from) + inserted + text.slice(to);
const lineStart = (text, offset) => (offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1);
const lineEnd = (text, offset) => `${text}\n`.indexOf('\n', offset);
const columnOf = (text, offset) => offset - lineStart(text, offset);
const newLine = (column) => `\n${' '.repeat(column)}`;
const isBlock = (node) => (isCollection(node) && !node.flow) || node?.type?.startsWith('BLOCK');

/** Where an item begins: at its name or its dash. */
function startOf(parent, index) {
  const item = parent.items[index];
  if (isPair(item) || parent.flow) {
    return (item.key ?? item).range[0];
  }
  return parent.srcToken.items[index].start.find((token) => token.type === 'seq-item-ind').offset;
}

/** Where an item's own text ends, before any comment or line break. */
function endOf(text, item) {
  const node = isPair(item) ? (item.value ?? item.key) : item;
  if (isCollection(node) && !node.flow) {
    return endOf(text, node.items.at(-1));
  }
  const end = node.range[1];
  return isBlock(node) && text[end - 1] === '\n' ? end - 1 : end;
}

function commentsBetween(text, from, to) {
  const found = [];
  const collect = (token) => {
    if (token?.type === 'comment' && token.offset >= from && token.offset < to) {
      found.push(token);
    } else if (token && typeof token === 'object') {
      Object.values(token).forEach(collect);
    }
  };
  collect([...new Parser().parse(text)]);
  return found.sort((a, b) => a.offset - b.offset).map(CST.stringify);
}

/**
 * Gives an item of a map or list another value.
 *
 * @param {boolean} oneLine whether to avoid YAML's forms of several lines
 */
export function replaceItem(text, parent, index, /** @type {Value} */ value, oneLine) {
  const item = parent.items[index];
  const old = isPair(item) ? item.value : item;
  const end = endOf(text, item);
  if (!old) {
    return splice(text, end, end, `: ${inline(value)}`);
  }
  const start = startOf(parent, index);
  const column = columnOf(text, start);
  const written = parent.flow || oneLine ? ` ${inline(value)}` : block(value, isMap(parent), column);
  const withinALine = !isBlock(old) && end > old.range[0] && !(text.slice(old.range[0], end) + written).includes('\n');
  if (parent.flow || withinALine) {
    return splice(text, old.range[0], end, text[old.range[0] - 1] === ':' ? written : written.slice(1));
  }
  const from = (isPair(item) ? text.indexOf(':', item.key.range[1]) : start) + 1;
  const to = lineEnd(text, end);
  const comments = commentsBetween(text, from, to).map((comment) => ` ${comment}`);
  const firstBreak = lineEnd(written, 0);
  return splice(text, from, to, splice(written, firstBreak, firstBreak, comments.join('')));
}

/**
 * Adds an item after the one at an index.
 *
 * @param {string | null} name null in a list
 */
export function insertItem(text, parent, after, name, /** @type {Value} */ value, oneLine) {
  const label = name === null ? '' : `${inline(name)}:`;
  if (parent.flow) {
    const at = after < 0 ? parent.range[0] + 1 : endOf(text, parent.items[after]);
    return splice(text, at, at, (after < 0 ? '' : ', ') + `${label} ${inline(value)}`.trimStart());
  }
  const column = columnOf(text, startOf(parent, 0));
  const at = lineEnd(text, endOf(text, parent.items[after]));
  const written = oneLine ? ` ${inline(value)}` : block(value, name !== null, column);
  return splice(text, at, at, newLine(column) + (label || '-') + written);
}

/**
 * Takes out an item, which must not be the only one outside of braces.
 *
 * @param {boolean} keepComments whether the comments within it stay behind
 */
export function removeItem(text, parent, index, keepComments) {
  const start = startOf(parent, index);
  const end = endOf(text, parent.items[index]);
  const indent = newLine(columnOf(text, start));
  const last = index === parent.items.length - 1;
  if (parent.flow) {
    const from = last && index > 0 ? endOf(text, parent.items[index - 1]) : start;
    const to = last ? (index > 0 ? end : parent.range[1] - 1) : startOf(parent, index + 1);
    const comments = commentsBetween(text, from, to).map((comment) => ` ${comment}${indent}`);
    return splice(text, from, to, comments.join(''));
  }
  const to = lineEnd(text, end);
  const comments = keepComments ? commentsBetween(text, start, to) : [];
  if (comments.length > 0) {
    return splice(text, start, to, comments.join(indent));
  }
  const sharesItsLine = text.slice(lineStart(text, start), start).trim() !== '';
  return sharesItsLine
    ? splice(text, start, to + text.slice(to).search(/\S/), '')
    : splice(text, lineStart(text, start), to + 1, '');
}

/** Gives a map's item another name. */
export function renameItem(text, parent, index, /** @type {string} */ name) {
  const [from, to] = parent.items[index].key.range;
  return splice(text, from, to, inline(name));
}
