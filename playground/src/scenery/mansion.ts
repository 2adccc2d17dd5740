import { PointLight } from "@babylonjs/core/Lights/pointLight.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { LevelKit, Point } from "./levelKit.js";
import { PALETTE, type Colour } from "./palette.js";

export const MANSION_START: Point = [0, 0, 4];

const WALL_HEIGHT = 5;
const DOOR_HEIGHT = 3;
const NIGHT = "#10141f";

type Span = readonly [fromX: number, fromZ: number, toX: number, toZ: number];

// prettier-ignore
const WALLS: readonly Span[] = [
  [-5, 0, -1.2, 0], [1.2, 0, 5, 0], [-5, 0, -5, 14], [5, 0, 5, 10], [-5, 14, 19, 14], [19, 2, 19, 14],
  [-5, 10, -1.2, 10], [1.2, 10, 13.8, 10], [16.2, 10, 19, 10], [11, 2, 11, 10], [11, 2, 19, 2],
];
// prettier-ignore
const DOORS: readonly Span[] = [[-0.9, 0, 0.9, 0], [-0.9, 10, 0.9, 10], [14.1, 10, 15.9, 10]];
/** Low hedges round the house keep the hero off its walls, so that the camera has room behind. */
// prettier-ignore
const BORDERS: readonly Span[] = [
  [-5.7, -0.7, -1.8, -0.7], [1.8, -0.7, 5.7, -0.7], [-5.7, 0.4, -5.7, 13.6], [5.7, 0.4, 5.7, 8.2], [5.7, 9.3, 10.3, 9.3],
  [10.3, 2.4, 10.3, 8.2], [10.3, 1.3, 19.7, 1.3], [19.7, 2.4, 19.7, 13.6], [-5.7, 14.7, 19.7, 14.7],
];

/** A hall, a gallery and a study, where the zones of the fixed-cameras preset are, in a garden. */
export function buildMansion(kit: LevelKit): void {
  const box = (name: string, colour: Colour, at: Point, size: Point): unknown => kit.box(name, { colour, at, size });
  const along = (name: string, span: Span, base: number, top: number, colour: Colour, width = 0.3): void => {
    const [fromX, fromZ, toX, toZ] = span;
    const size: Point = [toX - fromX + width, top - base, toZ - fromZ + width];
    box(name, colour, [(fromX + toX) / 2, base, (fromZ + toZ) / 2], size);
  };

  box("lawn", "grass", [7, -1.02, 3], [60, 1, 50]);
  box("hall floor", "chalk", [0, -0.2, 5], [10, 0.2, 10]);
  box("gallery floor", "bark", [7, -0.2, 12], [24, 0.2, 4]);
  box("study floor", "teal", [15, -0.2, 6], [8, 0.2, 8]);
  box("path", "sand", [0, -0.2, -6], [2.4, 0.2, 12]);
  box("carpet", "coral", [0, -0.19, 5], [2, 0.2, 10]);
  box("carpet", "coral", [7, -0.19, 12], [22, 0.2, 1.6]);
  for (const span of WALLS) {
    along("panelling", span, 0, 0.9, "bark", 0.34);
    along("wall", span, 0.9, WALL_HEIGHT, "slate");
  }
  for (const span of DOORS) along("lintel", span, DOOR_HEIGHT, WALL_HEIGHT, "slate");
  for (const span of BORDERS) along("border", span, 0, 0.6, "leaf", 1.1);

  for (const z of [2.5, 5.5, 8.5]) kit.pillar("column", { at: [4.3, 0, z], height: 5, radius: 0.35, colour: "chalk" });
  for (const z of [-3, -7, -11]) for (const x of [-2.6, 2.6]) box("hedge", "leaf", [x, 0, z], [1, 0.8, 2.6]);
  box("table", "bark", [-3.2, 0, 9.4], [1.8, 0.8, 0.7]);
  box("desk", "bark", [13.2, 0, 6], [1.1, 0.75, 2.4]);
  for (const z of [4, 6, 8]) box("bookcase", "bark", [11.4, 0, z], [0.5, 2.8, 1.7]);
  // It keeps the hero from standing right under the study's camera.
  box("chest", "bark", [18.2, 0, 2.8], [1.25, 0.6, 1.25]);
  kit.pillar("plinth", { at: [12.4, 0, 9], height: 1.1, radius: 0.3, colour: "chalk" });
  kit.box("idol", { at: [12.4, 1.1, 9], size: [0.3, 0.5, 0.3], yaw: 45, colour: "gold" });
  (["gold", "teal", "clay"] as const).forEach((colour, index) =>
    box("painting", colour, [4 + 3.5 * index, 1.5, 10.16], [1.6, 1.2, 0.1]),
  );

  for (const x of [0, 4, 8, 12, 16]) glow(kit.scene, [x, 2.4, 13.84], [1, 2, 0.04], "zenith");
  glow(kit.scene, [18.84, 2.4, 12], [0.04, 2.4, 1.4], "zenith");
  for (const x of [-1.8, 1.8, 13.2, 16.8]) glow(kit.scene, [x, 2.3, 9.78], [0.2, 0.35, 0.15], "gold");
}

/** Turns the day into night, with a lantern that goes along with `bearer`. */
export function fallNight(scene: Scene, bearer: TransformNode): void {
  scene.getMeshByName("sky")?.setEnabled(false);
  scene.fogColor = Color3.FromHexString(NIGHT);
  scene.clearColor = scene.fogColor.toColor4();
  scene.fogStart = 5;
  scene.fogEnd = 32;
  for (const light of scene.lights) light.intensity = 0.45;

  const lantern = new PointLight("lantern", new Vector3(0, 2.6, 0.3), scene);
  lantern.parent = bearer;
  lantern.diffuse = new Color3(1, 0.75, 0.45);
  lantern.range = 8;
}

function glow(scene: Scene, center: Point, [width, height, depth]: Point, colour: Colour): void {
  const material = new StandardMaterial("glow", scene);
  material.disableLighting = true;
  material.emissiveColor = Color3.FromHexString(PALETTE[colour]);
  const mesh = CreateBox("glow", { width, height, depth }, scene);
  mesh.position.fromArray(center);
  mesh.material = material;
}
