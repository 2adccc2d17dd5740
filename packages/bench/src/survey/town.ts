import type { Level, LevelMesh, Point } from "../../../level/src/index.js";
import { createRandom, type Random } from "../../../survey/src/random.js";
import { around, fan, levelOf, meshOf, prism, Site, type Span, type Spot } from "./shapes.js";

/** A tile has 6,250 triangles, or 10 a square metre: 5,618 of ground, 216 in two rooms and 416 in eight pillars. */
const TILE = 25;
const QUADS_A_SIDE = 53;
const PILLAR_SIDES = 14;
const WALL = 0.3;
const BASE = -1;

const heightAt = ([x, z]: Spot): number =>
  0.5 * Math.sin(x / 7) * Math.cos(z / 9) + 0.08 * Math.sin(1.3 * x) * Math.sin(1.1 * z);

const onGround = (spot: Spot): Point => [spot[0], heightAt(spot), spot[1]];

function ground(column: number, row: number): number[] {
  const corner = (x: number, z: number): Point =>
    onGround([(column + x / QUADS_A_SIDE) * TILE, (row + z / QUADS_A_SIDE) * TILE]);
  return Array.from({ length: QUADS_A_SIDE ** 2 }, (_, at) => {
    const [x, z] = [at % QUADS_A_SIDE, Math.floor(at / QUADS_A_SIDE)];
    return fan([corner(x, z), corner(x, z + 1), corner(x + 1, z + 1), corner(x + 1, z)]);
  }).flat();
}

/** Four walls and a roof, with a doorway at each end. */
function room(random: Random, middle: Spot): number[] {
  const site = new Site(middle, random(0, Math.PI));
  const [width, depth] = [random(5, 8), random(5, 8)];
  const [doorTop, ceiling] = [heightAt(middle) + 2.6, heightAt(middle) + random(3, 4)];
  const box = (across: Span, along: Span, bottom = BASE, top = ceiling): number[] =>
    prism(site.rectangle(across, along), bottom, top);
  const walls = [-1, 1].flatMap((side) => {
    const end = around((side * (depth - WALL)) / 2, WALL);
    const door = around(random(-1, 1), random(1.3, 2));
    return [
      ...box(around((side * (width + WALL)) / 2, WALL), around(0, depth)),
      ...box([-width / 2, door[0]], end),
      ...box([door[1], width / 2], end),
      ...box(door, end, doorTop),
    ];
  });
  return [...walls, ...box(around(0, width + 2 * WALL), around(0, depth), ceiling, ceiling + WALL)];
}

function pillar(random: Random, [x, z]: Spot): number[] {
  const middle: Spot = [x + random(-1.5, 1.5), z + random(-1.5, 1.5)];
  const radius = random(0.2, 0.7);
  const outline = Array.from({ length: PILLAR_SIDES }, (_, at) =>
    new Site(middle, (2 * Math.PI * at) / PILLAR_SIDES).toMap([0, radius]),
  );
  return prism(outline, BASE, random(3, 6));
}

/** Uneven ground with rooms and pillars. Its width and depth are multiples of 25 m. */
export function town(width: number, depth: number): Level {
  const random = createRandom(1);
  const meshes: LevelMesh[] = [];
  const add = (kind: string, triangles: number[]): void =>
    void meshes.push(meshOf(`${kind} ${meshes.length}`, triangles));
  for (let row = 0; row < depth / TILE; row++) {
    for (let column = 0; column < width / TILE; column++) {
      const spot = (x: number, z: number): Spot => [(column + x) * TILE, (row + z) * TILE];
      add("ground", ground(column, row));
      for (const near of [0.25, 0.75]) {
        add("room", room(random, spot(near, near)));
        for (const x of around(near, 0.25))
          for (const z of around(1 - near, 0.25)) add("pillar", pillar(random, spot(x, z)));
      }
    }
  }
  return levelOf(meshes, onGround([width / 2, depth / 2]));
}
