import { Quaternion, Vector2, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Plan } from "../collision/avoidance/plan.js";
import type { Pose } from "../contracts/pose.js";
import type { Move } from "../maths/move.js";
import type { ContextState } from "../runtime/contexts/contextState.js";
import type { MainEntry } from "../runtime/layers/mainEntry.js";
import type { Pipeline } from "../runtime/pipeline.js";
import type { NodeList } from "../runtime/rigs/nodeList.js";
import type { Tracker } from "../runtime/tracker.js";
import type {
  AppearanceSnapshot,
  AvoidSnapshot,
  CameraSnapshot,
  ContextSnapshot,
  DirectorStep,
  NodeSnapshot,
  Numbers,
  PoseSnapshot,
  RigSnapshot,
  TargetsSnapshot,
} from "./snapshot.js";
import type { whyPicked } from "./why.js";

/** Tools pass it in, so that a game does not carry it. */
type Why = typeof whyPicked | undefined;

/** JSON has no negative zero. */
const numbers = (values: ArrayLike<number>): Numbers => Array.from(values, (value) => value + 0);
const point = (vector: Vector3): Numbers => numbers(vector.asArray());

const placeOf = (vector: Vector3, toScene?: Move): Numbers => point(toScene?.point(vector.clone()) ?? vector);

function inspectPose(pose: Pose, toScene?: Move): PoseSnapshot {
  const { position, rotation, pivot, focus, fov, near, far, orthoHeight, orthoWeight } = toScene
    ? pose.clone()._move(toScene)
    : pose;
  const places = { position: point(position), pivot: point(pivot), focus: point(focus) };
  return { ...places, rotation: numbers(rotation.asArray()), fov, near, far, orthoHeight, orthoWeight };
}

function inspectPlan(
  { outlook: { forecast }, search: { swing, lift }, arms, armCount }: Plan,
  toScene: Move,
): AvoidSnapshot {
  return {
    path: forecast.points.slice(0, forecast.count).map((place) => placeOf(place, toScene)),
    arms: arms.slice(0, armCount).map(({ from, to }) => ({ from: placeOf(from, toScene), to: placeOf(to, toScene) })),
    goal: { swing: swing.goal + 0, lift: lift.goal + 0 },
    bend: { swing: swing.arm.value + 0, lift: lift.arm.value + 0 },
  };
}

function inspectTargets(named: [string, Tracker][], toScene: Move): TargetsSnapshot {
  const targets: [string, TargetsSnapshot[string]][] = [];
  const add = (name: string, { isAlive, position, rotation, heading, speed }: Tracker): number =>
    targets.push([
      name,
      {
        isAlive,
        position: placeOf(position, toScene),
        rotation: numbers(toScene.turn(rotation.clone()).asArray()),
        heading: heading + 0,
        speed,
      },
    ]);
  for (const [name, tracker] of named) {
    add(name, tracker);
    if (tracker.isList) tracker.members.forEach((member, index) => member.source && add(`${name}[${index}]`, member));
  }
  return Object.fromEntries(targets);
}

function inspectRig(
  pipeline: Pipeline,
  { rig, weight, progress, mergeId, detour }: Pick<MainEntry, "rig" | "weight" | "progress"> & Partial<MainEntry>,
): RigSnapshot {
  const { length, actualLength, yaw, pitch } = rig.arm.placed;
  const { toScene } = rig.context.space;
  const corners = (detour?.corners ?? []).map((corner) => placeOf(corner, pipeline.main.viewer?.space.toScene));
  return {
    rig: rig.choice.name,
    context: pipeline.contexts.findIndex((context) => context === rig.context),
    weight,
    time: rig.scope.time,
    isFailing: rig.isFailing,
    isMerged: !!mergeId,
    blend: progress.isDone
      ? null
      : { type: progress.blend.type, duration: progress.blend.duration, time: progress.time, corners },
    arm: rig.arm.shape ? { length, actualLength, yaw: yaw + 0, pitch: pitch + 0 } : null,
    avoid: rig.arm.plan ? inspectPlan(rig.arm.plan, toScene) : null,
    targets: inspectTargets([...(rig.targets ?? [])], toScene),
    pose: inspectPose(rig.pose, toScene),
    nodes: inspectNodes(rig.nodes, pipeline.frame.frameId, toScene),
  };
}

/** The directors that took part in the last pick, outermost first. */
function inspectDirectors({ director: { running, turn }, scope }: ContextState, why: Why): DirectorStep[] {
  return [...running.values()]
    .filter(({ lastTurn }) => lastTurn === turn)
    .sort((a, b) => a.director.path.length - b.director.path.length)
    .map((each) => {
      const { definition, director, fields, state, lastPick } = each;
      return {
        type: definition.type,
        path: director.path,
        reason: definition.explain?.(fields, state) ?? "",
        conditions: why?.(each, scope) ?? [],
        picked: (typeof lastPick === "string" ? undefined : lastPick?.path) ?? null,
      };
    });
}

function inspectFields(fields: Record<string, unknown>): NodeSnapshot["fields"] {
  const values: NodeSnapshot["fields"] = {};
  for (const key of Object.keys(fields)) {
    try {
      const value = fields[key];
      if (value instanceof Vector3 || value instanceof Vector2) values[key] = numbers(value.asArray());
      else if (typeof value === "number") values[key] = value + 0;
      else if (typeof value === "string" || typeof value === "boolean") values[key] = value;
    } catch {
      // A field that fails is reported by its rig.
    }
  }
  return values;
}

function inspectNodes({ nodes }: NodeList, frameId: number, toScene: Move): NodeSnapshot[] {
  return nodes.map(({ compiled, fields, subRigs, lastFrame, output }) => ({
    type: compiled.definition.type,
    path: compiled.path,
    fields: inspectFields(fields),
    subRigs: subRigs.map((rig) => ({ weight: rig.weight, nodes: inspectNodes(rig, frameId, toScene) })),
    output:
      lastFrame === frameId
        ? {
            position: placeOf(Vector3.FromArray(output), toScene),
            rotation: numbers(toScene.turn(Quaternion.FromArray(output, 3)).asArray()),
            fov: output[7],
          }
        : null,
  }));
}

function inspectContext(context: ContextState, why: Why): ContextSnapshot {
  const { toScene, carrier } = context.space;
  return {
    id: context.id,
    priority: context.priority,
    parent: context.parent ? context.pipeline.contexts.indexOf(context.parent) : null,
    isRealTime: context.isRealTime,
    carrier: carrier
      ? { position: point(carrier.position), rotation: numbers(carrier.rotation.asArray()), speed: carrier.speed }
      : null,
    axes: numbers(toScene.rotation.asArray()),
    up: point(toScene.vector(Vector3.Up())),
    parameters: Object.fromEntries(
      [...context.definition.parameters.keys()].map((name) => [name, context.parameters.get(name)]),
    ),
    targets: inspectTargets([["target", context.target], ...context.targets], toScene),
    director: { rig: context.director.choice?.name ?? null, steps: inspectDirectors(context, why) },
    overrides: context.overrides.map(({ choice }) => choice.name),
  };
}

function inspectAppearance({ pose, main }: Pipeline): AppearanceSnapshot {
  const { isUsed, exposure, contrast, vignette, blur, focus, tint, fade, fadeTint } = pose._effects.grade;
  return {
    colourGrade: isUsed
      ? numbers([exposure, contrast, vignette, blur, focus, ...tint.asArray(), fade, ...fadeTint.asArray()])
      : null,
    hasBars: pose._effects.bars !== 0,
    heldArmLength: pose._walls.isHeldIn ? pose._arm.length : 0,
    followsCut: main.hasCut,
  };
}

export function inspect(pipeline: Pipeline, why?: Why): CameraSnapshot {
  const { contexts, frame } = pipeline;
  const { probe, handedness } = frame;
  const base = contexts.flatMap(({ layers }) => layers.base.entries);
  const [baseRigs, main, global, visual] = [
    base,
    pipeline.main.entries,
    pipeline.global.entries,
    pipeline.visual.entries,
  ].map((entries) => entries.map((entry) => inspectRig(pipeline, entry)));
  return {
    time: frame.time,
    pose: inspectPose(pipeline.pose),
    appearance: inspectAppearance(pipeline),
    aspectRatio: pipeline.pose._effects.aspectRatioIn(frame),
    handedness,
    contexts: contexts.map((context) => inspectContext(context, why)),
    layers: { base: baseRigs, main, global, visual },
    casts: probe.log.slice(0, probe.logLength).map((cast) => ({
      from: point(cast.from),
      to: point(cast.to),
      radius: cast.radius,
      hit: cast.hasHit ? { point: point(cast.point), normal: point(cast.normal) } : null,
    })),
  };
}
