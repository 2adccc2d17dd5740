import type { LevelKit, Point } from "./levelKit.js";

export const YARD_START: Point = [0, 0, -11];

/** From the middle to the inner face of each outer wall. */
const HALF_WIDTH = 18;

/** A walled yard with the things that trouble a follow camera. */
export function buildYard(kit: LevelKit): void {
  kit.landscape();
  kit.box("floor", { at: [0, -1, 0], size: [2 * HALF_WIDTH + 2, 1, 2 * HALF_WIDTH + 2], colour: "sand" });
  outerWalls(kit);
  colonnade(kit);
  lowCorridor(kit);
  terrace(kit);
  looseWalls(kit);
}

function outerWalls(kit: LevelKit): void {
  const middle = HALF_WIDTH + 0.5;
  for (const side of [-1, 1]) {
    kit.box("outer wall", { at: [0, 0, side * middle], size: [2 * HALF_WIDTH, 4, 1], colour: "clay" });
    kit.box("outer wall", { at: [side * middle, 0, 0], size: [1, 4, 2 * HALF_WIDTH], colour: "clay" });
    for (const end of [-1, 1]) {
      kit.box("tower", { at: [side * middle, 0, end * middle], size: [3, 6, 3], colour: "chalk" });
    }
  }
}

function colonnade(kit: LevelKit): void {
  for (const x of [-3, 3]) {
    for (const z of [-2, 2, 6, 10]) kit.pillar("pillar", { at: [x, 0, z], height: 4, radius: 0.4, colour: "chalk" });
    kit.box("beam", { at: [x, 4, 4], size: [1, 0.5, 14], colour: "clay" });
  }
  for (const z of [-2, 2, 6, 10]) kit.box("rafter", { at: [0, 4.5, z], size: [8, 0.25, 0.5], colour: "chalk" });
}

function lowCorridor(kit: LevelKit): void {
  for (const x of [-10.25, -7.75]) kit.box("corridor wall", { at: [x, 0, 3], size: [0.5, 2.2, 12], colour: "teal" });
  kit.box("corridor roof", { at: [-9, 2.2, 3], size: [3.4, 0.3, 12.4], colour: "chalk" });
}

function terrace(kit: LevelKit): void {
  kit.slope("slope", { at: [9, 0, 0], size: [4, 2.5, 8], colour: "gold" });
  kit.box("terrace", { at: [10, 0, 8], size: [8, 2.5, 8], colour: "slate" });
  kit.box("terrace wall", { at: [10, 2.5, 11.75], size: [8, 3, 0.5], colour: "chalk" });
}

function looseWalls(kit: LevelKit): void {
  kit.box("corner wall", { at: [-11, 0, -9], size: [6, 3, 0.4], colour: "slate" });
  kit.box("corner wall", { at: [-13.8, 0, -11.2], size: [0.4, 3, 4], colour: "slate" });
  kit.box("thin wall", { at: [12, 0, -11], size: [0.1, 3, 6], colour: "teal", yaw: 25 });
  kit.box("crate", { at: [5.2, 0, -3.4], size: [1, 1, 1], colour: "teal", yaw: 20 });
  kit.box("crate", { at: [-5.6, 0, -2.6], size: [1, 1, 1], colour: "gold", yaw: -15 });
}
