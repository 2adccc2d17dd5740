// Traps for a bare spring arm, which rises at 15° from the head and keeps 0.25 m round itself.
import type { NamedAsset } from "../../../survey/src/index.js";
import { createRandom, type Random } from "../../../survey/src/random.js";
import { type Course, HEAD, type Trap } from "./course.js";
import { around, levelOf, meshOf, prism, rectangle, Site, type Span } from "./shapes.js";

const ARM = 4;
/** The arm, the room round the camera, and a frame's run, since a pop is seen a frame late. */
const REACH = ARM + 0.25 + 0.1;
const WALL = 0.2;

const nodes = [{ type: "Offset", offset: [0, HEAD, 0] }, { type: "BoomArm", length: ARM }, { type: "Occlusion" }];
export const BARE_ARM: NamedAsset = { name: "A bare spring arm", source: { rigs: { arm: { nodes } } } };

/** A trap's boxes, within a rectangle of this width and depth about its middle. */
interface Plan {
  width: number;
  depth: number;
  boxes: Record<string, [across: Span, up: Span, along: Span]>;
}

/** The head is never over 0.75 m from a side, so an arm that points at the nearer one is under 1 m long. */
function deadEnd(random: Random): Plan {
  const [width, depth] = [random(1.1, 1.5) + 2 * WALL, random(2.2, 3.6)];
  const up: Span = [0, random(2.9, 3.6)];
  const side = width / 2 - WALL / 2;
  return {
    width,
    depth,
    boxes: {
      "left wall": [around(-side, WALL), up, around(0, depth)],
      "right wall": [around(side, WALL), up, around(0, depth)],
      "end wall": [around(0, width - 2 * WALL), up, [depth / 2 - WALL, depth / 2]],
    },
  };
}

/**
 * The arm meets an underside of 2.3 m when the head is 1.7 m past it, and so loses over half its length at once.
 * There are no posts, which would be traps of their own.
 */
function lintel(random: Random): Plan {
  const [width, depth, underside] = [random(1.8, 3.2), random(0.25, 0.7), random(2, 2.3)];
  return { width, depth, boxes: { beam: [around(0, width), [underside, random(3, 3.6)], around(0, depth)] } };
}

/** It is taller than the camera is high, so the arm is cut short whenever it sweeps across. */
function pillar(random: Random): Plan {
  const [width, depth] = [random(0.5, 1.2), random(0.5, 1.2)];
  return { width, depth, boxes: { shaft: [around(0, width), [0, random(3, 5)], around(0, depth)] } };
}

const PLANNERS = [
  ["dead end", deadEnd],
  ["lintel", lintel],
  ["pillar", pillar],
] as const;

/** Flat ground with no wall at its rim. Each row has one trap of each kind, with open ground between their regions. */
export function armCourse(seed: number, rows: number): Course {
  const random = createRandom(seed);
  const traps: Trap[] = [];
  const meshes = [];
  let [right, far] = [0, 0];
  for (let row = 1; row <= rows; row++) {
    const plots = PLANNERS.map(([kind, planner]) => {
      const plan = planner(random);
      const size = Math.hypot(plan.width, plan.depth) + 2 * REACH + random(0.3, 1.5);
      return { kind, plan, size, order: random() };
    }).sort((a, b) => a.order - b.order);
    const rowDepth = Math.max(...plots.map(({ size }) => size));
    let left = 0;
    for (const { kind, plan, size } of plots) {
      const site = new Site([left + size / 2, far + size / 2 + random(0, rowDepth - size)], random(0, 2 * Math.PI));
      const name = `${kind} ${seed}.${row}`;
      const own = Object.entries(plan.boxes).map(([part, [across, up, along]]) =>
        meshOf(`${name} ${part}`, prism(site.rectangle(across, along), ...up)),
      );
      const outline = site.rectangle(around(0, plan.width), around(0, plan.depth));
      traps.push({ kind, name, middle: site.middle, meshes: own.map((mesh) => mesh.name), outline, reach: REACH });
      meshes.push(...own);
      left += size;
    }
    right = Math.max(right, left);
    far += rowDepth;
  }
  meshes.push(meshOf("ground", prism(rectangle([0, right], [0, far]), -1, 0)));
  return { level: levelOf(meshes, [1, 0, 1]), asset: BARE_ARM, traps };
}
