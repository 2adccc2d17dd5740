import type { LevelMesh, Point } from "../../../level/src/index.js";
import { createRandom, type Random } from "../../../survey/src/random.js";
import { DEGREES } from "../tour/geometry.js";
import { type Course, HEAD, type Trap } from "./course.js";
import {
  around,
  between,
  clip,
  distanceTo,
  edgesOf,
  levelOf,
  meshOf,
  type Outline,
  prism,
  rectangle,
  Site,
  type Span,
  type Spot,
} from "./shapes.js";

const PLOT = 10;
const ROWS = 2;
const BASE = -4;
/** The part of a hole's floor that a character keeps off, by its walls. */
const MARGIN = 0.5;
/** In square metres: the least floor of a hole on which the hero is hidden. */
const LEAST_HIDDEN = 1;

interface Hole {
  site: Site;
  across: Span;
  /** The flat floor, and then the ramp that leads out, lie along the hole. */
  floor: Span;
  ramp: Span;
  depth: number;
  opening: Outline;
}

/** The head is hidden if its line to the camera comes up to ground level outside the opening. The chest is lower still. */
function hiddenArea({ site, across, floor, depth, opening }: Hole, [x, y, z]: Point): number {
  const step = 0.1;
  const share = (depth - HEAD) / (y + depth - HEAD);
  let area = 0;
  for (let side = across[0] + MARGIN + step / 2; side < across[1] - MARGIN; side += step) {
    for (let along = floor[0] + MARGIN + step / 2; along < floor[1]; along += step) {
      if (distanceTo(opening, between(site.toMap([side, along]), [x, z], share)) > 0) area += step * step;
    }
  }
  return area;
}

function digHole(random: Random, [x, z]: Spot, camera: Point): Hole {
  for (;;) {
    const [width, flat, depth] = [random(2, 3), random(2, 3), random(2.2, 2.8)];
    const length = flat + depth / Math.tan(random(31, 36) / DEGREES);
    const slack = (PLOT - Math.hypot(width, length)) / 2 - 0.6;
    const site = new Site([x + random(-slack, slack), z + random(-slack, slack)], random(0, 2 * Math.PI));
    const [across, along] = [around(0, width), around(0, length)];
    const foot = along[0] + flat;
    const hole: Hole = {
      site,
      across,
      floor: [along[0], foot],
      ramp: [foot, along[1]],
      depth,
      opening: site.rectangle(across, along),
    };
    if (hiddenArea(hole, camera) >= LEAST_HIDDEN) return hole;
  }
}

function meshesOf(name: string, { site, across, floor, ramp, depth, opening }: Hole, plot: Outline): LevelMesh[] {
  let rest = plot;
  const banks = edgesOf(opening).flatMap(([from, to]) => {
    const bank = clip(rest, [from, to]);
    rest = clip(rest, [to, from]);
    return prism(bank, BASE, 0);
  });
  return [
    meshOf(`${name} banks`, banks),
    meshOf(`${name} floor`, prism(site.rectangle(across, floor), BASE, -depth)),
    meshOf(`${name} ramp`, prism(site.rectangle(across, ramp), BASE, [-depth, 0, 0, -depth])),
  ];
}

/** Flat ground with two rows of holes, and a fixed camera. Nothing stands on the ground, so only a hole can hide the hero. */
export function holeCourse(seed: number, columns: number): Course {
  const random = createRandom(seed);
  const width = columns * PLOT;
  // From this far back, all the ground is within 33° of the view's middle sideways, and 15° up or down.
  const back = Math.max(width, 2 * PLOT) * random(0.8, 1);
  const camera: Point = [width / 2, back * random(0.35, 0.5), -back];
  const pitch = Math.atan2(camera[1], back + (ROWS * PLOT) / 2) * DEGREES;
  const nodes = [
    { type: "Attach", position: camera },
    { type: "Rotate", pitch },
    { type: "Lens", fov: 60, far: 10 * back },
  ];

  const traps: Trap[] = [];
  const meshes: LevelMesh[] = [];
  for (let at = 0; at < ROWS * columns; at++) {
    const [x, z] = [((at % columns) + 0.5) * PLOT, (Math.floor(at / columns) + 0.5) * PLOT];
    const name = `hole ${seed}.${at + 1}`;
    const hole = digHole(random, [x, z], camera);
    const own = meshesOf(name, hole, rectangle(around(x, PLOT), around(z, PLOT)));
    const names = own.map((mesh) => mesh.name);
    traps.push({ kind: "hole", name, middle: hole.site.middle, meshes: names, outline: hole.opening, reach: 0 });
    meshes.push(...own);
  }
  const asset = { name: "A fixed shot", source: { rigs: { shot: { nodes } } } };
  return { level: levelOf(meshes, [1, 0, 1]), asset, traps };
}
