/** Places a graph's stages and routes its edges, with dagre. */

/**
 * @typedef {{id: string, key?: string, type: string, kind?: string}} Stage `key` stands in for an id that may repeat
 * @typedef {{from: string, to: string, output: string, side: boolean}} Edge
 * @typedef {{stages: Stage[], edges: Edge[]}} Graph
 * @typedef {{x: number, y: number}} Point
 * @typedef {{path: string, label: string, at: Point}} Line
 */

export const keyOf = (/** @type {Stage} */ stage) => stage.key ?? stage.id;

const labelOf = ({ output, side }) => [output !== 'main' && output, side && 'with'].filter(Boolean).join(' · ');

/** A smooth line through the points, which leaves and meets each in the direction of the flow. */
export function curve(/** @type {Point[]} */ points, /** @type {boolean} */ downward) {
  const bends = points.slice(1).map(({ x, y }, index) => {
    const from = points[index];
    const [midX, midY] = [(from.x + x) / 2, (from.y + y) / 2];
    return downward ? `C${from.x},${midY} ${x},${midY} ${x},${y}` : `C${midX},${from.y} ${midX},${y} ${x},${y}`;
  });
  return `M${points[0].x},${points[0].y}${bends.join('')}`;
}

/**
 * @param {Graph} graph
 * @param {{width: number, height: number}} size of one stage
 * @param {boolean} downward
 * @returns {{width: number, height: number, centres: Map<string, Point>, lines: Line[]}}
 */
export function layOut({ stages, edges }, size, downward) {
  const graph = new dagre.graphlib.Graph({ multigraph: true });
  graph.setGraph({ rankdir: downward ? 'TB' : 'LR', nodesep: 28, ranksep: 48, edgesep: 16, marginx: 20, marginy: 20 });
  // dagre keeps names in plain objects, where an id such as "constructor" would collide.
  const nameOf = (key) => `stage ${key}`;
  stages.forEach((stage) => graph.setNode(nameOf(keyOf(stage)), { ...size }));
  const routes = edges.map((edge, index) => {
    const label = labelOf(edge);
    const room = label ? { width: label.length * 6.5 + 8, height: 18, labelpos: 'c' } : {};
    graph.setEdge(nameOf(edge.from), nameOf(edge.to), room, `edge ${index}`);
    return room;
  });
  dagre.layout(graph);
  const centres = new Map(stages.map((stage) => [keyOf(stage), graph.node(nameOf(keyOf(stage)))]));
  const port = (key, side) => {
    const { x, y } = centres.get(key);
    return downward ? { x, y: y + (side * size.height) / 2 } : { x: x + (side * size.width) / 2, y };
  };
  const lines = edges.map((edge, index) => {
    const { points, x, y } = routes[index];
    const label = labelOf(edge);
    const [from, to] = [port(edge.from, 1), port(edge.to, -1)];
    // Between neighbours one bend is enough, unless a second edge joins the same two.
    const twin = edges.some((other) => other !== edge && other.from === edge.from && other.to === edge.to);
    return points.length === 3 && !twin
      ? { path: curve([from, to], downward), label, at: { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 } }
      : { path: curve([from, ...points.slice(1, -1), to], downward), label, at: { x, y } };
  });
  return { width: graph.graph().width, height: graph.graph().height, centres, lines };
}

const DIRECTIONS = { ArrowRight: [1, 0], ArrowLeft: [-1, 0], ArrowDown: [0, 1], ArrowUp: [0, -1] };

/** The stage that an arrow key leads to: the nearest on that side, preferring one straight ahead. */
export function neighbour(
  /** @type {Map<string, Point>} */ centres,
  /** @type {string} */ key,
  /** @type {string} */ arrow,
) {
  const [dx, dy] = DIRECTIONS[arrow] ?? [0, 0];
  const from = centres.get(key);
  return [...centres]
    .map(([other, { x, y }]) => ({
      other,
      ahead: (x - from.x) * dx + (y - from.y) * dy,
      aside: Math.abs((x - from.x) * dy + (y - from.y) * dx),
    }))
    .filter(({ ahead }) => ahead > 1)
    .sort((a, b) => a.ahead + 2 * a.aside - (b.ahead + 2 * b.aside))[0]?.other;
}
