import "@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js";
import { VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import { DirectionalLight } from "@babylonjs/core/Lights/directionalLight.js";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight.js";
import { ShadowGenerator } from "@babylonjs/core/Lights/Shadows/shadowGenerator.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { Scene } from "@babylonjs/core/scene.js";
import { PALETTE } from "./palette.js";

const SKY_RADIUS = 500;

/** A gradient sky, haze, and a sun that casts shadows. */
export class Daylight {
  private readonly shadows: ShadowGenerator;
  private readonly sky: Mesh;

  constructor(private readonly scene: Scene) {
    const horizon = Color3.FromHexString(PALETTE.horizon);
    scene.clearColor = horizon.toColor4();
    scene.fogMode = Scene.FOGMODE_LINEAR;
    scene.fogColor = horizon;
    scene.fogStart = 20;
    scene.fogEnd = 220;
    this.sky = createSky(scene, horizon, Color3.FromHexString(PALETTE.zenith));

    const skyLight = new HemisphericLight("sky light", new Vector3(-0.2, 1, -0.3), scene);
    skyLight.diffuse = new Color3(0.7, 0.73, 0.83);
    skyLight.groundColor = new Color3(0.72, 0.66, 0.62);

    const sun = new DirectionalLight("sun", new Vector3(0.62, -0.72, 0.42).normalize(), scene);
    sun.diffuse = new Color3(0.44, 0.38, 0.25);
    sun.autoCalcShadowZBounds = true;
    sun.shadowOrthoScale = 0.01;

    this.shadows = new ShadowGenerator(2048, sun);
    this.shadows.usePercentageCloserFiltering = true;
    this.shadows.filteringQuality = ShadowGenerator.QUALITY_MEDIUM;
    this.shadows.bias = 0.0015;
    this.shadows.normalBias = 0.03;
  }

  /** For a large level: moves the haze and the sky out, so that things show up to this far away. */
  seeAsFarAs(distance: number): void {
    this.scene.fogEnd = distance;
    this.sky.scaling.setAll(Math.max(distance / SKY_RADIUS, 1));
  }

  addShadow(mesh: Mesh): void {
    mesh.receiveShadows = true;
    this.castShadow(mesh);
  }

  /** For what is too small or too round to receive shadows from so coarse a map. */
  castShadow(mesh: AbstractMesh): void {
    this.shadows.addShadowCaster(mesh, false);
  }
}

function createSky(scene: Scene, horizon: Color3, zenith: Color3): Mesh {
  const sky = CreateSphere("sky", { diameter: 2 * SKY_RADIUS, segments: 16, sideOrientation: Mesh.BACKSIDE }, scene);
  const positions = sky.getVerticesData(VertexBuffer.PositionKind)!;
  const colours: number[] = [];
  for (let index = 1; index < positions.length; index += 3) {
    const height = Math.max(0, positions[index] / SKY_RADIUS);
    colours.push(...Color3.Lerp(horizon, zenith, 1 - (1 - height) ** 3).asArray(), 1);
  }
  sky.setVerticesData(VertexBuffer.ColorKind, colours);

  const material = new StandardMaterial("sky", scene);
  material.disableLighting = true;
  material.emissiveColor = Color3.White();
  sky.material = material;
  sky.infiniteDistance = true;
  sky.applyFog = false;
  sky.isPickable = false;
  return sky;
}
