import type { LevelKit } from "./levelKit.js";

/** From the middle to the inner face of each outer wall. */
const HALF_WIDTH = 50;
const HALF_LENGTH = 75;

/** A walled driving ground. Straight up the middle are a tunnel and a jump; a hill is left and a slalom right. */
export function buildCircuit(kit: LevelKit): void {
  kit.landscape(150);
  kit.box("ground", { at: [0, -1, 0], size: [2 * HALF_WIDTH + 2, 1, 2 * HALF_LENGTH + 2], colour: "sand" });
  for (const side of [-1, 1]) {
    kit.box("outer wall", { at: [0, 0, side * (HALF_LENGTH + 1)], size: [2 * HALF_WIDTH, 7, 2], colour: "clay" });
    kit.box("outer wall", { at: [side * (HALF_WIDTH + 1), 0, 0], size: [2, 7, 2 * HALF_LENGTH], colour: "clay" });
    for (const end of [-1, 1]) {
      kit.box("tower", { at: [side * HALF_WIDTH, 0, end * HALF_LENGTH], size: [6, 11, 6], colour: "chalk" });
    }
    kit.box("tunnel wall", { at: [side * 4.5, 0, -18], size: [1, 3.6, 24], colour: "slate" });
    kit.slope("hillside", { at: [-26, 0, side * 17], size: [16, 6, 22], colour: "grass", yaw: side > 0 ? 180 : 0 });
  }
  kit.box("tunnel roof", { at: [0, 3.6, -18], size: [11, 0.6, 25], colour: "chalk" });
  kit.box("hilltop", { at: [-26, 0, 0], size: [16, 6, 12], colour: "grass" });
  kit.slope("jump", { at: [0, 0, 16], size: [8, 2.2, 10], colour: "gold" });
  kit.slope("jump", { at: [38, 0, 0], size: [8, 2.2, 10], colour: "gold", yaw: 180 });
  kit.box("loose wall", { at: [-22, 0, 52], size: [16, 3, 1], colour: "teal", yaw: -25 });
  for (const z of [-36, -18, 0, 18, 36]) {
    kit.pillar("pylon", { at: [22, 0, z], height: 5, radius: 0.9, colour: z % 36 ? "chalk" : "coral" });
  }
}
