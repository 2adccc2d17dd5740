import type { AssetDefinition } from "../asset/definition.js";
import type { Target } from "../contracts/world.js";
import type { ContextState } from "../runtime/contexts/contextState.js";
import type { Subject } from "../runtime/contexts/subject.js";
import type { AdditiveLayer } from "../runtime/layers/additive.js";
import type { Pipeline } from "../runtime/pipeline.js";
import type { RigSource } from "../runtime/rigs/rigInstance.js";
import type { Tracker } from "../runtime/tracker.js";
import type { StoredNames } from "../support/stored.js";
import type { AdditiveRecord, AssetReference, Checkpoint, RigRecord, TargetId, TargetsRecord } from "./format.js";
import { saveState } from "./storedState.js";

export const referTo = ({ text }: AssetDefinition): AssetReference => ({ $asset: text });

export const ROOT_NAMES: StoredNames = {
  pipeline: "Pipeline",
  trackers: "Trackers",
  contexts: "Contexts",
  rigTargets: "RigTargets",
};

/** The parts from which all state is reached. Saving and restoring both start here. */
export function statefulParts(
  pipeline: Pipeline,
  contexts: readonly ContextState[],
  subjects: readonly Subject<ContextState>[],
  rigTargets: readonly ReadonlyMap<string, Tracker>[],
): object {
  return {
    pipeline,
    trackers: subjects.map(({ target }) => target),
    contexts: [...contexts],
    rigTargets: [...rigTargets],
  };
}

/** Describes the system between two frames, so that a replay can start there. */
export function saveCheckpoint(pipeline: Pipeline, idOf: (target: Target | null) => TargetId): Checkpoint {
  const { main, global, visual } = pipeline;
  const contexts = [...pipeline.contexts, ...pipeline.leaving];
  const subjects: Subject<ContextState>[] = [];
  const indexIn = <T>(list: T[], item: T): number => (list.includes(item) ? list.indexOf(item) : list.push(item) - 1);
  for (const { context } of [...global.entries, ...visual.entries]) indexIn(contexts, context as ContextState);
  for (const { subject } of [...contexts, ...main.entries, ...main.covered]) indexIn(subjects, subject);
  const lists = new Map<RigSource["parameters"], number>(contexts.map(({ parameters }, at) => [parameters.slots, at]));

  const owners = new Map<ReadonlyMap<string, Tracker>, number>();
  contexts.forEach((context, at) => {
    for (const { targets } of [...context.overrides, ...pipeline.rigsOf(context)]) if (targets) owners.set(targets, at);
  });
  const rigTargets = [...owners.keys()];

  const rigOf = ({ choice, parameters, targets }: RigSource): RigRecord => {
    const list = lists.get(parameters) ?? lists.set(parameters, lists.size).size - 1;
    const record: RigRecord = [referTo(choice.asset), choice.names, list];
    if (targets) record[3] = rigTargets.indexOf(targets);
    return record;
  };
  const idsOf = ({ source, blend }: Tracker): [TargetId, ...TargetId[]] => [
    idOf(source),
    ...(blend ? idsOf(blend.former) : []),
  ];
  const targetsOf = (targets: ReadonlyMap<string, Tracker>): TargetsRecord => ({
    targets: [...targets].map(([name, tracker]) => [name, ...idsOf(tracker)]),
    lists: [...targets]
      .filter(([, { isList }]) => isList)
      .map(([name, { members }]) => [name, members.map(({ source }) => idOf(source))]),
  });
  const layerOf = ({ entries }: AdditiveLayer): AdditiveRecord[] =>
    entries.map(({ context, rig, rigs }) => ({
      context: contexts.indexOf(context as ContextState),
      rig: rigOf(rig),
      subjects: rigs.map(({ scope }) => subjects.findIndex(({ target }) => target === scope.subject)),
    }));

  return {
    contexts: contexts.map((context) => ({
      asset: referTo(context.definition),
      subject: subjects.indexOf(context.subject),
      ...targetsOf(context.targets),
      parent: context.parent && !context.isRemoved ? contexts.indexOf(context.parent) : undefined,
      carrier: context.space.ride && idOf(context.space.carrier?.source ?? null),
      overrides: context.overrides.map(rigOf),
      pick: context.director.choice?.names ?? null,
      switches: context.assetLayers.switches.map(({ rule, entry }) =>
        entry ? context.layers[rule.layer].entries.indexOf(entry) : -1,
      ),
      base: layerOf(context.layers.base),
    })),
    stack: pipeline.contexts.map((context) => contexts.indexOf(context)),
    leaving: pipeline.leaving.map((context) => contexts.indexOf(context)),
    subjects: subjects.map(({ context, target }) => [
      contexts.indexOf(context),
      idOf(target.source),
      rigTargets.findIndex((targets) => targets.get("target") === target),
    ]),
    rigTargets: [...owners].map(([targets, context]) => ({ context, ...targetsOf(targets) })),
    main: main.entries.map(({ subject, rig, detour }) => [
      subjects.indexOf(subject),
      rigOf(rig),
      { mixedParameters: rig.scope.unmixed && true, detour: detour && true },
    ]),
    covered: main.covered.map(({ subject, rig }) => [subjects.indexOf(subject), rigOf(rig)]),
    viewer: main.viewer && main.entries.length === 0 ? contexts.indexOf(main.viewer) : undefined,
    global: layerOf(global),
    visual: layerOf(visual),
    // Last, as the lines above find the lists.
    parameterLists: [...lists.keys()].map((slots) =>
      slots.map((slot) => {
        const owner = contexts.findIndex(({ parameters }) => parameters.slots.includes(slot));
        return owner < 0
          ? { value: slot.goal, state: saveState(slot) }
          : [owner, contexts[owner].parameters.slots.indexOf(slot)];
      }),
    ),
    variables: [...pipeline.frame.variables.keys()],
    state: saveState(statefulParts(pipeline, contexts, subjects, rigTargets), ROOT_NAMES),
  };
}
