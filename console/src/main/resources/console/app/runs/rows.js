/** Rows as tables. A value is only ever text, and what is not a value is set apart by more than its colour. */
import { classes, html } from '../view.js';
import { Icon } from '../widgets/Icon.js';
import { Empty } from '../widgets/states.js';

const NUMERIC = /^(int|long|float|double|decimal|bigint|smallint)/;

/** Characters that would hide, or would reorder their neighbours, and the spaces at either end. */
const UNSEEN = /([\p{Cc}\u00ad\u200b\u200e\u200f\u2028-\u202e\u2060\u2066-\u2069\ufeff]|^ +| +$)/u;
const SIGNS = { '\n': '↵', '\t': '→', ' ': '·' };
const signOf = (character) =>
  SIGNS[character] ?? `U+${character.codePointAt(0).toString(16).toUpperCase().padStart(4, '0')}`;

/** @param {{value: string | null | undefined}} props undefined for a field that the row lacks */
function Value({ value }) {
  if (!value) {
    const word = value === undefined ? 'absent' : value === null ? 'NULL' : 'empty';
    return html`<span class="no-value is-${word.toLowerCase()}">${word}</span>`;
  }
  const parts = value
    .split(UNSEEN)
    .map((part, index) => (index % 2 ? html`<span class="unseen">${[...part].map(signOf)}</span>` : part));
  return html`<span class="value" title=${value.length > 40 ? value : null}>${parts}</span>`;
}

/** @param {{caption: string, rows: {fields: object[], rows: object[]}}} props one output's rows of one dataset */
function RowTable({ caption, rows: { fields, rows } }) {
  const changes = rows.some((row) => row.operation !== 'insert');
  const numeric = fields.map((field) => NUMERIC.test(field.type) && 'number');
  return html`
    <table class="rows">
      ${
        caption &&
        html`<caption>
          ${caption}
        </caption>`
      }
      <thead>
        <tr>
          ${changes && html`<th scope="col">Operation</th>`}
          ${fields.map(
            (field, index) => html`
              <th scope="col" class=${classes(numeric[index])}>
                ${
                  field.key && html`<span role="img" aria-label="key" title="Key"><${Icon} name="key" /></span>`
                }${field.name}
                ${' '}<small>${field.type}</small>
              </th>
            `,
          )}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          ({ operation, values, absent = [] }) => html`
            <tr>
              ${
                changes && html`<td><span class="badge ${operation === 'delete' ? 'bad' : ''}">${operation}</span></td>`
              }
              ${values.map(
                (value, index) =>
                  html`<td class=${classes(numeric[index])}>
                    <${Value} value=${absent.includes(index) ? undefined : value} />
                  </td>`,
              )}
            </tr>
          `,
        )}
        ${
          rows.length === 0 &&
          html`<tr>
            <td class="muted" colspan=${fields.length}>No rows</td>
          </tr>`
        }
      </tbody>
    </table>
  `;
}

/**
 * @param {{errors: object[]}} props the API's `ErrorRow`s
 */
export function ErrorTable({ errors }) {
  if (errors.length === 0) {
    return html`<${Empty} icon="check" title="This stage has rejected no rows" />`;
  }
  const names = [...new Set(errors.flatMap((row) => row.fields))];
  return html`
    <table class="rows">
      <thead>
        <tr>
          <th scope="col">Reason</th>
          ${names.map((name) => html`<th scope="col">${name}</th>`)}
        </tr>
      </thead>
      <tbody>
        ${errors.map(
          ({ code, field, message, fields, values }) => html`
            <tr>
              <td class="reason"><span class="badge bad">${code}</span> ${message}</td>
              ${names.map((name) => {
                const value = html`<${Value} value=${values[fields.indexOf(name)]} />`;
                return html`<td>
                  ${name === field ? html`<mark title="The field at fault">${value}</mark>` : value}
                </td>`;
              })}
            </tr>
          `,
        )}
      </tbody>
    </table>
  `;
}

/** @param {{outputs: {output: string}[], children: unknown}} props `children` stand in when there are none */
export function OutputTables({ outputs, children }) {
  const named = outputs.some(({ output }) => output !== 'main' && output !== 'input');
  const caption = ({ output, dataset }) =>
    [named && `Output ${output}`, outputs.length > 1 && dataset].filter(Boolean).join(' · ');
  return outputs.length > 0
    ? outputs.map((rows) => html`<${RowTable} caption=${caption(rows)} rows=${rows} />`)
    : children;
}
