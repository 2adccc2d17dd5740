import { Graph, layout, type Point } from "@dagrejs/dagre";

export interface Box {
  width: number;
  height: number;
  column: number;
}

export interface Arrangement {
  width: number;
  height: number;
  /** Each box's top left corner. */
  corners: Point[];
  /** The places that a link must pass, to go round the boxes of the columns that it crosses. */
  waypoints(from: number, to: number): Point[];
}

const ROW_GAP = 6;
const COLUMN_GAP = 30;

/** Arranges boxes from left to right. `links` join indices of `boxes`, and lead to a later column. */
export function arrange(boxes: Box[], links: [number, number][]): Arrangement {
  const graph = new Graph();
  graph.setGraph({ rankdir: "LR", nodesep: ROW_GAP, edgesep: ROW_GAP, ranksep: COLUMN_GAP });
  boxes.forEach(({ width, height }, index) => graph.setNode(`${index}`, { width, height }));
  const join = (from: number, to: number): unknown =>
    graph.setEdge(`${from}`, `${to}`, { minlen: boxes[to].column - boxes[from].column });
  for (const [from, to] of links) join(from, to);
  // Unseen links hold the boxes that nothing leads to or from in their columns.
  const last = boxes.length - 1;
  boxes.forEach(({ column }, index) => {
    if (column > 0 && !links.some(([, to]) => to === index)) join(0, index);
    if (column < boxes[last].column && !links.some(([from]) => from === index)) join(index, last);
  });
  // The author's order is kept, so that an edit does not shuffle the picture.
  layout(graph, { disableOptimalOrderHeuristic: true });

  const corners = boxes.map(({ width, height }, index) => {
    const { x, y } = graph.node(`${index}`);
    return { x: x - width / 2, y: y - height / 2 };
  });
  const columns = Array.from({ length: boxes[last].column + 1 }, (_, column) => {
    const members = [...boxes.keys()].filter((index) => boxes[index].column === column);
    const left = Math.min(...members.map((index) => corners[index].x));
    for (const index of members) corners[index].x = left;
    return { members, left, right: left + Math.max(...members.map((index) => boxes[index].width)) };
  });
  // With no column for links to cross, the gaps that straighten them only waste a small panel.
  for (const { members } of columns.length <= 2 ? columns : []) {
    let top = 0;
    for (const index of members.sort((a, b) => corners[a].y - corners[b].y)) {
      corners[index].y = top;
      top += boxes[index].height + ROW_GAP;
    }
  }
  return {
    corners,
    width: Math.max(...boxes.map(({ width }, index) => corners[index].x + width)),
    height: Math.max(...boxes.map(({ height }, index) => corners[index].y + height)),
    waypoints: (from, to) =>
      columns.slice(boxes[from].column + 1, boxes[to].column).flatMap(({ left, right }, crossed) => {
        // Dagre gives a point in each gap and each column, after the one on the first box's edge.
        const { y } = graph.edge(`${from}`, `${to}`).points[2 + 2 * crossed];
        return [left, right].map((x) => ({ x, y }));
      }),
  };
}
