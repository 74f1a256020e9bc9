/** Writes one value as YAML that the runtime's parser reads back as the same text. */
import { Document, isScalar, visit } from '../../vendor/yaml/browser/index.js';
import { SCHEMA } from './document.js';

/** @typedef {import('./document.js').Value} Value */

const STYLE = { lineWidth: 0, blockQuote: 'literal', doubleQuotedAsJSON: true, flowCollectionPadding: false };

/** The runtime reads YAML 1.1, where these end a line or are forbidden. */
const UNPRINTABLE = /[\u007f-\u009f\u2028\u2029\ufeff\ufffe\uffff]/g;

/** Without quotes, the runtime takes these at either end for a slip. */
const CURLY_OR_ODD_SPACE = /^[“„‘\u00a0\u202f\u200b\u3000]|[\u00a0\u202f\u200b\u3000]$/;

function write(value, flow) {
  const document = new Document(value, { ...SCHEMA, aliasDuplicateObjects: false });
  visit(document, {
    Collection(_, node, parents) {
      const words = !node.items[0]?.key && node.items.every((item) => isScalar(item) && !item.value?.includes('\n'));
      node.flow = flow || (words && parents.length > 1);
    },
    Scalar(_, node, parents) {
      const text = node.value ?? '';
      if (
        text.match(UNPRINTABLE) ||
        CURLY_OR_ODD_SPACE.test(text) ||
        text === '<<' ||
        (parents.some((parent) => parent.flow) && /[\n\t?]|^:/.test(text))
      ) {
        node.type = 'QUOTE_DOUBLE';
      }
    },
  });
  return document
    .toString(STYLE)
    .replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`)
    .replace(/\n$/, '');
}

/** The value on one line, fit for any place. */
export const inline = (/** @type {Value} */ value) => write([value], true).slice(1, -1);

/**
 * What follows the colon or dash that introduces a value outside of braces.
 *
 * @param {Value} value
 * @param {boolean} named whether it follows a name, rather than a dash
 * @param {number} column where that name or dash starts
 */
export function block(value, named, column) {
  const text = named ? write(new Map([['k', value]]), false).slice(2) : write([value], false).slice(1);
  return text.replace(/\n(?=.)/g, `\n${' '.repeat(column)}`);
}
