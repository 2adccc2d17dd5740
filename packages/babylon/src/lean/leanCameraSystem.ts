import type { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import { Ray } from "@babylonjs/core/Culling/ray.core.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { Evaluator } from "../../../core/src/api/evaluator.js";
import { typeTable } from "../../../core/src/asset/assetTypes.js";
import type { DirectorDefinition } from "../../../core/src/contracts/defineDirector.js";
import type { NodeDefinition } from "../../../core/src/contracts/defineNode.js";
import type { Zone, ZoneShape } from "../../../core/src/contracts/world.js";
import { single } from "../../../core/src/directors/single.js";
import type { CameraRecorder, RecordOptions } from "../../../core/src/recording/recorder.js";
import { checkKeys } from "../../../core/src/support/options.js";
import type { CameraSnapshot } from "../../../core/src/tooling/snapshot.js";
import { CameraFeature, type FeatureName } from "../host/feature.js";
import { Host } from "../host/host.js";
import type { CameraInputSettings } from "../host/inputSettings.js";
import { type CameraSystemOptions, evaluatorOptionsOf, SYSTEM_KEYS } from "../host/options.js";
import type { Obstacles } from "../obstacles/obstacles.js";
import { toZone } from "../targets/meshZone.js";
import type { CameraTarget } from "../targets/targets.js";
import { adviseOnFeature, adviseOnType } from "./advice.js";
import { withStandIns } from "./standIns.js";

export interface LeanOptions extends CameraSystemOptions {
  /** The types of node that assets may name: built-in ones, such as `lagNode`, and your own. */
  nodes?: readonly NodeDefinition[];
  /** Likewise for directors. `Single` is always there. */
  directors?: readonly DirectorDefinition[];
  /** Such as `havokFeature()`. */
  features?: readonly CameraFeature[];
}

const CALL = "createCameraSystem";

/** A camera system with only the types and features that it was given. It goes wherever a `CameraSystem` does. */
export class LeanCameraSystem extends Evaluator<CameraTarget> {
  /** The Babylon camera that is driven. */
  readonly camera: TargetCamera;
  /** Input settings. Changes apply at once. */
  readonly input: CameraInputSettings;
  /** What blocks this camera, and what fades for it. */
  readonly obstacles: Obstacles;
  /** The line of sight without shake, for `scene.pickWithRay`. */
  override readonly aimRay: Ray = new Ray(Vector3.Zero(), Vector3.Forward());
  /** @internal */
  declare _host: Host;

  /** @internal */
  constructor(scene: Scene, options: LeanOptions) {
    checkKeys(CALL, options, [...SYSTEM_KEYS, "nodes", "directors", "features"]);
    const { nodes = [], directors = [], features = [] } = options;
    checkList("nodes", nodes, "lagNode", (node) => node?.fields && (node.update ?? node.steer));
    checkList("directors", directors, "priorityQueueDirector", (director) => director?.fields && director.pick);
    checkList("features", features, "havokFeature()", (feature) => feature instanceof CameraFeature);
    super(
      { nodes: typeTable(nodes), directors: typeTable([single], directors), adviseOn: adviseOnType },
      evaluatorOptionsOf(CALL, scene, options),
    );
    this._pipeline.createRide = () => refuse("A carrier or an up", "carriers");
    this._pipeline.planDetour = () => refuse('The path "around"', "around");
    const host = (this._host = new Host(this, scene, options, withStandIns(features)));
    this.camera = host.camera;
    this.input = host.input;
    this.obstacles = host.obstacles;
  }

  /** Names a zone for `inside('name')`: a box, a sphere, or a closed mesh, which may move. Null takes it away. */
  override setZone(name: string, zone: AbstractMesh | Zone | ZoneShape | null): void {
    super.setZone(name, toZone(zone));
  }

  /** A JSON snapshot for tools. Its shape is unstable. It needs `inspectFeature()`. */
  inspect(): CameraSnapshot {
    return this._host.hooks.find((hooks) => hooks.inspect)?.inspect?.() ?? refuse("inspect()", "inspect");
  }

  /** Starts to record, and keeps the latest play. It needs `recordingFeature()`. */
  record(options: RecordOptions = {}): CameraRecorder {
    const record = this._host.hooks.find((hooks) => hooks.record)?.record;
    return record ? record(options) : refuse("record()", "recording");
  }
}

/** Makes a camera system that adds to a bundle only the nodes, directors and features that it is given. */
export function createCameraSystem(scene: Scene, options: LeanOptions = {}): LeanCameraSystem {
  return new LeanCameraSystem(scene, options);
}

function refuse(asker: string, name: FeatureName): never {
  throw new Error(adviseOnFeature(asker, name));
}

function checkList<T>(key: string, list: readonly T[], example: string, isRight: (item: T) => unknown): void {
  if (!Array.isArray(list)) throw new TypeError(`${CALL}: ${key} must be a list, such as [${example}].`);
  const at = list.findIndex((item) => !isRight(item));
  if (at >= 0) throw new TypeError(`${CALL}: ${key}[${at}] must be something like ${example}.`);
}
