/** A draft's stages and their wiring: how to read them, and how to change them. */
import { parse, valueAt } from '../yaml/document.js';
import { insertValue, Refusal, removeValue, setValue } from '../yaml/edits.js';

/**
 * @typedef {object} DraftStage
 * @property {number} index
 * @property {string} key its index, since ids may repeat while someone types
 * @property {string} id
 * @property {string} type
 * @property {string} [kind]
 * @property {object} [descriptor]
 * @property {string[]} input references, as `id` or `id.output`; the stage above if none is written
 * @property {string[]} with
 */

const WIRES = ['input', 'with'];

const textOf = (value) => (typeof value === 'string' ? value : '');

/** @returns {[string, string]} the stage and the output of a reference */
export const split = (/** @type {string} */ reference) => /^([^.]*)\.?(.*)$/s.exec(reference).slice(1);
export const join = (/** @type {string} */ id, /** @type {string} */ output) => (output ? `${id}.${output}` : id);

/** @returns {DraftStage[]} */
export function stagesOf(
  /** @type {import('../yaml/document.js').Value} */ pipeline,
  /** @type {object[]} */ catalogue,
) {
  const list = valueAt(pipeline, ['stages']);
  const idOf = (stage) => textOf(valueAt(stage, ['id']) ?? valueAt(stage, ['type']));
  return (Array.isArray(list) ? list : []).map((stage, index) => {
    const type = textOf(valueAt(stage, ['type']));
    const descriptor = catalogue.find(({ name }) => name === type);
    const references = (name, fallback) => [valueAt(stage, [name]) ?? fallback].flat().map(textOf);
    return {
      index,
      key: String(index),
      id: idOf(stage),
      type,
      kind: descriptor?.kind,
      descriptor,
      input: descriptor?.kind === 'source' ? [] : references('input', index > 0 ? idOf(list[index - 1]) : []),
      with: descriptor?.sideInput === false ? [] : references('with', []),
    };
  });
}

export function graphOf(/** @type {DraftStage[]} */ stages) {
  const edges = stages.flatMap((stage) =>
    WIRES.flatMap((wire) =>
      stage[wire].map(split).map(([id, output]) => ({
        from: stages.find((other) => other.id === id)?.key,
        to: stage.key,
        output: output || 'main',
        side: wire === 'with',
      })),
    ),
  );
  return { stages, edges: edges.filter(({ from, to }) => from !== undefined && from !== to) };
}

/** No references are written as `[]`, since leaving `input` out would mean the stage above. */
export function rewire(
  text,
  /** @type {DraftStage} */ stage,
  /** @type {'input' | 'with'} */ wire,
  /** @type {string[]} */ references,
) {
  return setValue(text, ['stages', stage.index, wire], references.length === 1 ? references[0] : references, 'type');
}

/** Feeds one stage from another. A stage that lacks its second input takes it as that. */
export function connect(text, /** @type {DraftStage} */ from, /** @type {DraftStage} */ to) {
  if (to.kind === 'source') {
    throw new Refusal(`${to.id} is a source, so it takes no input.`);
  }
  const wire = to.descriptor?.sideInput && to.input.length > 0 && to.with.length === 0 ? 'with' : 'input';
  return to[wire].includes(from.id) ? text : rewire(text, to, wire, [...to[wire], from.id]);
}

/** Replaces each reference to a stage by those that `replace` gives for its output. */
function redirect(text, stages, stage, replace) {
  let result = text;
  // References go to the first stage of an id.
  for (const reader of stages.find(({ id }) => id === stage.id) === stage ? stages : []) {
    for (const wire of WIRES.filter((name) => reader[name].some((reference) => split(reference)[0] === stage.id))) {
      const references = reader[wire].flatMap((reference) =>
        split(reference)[0] === stage.id ? replace(split(reference)[1]) : [reference],
      );
      result = rewire(result, reader, wire, [...new Set(references)]);
    }
  }
  return result;
}

export function renameStage(
  text,
  /** @type {DraftStage[]} */ stages,
  /** @type {DraftStage} */ stage,
  /** @type {string} */ id,
) {
  if (!/^[\p{L}\d_-]{1,100}$/u.test(id)) {
    throw new Refusal('An id may only hold letters, digits, - and _.');
  }
  if (stages.some((other) => other.id === id)) {
    throw new Refusal(`Another stage has the id "${id}".`);
  }
  // A stage that reads the one above by default goes on doing so.
  const { value } = parse(text);
  const named = stages.map((reader) =>
    reader === stage || valueAt(value, ['stages', reader.index, 'input']) ? reader : { ...reader, input: [] },
  );
  return setValue(
    redirect(text, named, stage, (output) => [join(id, output)]),
    ['stages', stage.index, 'id'],
    id,
    'type',
  );
}

/** Those that read the stage's main output read its inputs instead. */
export function removeStage(text, /** @type {DraftStage[]} */ stages, /** @type {DraftStage} */ stage) {
  const bridged = redirect(text, stages, stage, (output) => (output === '' || output === 'main' ? stage.input : []));
  return removeValue(bridged, ['stages', stage.index], { keepComments: false });
}

/**
 * Adds a stage at the end of the file, where it can't change another's default input.
 *
 * @param {string} text
 * @param {DraftStage[]} stages
 * @param {{name: string, kind: string}} descriptor
 * @param {string} input a reference, or empty
 */
export function addStage(text, stages, descriptor, input) {
  const id = [descriptor.name, ...stages.map((_, index) => `${descriptor.name}-${index + 2}`)].find((name) =>
    stages.every((other) => other.id !== name),
  );
  const stage = new Map(
    Object.entries({ id, type: descriptor.name, ...(descriptor.kind !== 'source' && { input: input || [] }) }),
  );
  return insertValue(text, ['stages', stages.length], stage);
}
