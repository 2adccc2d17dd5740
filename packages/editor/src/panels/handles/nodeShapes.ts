import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { railThrough } from "../../internals.js";
import { isSameWord } from "../../model/grammar.js";
import { get, textOf } from "../../model/tree.js";
import type { NodeReader, WrittenVector } from "./nodeReader.js";
import { AXES, alongAxis, boxLines, faceHandles, type Handle, moved, movedVector, type Shape } from "./shape.js";

/** In metres: how much is drawn of the edges of a box that is open. */
const OPEN_EDGE = 5;

type Drawn = Omit<Shape, "space">;

const pointHandle = ({ path, value, axes }: WrittenVector): Handle => ({
  kind: "point",
  position: value,
  axes,
  drag: (step) => movedVector(path, value, step, axes),
});

function shot(reader: NodeReader): Drawn {
  const position = reader.vector("position");
  return { lines: [], handles: position ? [pointHandle(position)] : [] };
}

function rail(reader: NodeReader): Drawn {
  const { node, path } = reader.place;
  const points = reader.points("points").map((point) => Vector3.FromArray(point));
  return {
    lines: [railThrough(points, get(node, "closed")?.value === true)],
    handles: points.map((value, at) => pointHandle({ path: [...path, "points", at], value, axes: AXES })),
  };
}

function box(min: WrittenVector | undefined, max: WrittenVector | undefined): Drawn {
  if (!min || !max) {
    const corner = min ?? max;
    if (!corner) return { lines: [], handles: [] };
    const edge = (axis: number): Vector3[] => [
      corner.value,
      corner.value.add(alongAxis(axis, min ? OPEN_EDGE : -OPEN_EDGE)),
    ];
    return { lines: AXES.map(edge), handles: [pointHandle(corner)] };
  }
  const position = Vector3.Center(min.value, max.value);
  const axes = min.axes.filter((axis) => max.axes.includes(axis));
  const whole: Handle = {
    kind: "point",
    position,
    axes,
    drag: (step) => [min, max].flatMap(({ path, value }) => movedVector(path, value, step, axes)),
  };
  const faces = faceHandles(position, max.value.subtract(min.value), (axis, side, step) => {
    const { path, value } = side < 0 ? min : max;
    return moved([...path, axis], value.asArray()[axis], step);
  });
  // The two faces of a side with no thickness would hide the middle.
  const isFree = ({ axes: [axis], position: face }: Handle, at: number): boolean =>
    (at % 2 === 0 ? min : max).axes.includes(axis) && !face.equals(position);
  return { lines: boxLines(min.value, max.value), handles: [whole, ...faces.filter(isFree)] };
}

function bounds(reader: NodeReader, subject: Vector3): Drawn {
  const { node, path } = reader.place;
  const [min, max] = [reader.vector("min"), reader.vector("max")];
  const [second, normal] = isSameWord("xy", textOf(get(node, "plane"))) ? [1, 2] : [2, 1];
  // A polygon has no depth, so it is drawn where the play is.
  const depth = Vector3.Clamp(subject, min?.value ?? subject, max?.value ?? subject).asArray()[normal];
  const corners = reader.points("polygon").map(([x, y], at): Handle => ({
    kind: "point",
    position: alongAxis(0, x).add(alongAxis(second, y)).add(alongAxis(normal, depth)),
    axes: [0, second],
    drag: (step) => [
      ...moved([...path, "polygon", at, 0], x, step.x),
      ...moved([...path, "polygon", at, 1], y, step.asArray()[second]),
    ],
  }));
  const outline = corners.length > 0 ? [[...corners, corners[0]].map(({ position }) => position)] : [];
  const { lines, handles } = box(min, max);
  return { lines: [...outline, ...lines], handles: [...corners, ...handles] };
}

const DRAWERS = { Attach: shot, Hint: shot, Spline: rail, Confine: bounds };

export const TYPES_WITH_SHAPES: string[] = Object.keys(DRAWERS);

export function nodeShapes(type: string, reader: NodeReader): Shape[] {
  const space = reader.space();
  if (!space) return [];
  const drawn = DRAWERS[type as keyof typeof DRAWERS](reader, space.fromScene(reader.subject));
  return drawn.handles.length > 0 ? [{ space, ...drawn }] : [];
}
