import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { CameraSnapshot } from "../../core/src/tooling/snapshot.js";
import { alongHeading } from "./contexts.js";
import type { ContextSnapshot, NodeSnapshot } from "./history.js";
import type { Sketch } from "./sketch.js";
import { COLOURS } from "./style.js";
import { vector } from "./viewpoint.js";

type Box = [left: number, top: number, width: number, height: number];

/** A user's node may give these names to fields of another kind. */
function numbersIn(value: unknown, count: number): number[] | undefined {
  return Array.isArray(value) && value.length === count ? value : undefined;
}

/** Draws the framing zones of every running node over the picture, each as strong as its weight. */
export function drawZones(sketch: Sketch, now: CameraSnapshot): void {
  const { pen } = sketch.sheet;
  const visit = (nodes: NodeSnapshot[], weight: number, context?: ContextSnapshot): void => {
    for (const node of nodes.filter(({ output }) => output)) {
      pen.globalAlpha = Math.min(Math.max(weight, 0), 1);
      drawBoxes(sketch, node);
      const subject = context && subjectOf(node, context, now.handedness);
      if (subject) sketch.dot(subject, COLOURS.gold);
      for (const inner of node.subRigs) visit(inner.nodes, weight * inner.weight, context);
    }
  };
  for (const { nodes, weight, context } of Object.values(now.layers).flat()) {
    visit(nodes, weight, now.contexts[context]);
  }
  pen.globalAlpha = 1;
}

function drawBoxes(sketch: Sketch, { type, fields }: NodeSnapshot): void {
  const { pen, width, height } = sketch.sheet;
  const [screen, dead, hard] = [fields.screen, fields.deadZone, fields.hardZone].map((value) => numbersIn(value, 2));
  if (!screen && !dead && !hard) return;
  const x = ((1 + (screen?.[0] ?? 0)) * width) / 2;
  const y = ((1 - (screen?.[1] ?? 0)) * height) / 2;
  const box = ([across, up]: number[]): Box => [
    x - (across * width) / 2,
    y - (up * height) / 2,
    across * width,
    up * height,
  ];
  const view: Box = [0, 0, width, height];
  const tint = (outer: Box, inner: Box, colour: string): void => {
    pen.beginPath();
    pen.rect(...outer);
    pen.rect(...inner);
    pen.fillStyle = `${colour}22`;
    pen.fill("evenodd");
  };
  const outline = (edges: Box, colour: string, label: string): void => {
    pen.beginPath();
    pen.rect(...edges);
    sketch.stroke(colour, 2);
    sketch.label(label, x - pen.measureText(label).width / 2, Math.max(edges[1] - 5, 12), colour);
  };

  if (hard) tint(view, box(hard), COLOURS.red);
  if (dead) tint(hard ? box(hard) : view, box(dead), COLOURS.blue);
  if (hard) outline(box(hard), COLOURS.red, `${type} hard zone`);
  if (dead?.some((size) => size > 0)) outline(box(dead), COLOURS.blue, "dead zone");
  if (!screen) return;
  pen.beginPath();
  pen.rect(x - 6, y, 12, 0);
  pen.rect(x, y - 6, 0, 12);
  sketch.stroke(COLOURS.text, 2);
}

/** The point that a node keeps at `screen`. */
function subjectOf({ fields }: NodeSnapshot, context: ContextSnapshot, handedness: number): Vector3 | undefined {
  const { targets } = context;
  const name = String(fields.target);
  const offset = numbersIn(fields.offset, 3);
  if (!fields.screen || !offset || !Object.hasOwn(targets, name)) return undefined;
  const { position, heading } = targets[name];
  return alongHeading(offset, heading, context, handedness).add(vector(position));
}
