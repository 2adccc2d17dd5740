import { CameraContext } from "../api/cameraContext.js";
import type { CameraAsset } from "../asset/cameraAsset.js";
import type { ParameterValue } from "../contracts/parameters.js";
import type { Target } from "../contracts/world.js";
import { ContextState } from "../runtime/contexts/contextState.js";
import { Subject } from "../runtime/contexts/subject.js";
import { ParameterSet } from "../runtime/contexts/parameterSet.js";
import { AdditiveEntry, type AdditiveLayer } from "../runtime/layers/additive.js";
import { Detour } from "../runtime/layers/detour.js";
import { MainEntry } from "../runtime/layers/mainEntry.js";
import { mixParameters } from "../runtime/layers/merging.js";
import { ParameterSlot } from "../runtime/parameterSlot.js";
import type { Pipeline } from "../runtime/pipeline.js";
import type { NodeList } from "../runtime/rigs/nodeList.js";
import { RigInstance, type RigSource } from "../runtime/rigs/rigInstance.js";
import { TargetBlend } from "../runtime/targetBlend.js";
import type { Tracker } from "../runtime/tracker.js";
import { ROOT_NAMES, statefulParts } from "./checkpoint.js";
import type { AdditiveRecord, AssetReference, Checkpoint, RigRecord, TargetId, TargetsRecord } from "./format.js";
import type { StateLoader } from "./storedState.js";

export interface Lookups {
  asset(reference: AssetReference): CameraAsset;
  target(id: TargetId): Target | null;
}

/** Builds in a new pipeline what a checkpoint describes. Gives every context, also those that are on their way out. */
export function restoreCheckpoint(
  pipeline: Pipeline,
  saved: Checkpoint,
  find: Lookups,
  loader: StateLoader,
): ContextState[] {
  const fillTargets = (targets: Map<string, Tracker>, record: TargetsRecord, context: ContextState): typeof targets => {
    // A target that was taken away keeps its last place, and so needs a tracker too.
    const track = (id: TargetId): Tracker => context.track(find.target(id));
    for (const [name, id, ...formers] of record.targets) {
      let tracker = track(id);
      targets.set(name, tracker);
      for (const former of formers) tracker = (tracker.blend = new TargetBlend(track(former))).former;
    }
    for (const [name, ids] of record.lists ?? []) (targets.get(name) as Tracker).members = ids.map(track);
    return targets;
  };
  const contexts = saved.contexts.map((record) => {
    const asset = find.asset(record.asset);
    const context = new ContextState(pipeline, asset, new ParameterSet(asset._definition), null);
    new CameraContext<Target>(context, (target) => target);
    fillTargets(context.targets, record, context);
    if (record.carrier !== undefined) context.space.ride = pipeline.createRide(context);
    context.space.carrier = context.trackCarrier(find.target(record.carrier ?? null));
    if (record.pick) context.director.choice = asset._definition.choose(record.pick);
    context.director.prepare();
    return context;
  });
  const rigTargets = (saved.rigTargets ?? []).map((record) => fillTargets(new Map(), record, contexts[record.context]));
  const subjects = saved.subjects.map(
    ([at, id, own = -1]) =>
      new Subject(contexts[at], rigTargets[own]?.get("target") ?? contexts[at].track(find.target(id))),
  );

  const lists: RigSource["parameters"][] = contexts.map(({ parameters }) => parameters.slots);
  const sourceOf = ([reference, names, list, own = -1]: RigRecord): RigSource => {
    const definition = find.asset(reference)._definition;
    lists[list] ??= [...definition.parameters.values()].map((info, index) => {
      const slot = saved.parameterLists[list][index];
      if (Array.isArray(slot)) return contexts[slot[0]].parameters.slots[slot[1]];
      const own = new ParameterSlot({ ...info, default: slot.value as ParameterValue });
      return slot.state ? (loader.load(own, slot.state) as ParameterSlot) : own;
    });
    return { choice: definition.choose(names), parameters: lists[list], targets: rigTargets[own] };
  };
  const fill = (layer: AdditiveLayer, records: AdditiveRecord[]): void => {
    for (const record of records) {
      const [context, source] = [contexts[record.context], sourceOf(record.rig)];
      const entry = new AdditiveEntry(context, source, 0);
      // A target that no rig follows any more is never asked for again.
      const trackers = record.subjects.map((at) => subjects[at]?.target ?? context.track(null));
      entry.rigs.splice(0, 1, ...trackers.map((tracker) => new RigInstance(context, source, tracker)));
      layer.entries.push(entry);
    }
  };

  for (const name of saved.variables) pipeline.frame.variableSlot(name);
  pipeline.contexts.push(...saved.stack.map((at) => contexts[at]));
  pipeline.leaving.push(...saved.leaving.map((at) => contexts[at]));
  fill(pipeline.global, saved.global);
  fill(pipeline.visual, saved.visual);
  const { main } = pipeline;
  const entryOf = (at: number, rig: RigRecord): MainEntry =>
    new MainEntry(new RigInstance(subjects[at].context, sourceOf(rig), subjects[at].target), subjects[at]);
  for (const [at, rig] of saved.covered ?? []) main.covered.push(entryOf(at, rig));
  for (const [at, rig, has] of saved.main) {
    const entry = entryOf(at, rig);
    main.entries.push(entry);
    if (has?.mixedParameters) mixParameters(main.entries, entry);
    if (has?.detour) entry.detour = new Detour();
  }
  main.viewer = main.newest?.subject.context ?? contexts[saved.viewer ?? -1];
  saved.contexts.forEach((record, at) => {
    const context = contexts[at];
    context.parent = contexts[record.parent ?? -1];
    context.parent?.children.push(context);
    context.subject = subjects[record.subject];
    context.scope.target = context.subject.target;
    context.overrides.push(...record.overrides.map((rig) => ({ ...sourceOf(rig), age: 0, id: 0 })));
    fill(context.layers.base, record.base);
    context.assetLayers.switches.forEach((part, index) => {
      part.entry = context.layers[part.rule.layer].entries[record.switches[index]];
    });
    context.listTrackers();
    for (const rig of pipeline.rigsOf(context)) startNodes(rig.nodes, rig);
  });

  // Any recording that is newer than those rules says so.
  pipeline.frame.hasFirstWallRules = pipeline.frame.hasFirstSpeedRules = true;
  pipeline.frame.hasWholeFrames = pipeline.frame.isOldReplay = true;
  loader.load(statefulParts(pipeline, contexts, subjects, rigTargets), saved.state, ROOT_NAMES);
  for (const rig of contexts.flatMap((context) => pipeline.rigsOf(context))) rig.relink();
  return contexts;
}

/** Gives each node's state its classes, for the saved numbers to go into. */
function startNodes({ nodes }: NodeList, rig: RigInstance): void {
  for (const node of nodes) {
    try {
      node.resume(rig.scope);
    } catch {
      // If it could not start then either, it starts again in the next frame.
    }
    for (const inner of node.subRigs) startNodes(inner, rig);
  }
}
