import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Place } from "../../model/places.js";
import { get, itemsOf } from "../../model/tree.js";
import { AXES, alongAxis, boxLines, faceHandles, growth, type Handle, moved, movedVector, rounded } from "./shape.js";
import { type Shape, Space } from "./shape.js";

const RADIANS = Math.PI / 180;
const CIRCLE_STEPS = 48;

/** A zone's centre, and its box or sphere. */
export function zoneShapes({ node, path }: Place): Shape[] {
  const [centre, size] = ["center", "size"].map((key) =>
    Vector3.FromArray(itemsOf(get(node, key)).map(({ value }) => Number(value))),
  );
  const [yaw, radius] = ["yaw", "radius"].map((key) => Number(get(node, key)?.value ?? 0));
  const moveCentre = (step: Vector3): ReturnType<Handle["drag"]> =>
    movedVector([...path, "center"], centre, step, AXES);
  const middle: Shape = {
    space: new Space(),
    lines: [],
    handles: [{ kind: "point", position: centre, axes: AXES, drag: moveCentre }],
  };
  const origin = Vector3.Zero();

  if (!get(node, "size")) {
    const circle = (axis: number): Vector3[] =>
      Array.from({ length: CIRCLE_STEPS + 1 }, (_, step) => {
        const angle = (2 * Math.PI * step) / CIRCLE_STEPS;
        return alongAxis(axis, radius * Math.cos(angle)).add(alongAxis((axis + 1) % 3, radius * Math.sin(angle)));
      });
    const handles = faceHandles(origin, Vector3.One().scale(2 * radius), (_, side, step) =>
      moved([...path, "radius"], radius, growth(radius, side * step)),
    );
    return [middle, { space: new Space(centre), lines: AXES.map(circle), handles }];
  }

  const space = new Space(centre, Quaternion.RotationYawPitchRoll(yaw * RADIANS, 0, 0));
  const faces = faceHandles(origin, size, (axis, side, step) => [
    ...moved([...path, "size", axis], size.asArray()[axis], side * step),
    ...moveCentre(space.direction(axis).scale(step / 2)),
  ]);
  const ring: Handle = {
    kind: "ring",
    position: origin,
    axes: [0, 2],
    drag(step, grip) {
      const turn = (Math.atan2(grip.x + step.x, grip.z + step.z) - Math.atan2(grip.x, grip.z)) / RADIANS;
      const turned = rounded(yaw + turn, 0);
      return rounded(turn, 0) === 0 ? [] : [[[...path, "yaw"], turned - 360 * Math.round(turned / 360)]];
    },
  };
  return [middle, { space, lines: boxLines(size.scale(-0.5), size.scale(0.5)), handles: [...faces, ring] }];
}
