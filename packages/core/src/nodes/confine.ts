import { Vector2, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { defineNode, type NodeDefinition } from "../contracts/defineNode.js";
import { field } from "../contracts/field.js";
import { fromAnchor, toAnchor } from "../maths/anchor.js";
import { trail } from "../maths/dampers.js";
import { type Axis, Footprint } from "../maths/footprint.js";
import { Polygon } from "../maths/polygon.js";
import { lerp } from "../maths/scalars.js";
import { limit, Wings } from "../maths/wings.js";

const MAX_CORNERS = 100;
/** In a wing, a view that would move more than this many times as far as its causes is eased. */
const MAX_GAIN = 4;
const AXES = ["x", "y", "z"] as const;

const polygons = new WeakMap<object, { outline: Polygon; wings: Wings }>();
const place = new Vector3();
const camera = new Vector3();
const subject = new Vector3();
const move = new Vector3();
const view = new Footprint();
const { middle, reach } = view;
const goal = new Vector2();
const half = new Vector2();
const seen = new Vector2();
const inside = new Vector2();
const before = new Vector2();
const after = new Vector2();
const between = new Vector2();
const found = new Vector2();

export const confine: NodeDefinition = defineNode({
  type: "Confine",
  description:
    "Keeps the camera inside a box or a polygon. Of an orthographic view, it keeps inside what is seen of the plane " +
    "of play, which goes through the target, or as near to it as the box allows: a box with no thickness fixes it. " +
    "A view too large for the bounds is centred. Put it after the `Lens`.",

  fields: {
    min: field.vector("The box's lowest corner. Without it, the box is open that way.", { unit: "m" }),
    max: field.vector("The box's highest corner. Without it, the box is open that way.", { unit: "m" }),
    polygon: field.list(
      "The corners of an outline, which may be concave. A view follows the target into a part narrower than itself, centred across it.",
      field.vector2("A corner.", { literal: true, unit: "m" }),
      { min: 3, max: MAX_CORNERS },
    ),
    plane: field.choice(
      "The axes of the polygon and of the plane of play: a floor plan, or a side view. " +
        "By default `xz` with a polygon, or else the side of the box that the view faces.",
      ["xz", "xy"],
    ),
    edges: field.boolean("Keeps an orthographic view's edges inside, and not just its centre.", { default: true }),
    time: field.number(
      "How long it takes to cross a notch in the polygon, during which it is outside, to turn in a wing, or to reach a target that comes in from outside.",
      {
        default: 0.2,
        min: 0,
        unit: "s",
      },
    ),
    anchor: field.string("A target that carries the bounds, which are then `[right, up, forward]` from it."),
  },

  check({ min, max, polygon }, report) {
    if (min && max && (min.x > max.x || min.y > max.y || min.z > max.z)) {
      report.fault(["max"], '"max" must not be below "min" on any axis.');
    }
    if (!polygon || polygon.length < 3) return;
    if (polygon.length > MAX_CORNERS) return report.fault(["polygon"], `Takes at most ${MAX_CORNERS} corners.`);
    const outline = new Polygon(polygon);
    const crossing = outline.findCrossing();
    if (crossing) {
      report.fault(["polygon", crossing[1]], `The polygon crosses itself, after corners ${crossing.join(" and ")}.`);
    } else if (outline.area === 0) {
      report.fault(["polygon"], "The polygon has no area.");
    }
  },

  // Not world points: the bounds stay where they are in a warp.
  stored: {
    isNew: "IsNew",
    goal: "Goal",
    half: "Half",
    inside: "Inside",
    gap: "Gap",
    isInWing: "IsInWing",
    grip: "Grip",
    pull: "Pull",
  },
  start: () => ({
    isNew: true,
    goal: new Vector2(),
    half: new Vector2(),
    inside: new Vector2(),
    gap: new Vector2(),
    isInWing: false,
    // From 0 to 1, how firmly the target is kept on screen while the gap closes; and the move that last did so.
    grip: 1,
    pull: new Vector2(),
  }),

  update(pose, fields, frame, last) {
    const { min, max, polygon } = fields;
    const anchor = fields.anchor === undefined ? frame.scene : frame.findTarget(fields.anchor);
    if (!anchor) return;
    // The scene's x is never mirrored.
    const side = anchor === frame.scene ? 1 : frame.handedness;
    const { orthoWeight } = pose;
    const plane = fields.plane ?? (polygon && "xz");
    const halfHeight = fields.edges ? (pose.orthoHeight * orthoWeight) / 2 : 0;
    toAnchor(camera.copyFrom(pose.position), anchor, side);
    toAnchor(subject.copyFrom(frame.target.position), anchor, side);
    view.aim(pose.rotation, halfHeight * frame.aspectRatio, halfHeight, anchor, side);

    if (orthoWeight > 0 && !plane) {
      const isUpright = !!min && !!max && Math.min(max.x - min.x, max.z - min.z) < max.y - min.y;
      move.setAll(0);
      for (let index = 0; index < AXES.length; index++) {
        const share = view.shareOf(AXES[index], isUpright);
        if (share === 0) continue;
        keepInBox(findPlace(AXES[index], orthoWeight, min, max), orthoWeight, min, max);
        place.subtractInPlace(camera).scaleAndAddToRef(share, move);
      }
      return pose.trailTo(fromAnchor(camera.addInPlace(move), anchor, side));
    }

    const normal = findPlace(plane === "xy" ? "z" : "y", orthoWeight, min, max);
    if (polygon) {
      const second = plane === "xz" ? "z" : "y";
      const { gap, pull } = last;
      const shape = polygons.get(polygon) ?? { outline: new Polygon(polygon), wings: new Wings(polygon) };
      const { outline, wings } = shape;
      polygons.set(polygon, shape);
      outline.confine(goal.set(place.x, place[second]), half.set(reach.x, reach[second]), inside);
      // A box may hold the plane of play away from the target, which is then seen against another part of it.
      if (normal && middle[normal] !== 0)
        middle.scaleAndAddToRef((place[normal] - subject[normal]) / middle[normal], subject);
      wings.watch(goal, half, seen.set(subject.x, subject[second]), normal && view, second);
      const isFollowed = wings.isInBounds || last.isInWing;
      const isInWing = isFollowed && wings.follow(inside);
      // Taking hold of a target that is off screen, or letting go, would be a jump if it were done at once.
      const change = last.isNew || fields.time <= 0 ? 1 : frame.dt / fields.time;
      last.grip = isFollowed ? Math.min(last.grip + change, 1) : 0;
      if (!isFollowed) gap.addInPlace(pull);
      gap.scaleInPlace(trail(1, 0, frame.dt, fields.time));
      // In a convex outline the place moves no farther than its causes do.
      const cause = Vector2.Distance(goal, last.goal) + 4 * Vector2.Distance(half, last.half);
      const step = last.isNew ? 0 : Vector2.Distance(inside, last.inside);
      if (isInWing || last.isInWing) {
        const excess =
          step > MAX_GAIN * cause ? trail(1, 0, frame.dt / 2, fields.time) * (1 - (MAX_GAIN * cause) / step) : 0;
        gap.addInPlace(last.inside.subtractToRef(inside, before).scaleInPlace(excess));
      } else if (step > cause + 0.001) {
        const since = findHop(outline, last.goal, last.inside) * frame.dt;
        gap.addInPlace(before.subtractInPlace(after).scaleInPlace(trail(1, 0, since, fields.time)));
      }
      last.isNew = false;
      last.isInWing = isInWing;
      last.goal.copyFrom(goal);
      last.half.copyFrom(half);
      last.inside.copyFrom(inside);
      pull.copyFrom(inside.addInPlace(gap));
      wings.hold(inside, last.grip);
      inside.subtractToRef(pull, pull);
      place.x = inside.x;
      place[second] = inside.y;
    }
    keepInBox(normal, orthoWeight, min, max);
    pose.trailTo(fromAnchor(place, anchor, side));
  },
});

/**
 * Leaves in `place` the middle of what must be kept inside, and its size in `reach`. That is on the plane of play, whose
 * axis is given back, if an orthographic view looks at it. Otherwise it is at the camera.
 */
function findPlace(axis: Axis, orthoWeight: number, min?: Vector3, max?: Vector3): Axis | undefined {
  const gap = limit(subject[axis], 0, min?.[axis], max?.[axis]) - camera[axis];
  const normal = orthoWeight > 0 && view.faces(axis, subject[axis] - camera[axis]) ? axis : undefined;
  view.cast(normal, gap * orthoWeight);
  camera.addToRef(middle, place);
  return normal;
}

/** Moves `place` into the box, and then back to the camera, which may stand as far from the plane of play as it likes. */
function keepInBox(normal: Axis | undefined, orthoWeight: number, min?: Vector3, max?: Vector3): void {
  const depth = normal ? place[normal] : 0;
  place.x = limit(place.x, reach.x, min?.x, max?.x);
  place.y = limit(place.y, reach.y, min?.y, max?.y);
  place.z = limit(place.z, reach.z, min?.z, max?.z);
  if (normal) place[normal] = lerp(place[normal], depth, orthoWeight);
  place.subtractInPlace(middle);
}

/** Leaves the two ends of this frame's hop in `before` and `after`, and gives the share of the frame since then. */
function findHop(outline: Polygon, lastGoal: Vector2, lastInside: Vector2): number {
  before.copyFrom(lastInside);
  after.copyFrom(inside);
  let since = 0;
  for (let step = 0.5; step > 0.001; step /= 2) {
    between
      .copyFrom(lastGoal)
      .subtractInPlace(goal)
      .scaleInPlace(since + step);
    outline.confine(between.addInPlace(goal), half, found);
    const isAfter = Vector2.Distance(found, after) < Vector2.Distance(found, before);
    (isAfter ? after : before).copyFrom(found);
    if (isAfter) since += step;
  }
  return since;
}
