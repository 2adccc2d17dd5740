import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import type { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import { Ray } from "@babylonjs/core/Culling/ray.core.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { Zone, ZoneShape } from "../../../core/src/contracts/world.js";
import { CameraSystemEvaluator } from "../../../core/src/full/cameraSystemEvaluator.js";
import { checkKeys } from "../../../core/src/support/options.js";
import { fadingFeature } from "../features/fading/feature.js";
import { collidersFeature } from "../features/havok/collidersFeature.js";
import { havokFeature } from "../features/havok/feature.js";
import { inputFeature } from "../features/input/feature.js";
import { moveFeature } from "../features/input/moving/feature.js";
import { lazyPostProcessingFeature } from "../features/postProcess/lazyFeature.js";
import { driverOf } from "../host/driver.js";
import { Host } from "../host/host.js";
import type { CameraInputSettings } from "../host/inputSettings.js";
import { type CameraSystemOptions, evaluatorOptionsOf, SYSTEM_KEYS } from "../host/options.js";
import type { Obstacles } from "../obstacles/obstacles.js";
import { toZone } from "../targets/meshZone.js";
import type { CameraTarget } from "../targets/targets.js";

/** Drives one Babylon camera from camera assets, with the scene's input and Havok bodies. */
export class CameraSystem extends CameraSystemEvaluator<CameraTarget> {
  /** The Babylon camera that is driven. */
  readonly camera: TargetCamera;
  /** Input settings. Changes apply at once. */
  readonly input: CameraInputSettings;
  /** What blocks this camera, and what fades for it. */
  readonly obstacles: Obstacles;
  /** The line of sight without shake, for `scene.pickWithRay`. */
  override readonly aimRay: Ray = new Ray(Vector3.Zero(), Vector3.Forward());

  /** The system, full or lean, that drives a camera, if any does. */
  static for(camera: Camera | null | undefined): CameraSystem | undefined {
    return driverOf(camera) as CameraSystem | undefined;
  }

  constructor(scene: Scene, options: CameraSystemOptions = {}) {
    checkKeys("CameraSystem", options, SYSTEM_KEYS);
    super(evaluatorOptionsOf("CameraSystem", scene, options));
    const features = [
      inputFeature(),
      moveFeature(),
      havokFeature(),
      collidersFeature(),
      fadingFeature(),
      lazyPostProcessingFeature(),
    ];
    const host = (this._host = new Host(this, scene, options, features));
    this.camera = host.camera;
    this.input = host.input;
    this.obstacles = host.obstacles;
  }

  /** Names a zone for `inside('name')`: a box, a sphere, or a closed mesh, which may move. Null takes it away. */
  override setZone(name: string, zone: AbstractMesh | Zone | ZoneShape | null): void {
    super.setZone(name, toZone(zone));
  }
}
