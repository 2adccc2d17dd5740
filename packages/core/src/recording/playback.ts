import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { CameraContext, ParameterInput } from "../api/cameraContext.js";
import type { NamedTargets } from "../api/commands.js";
import { Evaluator } from "../api/evaluator.js";
import type { AssetTypes } from "../asset/assetTypes.js";
import type { CameraAsset } from "../asset/cameraAsset.js";
import type { LayerName } from "../contracts/events.js";
import { LOOK_DEVICES } from "../contracts/playerInput.js";
import type { CollisionQueries, Target, TargetLens } from "../contracts/world.js";
import { addAllParts } from "../runtime/allParts.js";
import type { AssetReference, Checkpoint, RecordedCommand, RecordedFrame, TargetId } from "./format.js";
import { RecordedWorld } from "./recordedWorld.js";
import { restoreCheckpoint } from "./restore.js";
import type { StateLoader } from "./storedState.js";

export interface PlaybackSources {
  recorded(reference: AssetReference): CameraAsset;
  /** The same, unless it is to be played with another asset in its place. */
  played(reference: AssetReference): CameraAsset;
  readonly collision: CollisionQueries | undefined;
  readonly types: AssetTypes;
  readonly loader: StateLoader;
}

/** One run through a recording from its start. It stands in for the game: its calls, targets and physics. */
export class Playback {
  readonly cameras: Evaluator;
  readonly world: RecordedWorld = new RecordedWorld();
  private readonly contexts = new Map<number, CameraContext>();
  private readonly targets = new Map<number, Target>();
  private samples = new Map<number, number[]>();

  constructor(
    start: Checkpoint,
    private readonly sources: PlaybackSources,
  ) {
    this.cameras = new Evaluator(sources.types);
    addAllParts(this.cameras._pipeline);
    // A rig that failed in the game fails here too, and `inspect` shows it.
    this.cameras.onErrorObservable.add(() => undefined);
    const find = { asset: sources.recorded, target: (id: TargetId) => this.target(id) };
    restoreCheckpoint(this.cameras._pipeline, start, find, sources.loader).forEach((context, index) => {
      const asset = sources.played(start.contexts[index].asset);
      if (asset !== context.asset) context.reload(asset);
      this.contexts.set(context.id, context.handle as CameraContext);
    });
  }

  play(frame: RecordedFrame): void {
    const { cameras } = this;
    const { frame: state } = cameras._pipeline;
    this.samples = new Map(frame.targets.map((sample) => [sample[0], sample]));
    this.world.beginFrame(frame);
    state.probe.tap = this.world;
    cameras.collision = this.sources.collision ?? (frame.answers && this.world) ?? null;
    cameras.aspectRatio = frame.aspectRatio;
    cameras.motionScale = frame.motionScale;
    state.zones.clear();
    const zones = [...(frame.zones ?? [])];
    for (const [name] of zones) {
      const next = (type: string): unknown => {
        const fits = ([other, answer]: [string, unknown]): boolean => other === name && typeof answer === type;
        return (zones.splice(zones.findIndex(fits) >>> 0, 1)[0] ?? frame.zones?.find(fits))?.[1];
      };
      state.zones.set(name, { contains: () => !!next("boolean"), signedDistance: () => Number(next("number") ?? 0) });
    }

    // A checkpoint may have been taken between a call and its frame, so these are set and not added to.
    state.hasLooked = frame.look !== undefined;
    [state.lookYaw, state.lookPitch] = frame.look ?? [0, 0];
    state.zoom = frame.zoom ?? 1;
    state.device = LOOK_DEVICES[frame.device?.[0] ?? 0];
    if (frame.move) state.move.fromArray(frame.move);
    if (frame.cursor) cameras.setCursor(frame.cursor[0], frame.cursor[1]);
    if (frame.drag) state.drag.fromArray(frame.drag);
    state.fovOffset = frame.fovOffset ?? 0;
    if (frame.cut) cameras.cut();
    cameras._realDt = frame.realDt;
    cameras.update(frame.dt);
  }

  run(command: RecordedCommand): void {
    const { cameras, sources } = this;
    const pipeline = cameras._pipeline;
    if (command[0] === "warp") return cameras.warp(Vector3.FromArray(command[1]));
    if (command[0] === "impulse") {
      const [, position, strength, radius, duration, frequency] = command;
      return cameras.impulse({
        position: position ? Vector3.FromArray(position) : undefined,
        strength,
        radius,
        duration,
        frequency,
      });
    }
    if (command[0] === "push") {
      const [, id, reference, named, values, change] = command;
      const asset = sources.played(reference);
      const targets = this.named(named);
      const parameters = Object.fromEntries(Object.entries(values).filter(([name]) => name in asset.parameters));
      pipeline.lastId = id - 1;
      const parent = change.parent === undefined ? undefined : this.contexts.get(change.parent);
      return void this.contexts.set(id, cameras.push(asset, { ...change, targets, parameters, parent }));
    }

    const context = this.contexts.get(command[1]);
    // A call on a context that was long gone at the checkpoint changed nothing.
    if (!context) return;
    switch (command[0]) {
      case "set":
        return context.set(command[2], command[3] as ParameterInput);
      case "priority":
        return void (context.priority = command[2]);
      case "setCarrier":
        return context.setCarrier(this.target(command[2]), { time: command[3] });
      case "setUp":
        return context.setUp(command[2] && Vector3.FromArray(command[2]), { time: command[3] });
      case "fire":
        return context.fire(command[2]);
      case "setTarget":
        return context.setTarget(command[2], this.targetOrList(command[3]), command[4]);
      case "addRig": {
        const [, , id, names, layer, reference, parameters, change, named = []] = command;
        const asset = reference === null ? undefined : sources.played(reference);
        pipeline.lastId = id - 1;
        return void context.addRig(names, layer as LayerName, {
          ...change,
          asset,
          parameters: parameters ?? undefined,
          targets: this.named(named),
        });
      }
      case "removeRig":
        return context._removeRig(command[2], command[3]);
      case "setView":
        return context.setView(command[2]);
      case "seek":
        return context.sequence.seek(command[2]);
      case "reload":
        return context.reload(sources.played(command[2]));
      case "activate":
      case "remove":
        return context[command[0]](command[2]);
      default:
        throw new RangeError("It has a command of an unknown kind.");
    }
  }

  private named(named: NamedTargets<TargetId>): Record<string, Target | Target[] | null> {
    return Object.fromEntries(named.map(([name, ids]) => [name, this.targetOrList(ids)]));
  }

  private targetOrList(ids: TargetId | TargetId[]): Target | Target[] | null {
    return Array.isArray(ids) ? ids.map((id) => this.target(id) as Target) : this.target(ids);
  }

  private target(id: TargetId): Target | null {
    if (id === null) return null;
    const target: Target & { lens?: TargetLens } = this.targets.get(id) ?? {
      sample: (position, rotation) => {
        const sample = this.samples.get(id);
        if (!sample) return false;
        position.fromArray(sample, 1);
        rotation.fromArray(sample, 4);
        const [fov, near, far, orthoHeight] = sample.slice(8);
        target.lens = fov === undefined ? undefined : { fov, near, far, orthoHeight };
        return true;
      },
    };
    this.targets.set(id, target);
    return target;
  }
}
