// The build shortens the library's internal names. It does so in this file too, and bundles the rest of the editor
// apart, so no other file of the editor may touch an internal member.
import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import { type Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Node } from "@babylonjs/core/node.js";
import type { CameraSystem } from "../../babylon/src/full/cameraSystem.js";
import { driverOf } from "../../babylon/src/host/driver.js";
import type { ObstacleOptions } from "../../babylon/src/obstacles/options.js";
import type { CameraContext } from "../../core/src/api/cameraContext.js";
import { Evaluator } from "../../core/src/api/evaluator.js";
import { type CameraAsset, compileAsset } from "../../core/src/asset/cameraAsset.js";
import type { DirectorDefinition } from "../../core/src/contracts/defineDirector.js";
import type { NodeDefinition } from "../../core/src/contracts/defineNode.js";
import { Angles } from "../../core/src/maths/angles.js";
import { Rail } from "../../core/src/maths/rail.js";
import type { Handedness } from "../../core/src/maths/space.js";
import { type CameraRecorder, Recorder } from "../../core/src/recording/recorder.js";
import { inspect } from "../../core/src/tooling/inspect.js";
import type { CameraSnapshot } from "../../core/src/tooling/snapshot.js";
import { whyPicked } from "../../core/src/tooling/why.js";
import { schemaOf } from "../../core/src/tooling/schema.js";
import type { CameraDebugger } from "../../debug/src/debugger.js";
import { outsideViews } from "../../debug/src/outsideView.js";

export { checkKeys } from "../../core/src/support/options.js";

/** The types that an asset may name, with the checks and the schema that follow from them. */
export interface AssetTypes {
  readonly nodes: readonly NodeDefinition[];
  readonly directors: readonly DirectorDefinition[];
  /** Throws a `CameraAssetError` that lists every fault. */
  parse(text: string): CameraAsset;
  createSchema(): object;
}

/** Those that an asset was read with: the game's own, and in a lean game only the built-ins that it has. */
export function typesOf(asset: CameraAsset): AssetTypes {
  const types = asset._types;
  return {
    nodes: [...types.nodes.values()],
    directors: [...types.directors.values()],
    parse: (text) => compileAsset(text, types),
    createSchema: () => schemaOf(types),
  };
}

/** As it was given, with its comments. For an asset that was given as an object, JSON with no spaces. */
export function textOf(asset: CameraAsset): string {
  return asset._definition.text;
}

export function isCameraSystem(value: unknown): boolean {
  return value instanceof Evaluator && value._host !== undefined;
}

export function isDisposed(cameras: CameraSystem): boolean {
  return driverOf(cameras.camera) !== cameras;
}

/** Lowest first, as in a snapshot. */
export function contextsOf(cameras: CameraSystem): CameraContext[] {
  return cameras._pipeline.contexts.map((state) => state.handle as CameraContext);
}

/** A lean system needs no feature for this, or for `startRecorder`. */
export function snapshotOf(cameras: CameraSystem): CameraSnapshot {
  return inspect(cameras._pipeline, whyPicked);
}

/** What a node does to the arm and up close, from calls and markup on it or above it. */
export function markupOf({ obstacles }: CameraSystem, node: Node): Pick<ObstacleOptions, "arm" | "near"> {
  return { arm: obstacles._get(node, "arm"), near: obstacles._get(node, "near") };
}

export function startRecorder(cameras: CameraSystem): CameraRecorder {
  return new Recorder(cameras._pipeline, {});
}

export function hideOverlay(debug: CameraDebugger, isHidden: boolean): void {
  debug._hideOverlay(isHidden);
}

interface DebuggerView {
  standIn: Camera | undefined;
  surface: HTMLElement;
  freeView(): { position: Vector3; rotation: Quaternion } | undefined;
  holdStill(): void;
  centreOn(clearArea: Element): void;
  bringIntoView(points: readonly Vector3[]): void;
}

/** Undefined while the system has no debugger. */
export function outsideViewOf(cameras: CameraSystem): DebuggerView | undefined {
  const view = outsideViews.get(cameras);
  if (!view) return undefined;
  return {
    standIn: view.standIn(),
    surface: view.surface,
    freeView: () => view.freeView(),
    holdStill: () => view.holdStill(),
    centreOn: (clearArea) => view.centreOn(clearArea),
    bringIntoView: (points) => view.bringIntoView(points),
  };
}

/** Places along the curve that a `Spline` rides: the same number of them however its points move. */
export function railThrough(points: readonly Vector3[], isClosed: boolean): Vector3[] {
  const rail = new Rail(points, isClosed);
  const steps = 16 * points.length;
  return Array.from({ length: steps + 1 }, (_, step) => {
    const place = new Vector3();
    rail.at((rail.length * step) / steps, place, new Vector3());
    return place;
  });
}

/** In degrees, as `Rotate` takes them. */
export function anglesOf(rotation: Quaternion, handedness: number): Record<"yaw" | "pitch" | "roll", number> {
  const { yaw, pitch, roll } = new Angles().read(rotation, handedness as Handedness);
  return { yaw, pitch, roll };
}
