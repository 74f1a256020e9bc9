/** A run's totals, and its rows a second over time. */
import uPlot from '../../vendor/uplot/dist/uPlot.esm.js';
import { route } from '../api/client.js';
import { useResource } from '../api/resources.js';
import { theme } from '../shell/theme.js';
import { html, useLayoutEffect, useRef, useState } from '../view.js';
import { count, rate } from '../widgets/format.js';
import { Empty, Loaded } from '../widgets/states.js';
import { useSize } from '../widgets/useSize.js';
import { isRunning } from './Status.js';

const SERIES = { read: 'Read', written: 'Written', errors: 'Rejected' };

function clock(seconds) {
  const [hours, rest] = [Math.floor(seconds / 3600), new Date(seconds * 1000).toISOString().slice(14, 19)];
  return hours > 0 ? `${hours}:${rest}` : rest.replace(/^0/, '');
}

function options(element, onHover) {
  const style = getComputedStyle(element);
  const colour = (name) => style.getPropertyValue(`--${name}`);
  const axis = { stroke: colour('muted'), font: `11px ${style.fontFamily}`, ticks: { show: false } };
  return {
    width: 0,
    height: 0,
    padding: [10, 14, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false } },
    scales: { x: { time: false }, y: { range: (_, __, max) => [0, Math.max(1, max * 1.1)] } },
    axes: [
      {
        ...axis,
        size: 26,
        grid: { show: false },
        incrs: [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 1800, 3600, 10_800, 21_600, 86_400, 604_800, 6_048_000],
        values: (_, ticks) => ticks.map(clock),
      },
      { ...axis, size: 46, grid: { stroke: colour('line'), width: 1 }, values: (_, ticks) => ticks.map(rate) },
    ],
    series: [
      {},
      ...Object.keys(SERIES).map((name) => ({
        stroke: colour(`series-${name}`),
        fill: name === 'read' ? `${colour('series-read')}1c` : undefined,
        dash: name === 'written' ? [5, 3] : undefined,
        width: 1.75,
        points: { show: false },
      })),
    ],
    hooks: { setCursor: [(plot) => onHover(plot.cursor.idx)] },
  };
}

function Chart({ points, started }) {
  const [holder, plot] = [useRef(), useRef()];
  const size = useSize(holder);
  const [hovered, setHovered] = useState(null);
  const colours = theme.use();
  const seconds = points.map((point) => (new Date(point.time) - new Date(started)) / 1000);
  useLayoutEffect(() => {
    plot.current = new uPlot(options(holder.current, setHovered), [], holder.current);
    return () => plot.current.destroy();
  }, [colours]);
  useLayoutEffect(() => {
    plot.current.setSize(size);
    plot.current.setData([seconds, ...Object.keys(SERIES).map((name) => points.map((point) => point[name]))]);
  }, [colours, size, points]);
  const index = Math.min(hovered ?? Infinity, points.length - 1);
  const peak = Math.max(...points.map((point) => point.read));
  return html`
    <div
      class="chart"
      ref=${holder}
      role="img"
      aria-label="Rows a second over time. The peak was ${rate(peak)} read."
    />
    <p class="legend">
      ${Object.entries(SERIES).map(
        ([name, label]) => html`<span class=${name}>${label} <b>${rate(points[index][name])}/s</b></span>`,
      )}
      <time>at ${clock(Math.round(seconds[index]))}</time>
    </p>
  `;
}

/** @param {{run: object}} props */
export function Throughput({ run }) {
  const points = useResource(route`runs/${run.id}/throughput`, { every: isRunning(run) ? 1000 : 0, stamp: run.status });
  const pace = isRunning(run) ? (run.rate ?? 0) : run.read / (run.seconds || 1);
  return html`
    <section class="card throughput" aria-labelledby="throughput">
      <div class="card-head">
        <h2 id="throughput">Throughput</h2>
        <span class="pace"><b>${rate(pace)}</b> rows/s ${isRunning(run) ? 'now' : 'on average'}</span>
      </div>
      <dl class="totals">
        <div>
          <dt>Read</dt>
          <dd>${count(run.read)}</dd>
        </div>
        <div>
          <dt>Committed</dt>
          <dd>${count(run.written)}</dd>
        </div>
        <div>
          <dt>Rejected</dt>
          <dd class=${run.errors > 0 ? 'bad-text' : ''}>${count(run.errors)}</dd>
        </div>
      </dl>
      <${Loaded} resource=${points}>
        ${(data) =>
          data.length > 1
            ? html`<${Chart} points=${data} started=${run.started} />`
            : html`<${Empty}
                icon="clock"
                title=${isRunning(run) ? 'Measuring…' : 'The run was too short for a chart'}
              />`}
      <//>
    </section>
  `;
}
