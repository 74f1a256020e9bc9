/** A pipeline as a graph. It is one stop for Tab; the arrow keys move within it. */
import { classes, html, useId, useLayoutEffect, useMemo, useRef, useState } from '../view.js';
import { IconButton } from '../widgets/Icon.js';
import { useSize } from '../widgets/useSize.js';
import { curve, keyOf, layOut, neighbour } from './layout.js';
import { StageCard } from './StageCard.js';

const NARROW = 600;
const SMALLEST_FIT = 0.7;

/** Tracks a line that is dragged from a stage's output. */
function useWire(canvas, scale, onConnect) {
  const [wire, setWire] = useState(null);
  const handlers = (from) => ({
    onPointerDown: (event) => event.target.setPointerCapture(event.pointerId),
    onPointerMove: (event) => {
      if (event.target.hasPointerCapture(event.pointerId)) {
        const { left, top } = canvas.current.getBoundingClientRect();
        setWire({ from, x: (event.clientX - left) / scale, y: (event.clientY - top) / scale });
      }
    },
    onPointerUp: (event) => {
      const to = document.elementFromPoint(event.clientX, event.clientY)?.closest('.stage')?.dataset.key;
      if (to !== undefined && to !== from) {
        onConnect(from, to);
      }
    },
    onLostPointerCapture: () => setWire(null),
    onClick: (event) => event.stopPropagation(),
  });
  return [wire, handlers];
}

/**
 * @param {object} props
 * @param {import('./layout.js').Graph} props.graph with a stage at least
 * @param {string} [props.selected]
 * @param {(key: string) => void} props.onSelect
 * @param {Map<string, object>} [props.counts] by stage
 * @param {boolean} [props.live] whether rows are moving
 * @param {(key: string) => string[]} [props.problemsOf]
 * @param {(from: string, to: string) => void} [props.onConnect] lets outputs be dragged to other stages
 * @param {(key: string) => void} [props.onRemove] called for the Delete key
 */
export function Graph({ graph, selected, onSelect, counts, live = false, problemsOf, onConnect, onRemove }) {
  const [viewport, canvas] = [useRef(), useRef()];
  const help = useId();
  const room = useSize(viewport);
  const downward = room.width < NARROW;
  const size = { width: counts ? 176 : 164, height: counts ? 78 : 50 };
  const shape = JSON.stringify([graph.stages.map(keyOf), graph.edges, size, downward]);
  const { width, height, centres, lines } = useMemo(() => layOut(graph, size, downward), [shape]);
  const [zoom, setZoom] = useState(null);
  const scale =
    zoom ?? Math.max(SMALLEST_FIT, Math.min(1, (room.width - 1) / width, downward ? 1 : (room.height - 1) / height));
  const [wire, wireHandlers] = useWire(canvas, scale, onConnect);

  const cardOf = (key) => [...canvas.current.children].find((child) => child.dataset.key === key);
  const hadFocus = canvas.current?.contains(document.activeElement);
  const tabStop = centres.has(selected) ? selected : keyOf(graph.stages[0]);
  useLayoutEffect(() => {
    if (hadFocus && !canvas.current.contains(document.activeElement)) {
      cardOf(tabStop).focus();
    }
  }, [shape]);
  useLayoutEffect(() => {
    // Only the graph scrolls. The page stays where the user is working.
    const [card, view] = [cardOf(selected)?.getBoundingClientRect(), viewport.current.getBoundingClientRect()];
    const beyond = (near, far) => Math.min(0, card[near] - view[near] - 16) + Math.max(0, card[far] - view[far] + 16);
    viewport.current.scrollBy(card ? { left: beyond('left', 'right'), top: beyond('top', 'bottom') } : {});
  }, [selected, shape]);

  const press = (event, key) => {
    const ends = { Home: keyOf(graph.stages[0]), End: keyOf(graph.stages.at(-1)) };
    const next = ends[event.key] ?? neighbour(centres, key, event.key);
    if (next !== undefined) {
      event.preventDefault();
      onSelect(next);
      cardOf(next).focus();
    } else if (event.key === 'Delete') {
      onRemove?.(key);
    }
  };
  const looks = (edge) =>
    classes('edge', edge.output === 'errors' && 'errors', edge.side && 'side', flowing(edge) && 'flowing');
  const flowing = (edge) => live && counts.get(edge.to)?.rate > 0 && counts.get(edge.from)?.rate > 0;

  return html`
    <div class=${classes('graph', downward && 'downward')} style=${{ '--natural-height': `${height}px` }}>
      <div class="graph-viewport" ref=${viewport} role="group" aria-label="Graph" aria-describedby=${help}>
        <div class="graph-extent" style=${{ width: width * scale, height: height * scale }}>
          <div class="graph-canvas" ref=${canvas} style=${{ width, height, scale: String(scale) }}>
            <svg width=${width} height=${height} aria-hidden="true">
              ${graph.edges.map(
                (edge, index) => html`
                  <g class=${looks(edge)}>
                    <path d=${lines[index].path} /><path class="flow" d=${lines[index].path} />
                  </g>
                `,
              )}
              ${wire && html`<path class="wire" d=${curve([centres.get(wire.from), wire], downward)} />`}
            </svg>
            ${lines.map(
              ({ label, at }, index) =>
                label &&
                html`<div
                  class=${classes('edge-label', graph.edges[index].output === 'errors' && 'errors')}
                  aria-hidden="true"
                  style=${{ left: at.x, top: at.y }}
                >
                  ${label}
                </div>`,
            )}
            ${graph.stages.map((stage) => {
              const key = keyOf(stage);
              const { x, y } = centres.get(key);
              return html`
                <${StageCard}
                  key=${key}
                  stage=${stage}
                  counts=${counts?.get(key)}
                  live=${live}
                  problems=${problemsOf?.(key)}
                  data-key=${key}
                  aria-pressed=${key === selected}
                  tabindex=${key === tabStop ? 0 : -1}
                  inputs=${inputsInWords(graph, key)}
                  style=${{ ...size, left: x - size.width / 2, top: y - size.height / 2 }}
                  onClick=${() => onSelect(key)}
                  onKeyDown=${(event) => press(event, key)}
                >
                  ${graph.edges.some((edge) => edge.to === key) && html`<span class="arrow" />`}
                  ${
                    onConnect &&
                    stage.kind !== 'target' &&
                    html`<span class="port" title="Drag to another stage" ...${wireHandlers(key)} />`
                  }
                <//>
              `;
            })}
          </div>
        </div>
      </div>
      <p id=${help} hidden>Arrow keys move between stages.${onRemove && ' Delete removes one.'}</p>
      <div class="graph-zoom">
        <${IconButton} icon="minus" label="Zoom out" onClick=${() => setZoom(Math.max(0.2, scale / 1.25))} />
        <${IconButton} icon="fit" label="Fit the graph" onClick=${() => setZoom(null)} />
        <${IconButton} icon="plus" label="Zoom in" onClick=${() => setZoom(Math.min(2, scale * 1.25))} />
      </div>
    </div>
  `;
}

/** What the lines say, for someone who can't see them. */
function inputsInWords({ stages, edges }, key) {
  const names = edges
    .filter((edge) => edge.to === key)
    .map(
      ({ from, output }) => stages.find((stage) => keyOf(stage) === from).id + (output === 'main' ? '' : `.${output}`),
    );
  return names.join(' and ');
}
