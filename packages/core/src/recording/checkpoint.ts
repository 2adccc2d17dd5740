import type { AssetDefinition } from "../asset/definition.js";
import type { ContextState, Subject } from "../context/contextState.js";
import type { Engine } from "../engine.js";
import type { AdditiveLayer } from "../layers/additive.js";
import type { RigSource } from "../rig/instance.js";
import type { Target } from "../world.js";
import type { AdditiveRecord, AssetReference, Checkpoint, RigRecord, TargetId } from "./format.js";
import { saveState } from "./plainState.js";

export const referTo = ({ text }: AssetDefinition): AssetReference => ({ $asset: text });

/** The objects whose data a checkpoint holds. Saving and restoring both go by this list. */
export function statefulParts(engine: Engine, contexts: readonly ContextState[], subjects: readonly Subject[]): object {
  const { shared, main, global, visual, guard, pose, impulses } = engine;
  return {
    globals: { frame: shared, main, global, visual, guard, pose, impulses },
    trackers: subjects.map(({ target }) => target),
    contexts: contexts.map((context) => ({
      own: context,
      slots: context.parameters.slots.map(({ value, goal, isSet, lastGoal, wasMoving }) => ({
        value,
        goal,
        isSet,
        lastGoal,
        wasMoving,
      })),
      base: context.layers.base,
      directors: context.director,
    })),
    pending: { call: engine.call, isCutPending: engine.isCutPending, lastId: engine.lastId },
  };
}

/** Describes the engine between two frames, so that a replay can start there. */
export function saveCheckpoint(engine: Engine, idOf: (target: Target | null) => TargetId): Checkpoint {
  const { main, global, visual } = engine;
  const contexts = [...engine.contexts, ...engine.leaving];
  const subjects: Subject[] = [];
  const lists: RigSource["parameters"][] = [];
  const indexIn = <T>(list: T[], item: T): number => (list.includes(item) ? list.indexOf(item) : list.push(item) - 1);
  for (const { context } of [...global.entries, ...visual.entries]) indexIn(contexts, context);
  for (const { subject } of [...contexts, ...main.entries]) indexIn(subjects, subject);
  for (const { parameters } of contexts) lists.push(parameters.slots);

  const rigOf = ({ choice, parameters }: RigSource): RigRecord => [
    referTo(choice.asset),
    choice.names,
    indexIn(lists, parameters),
  ];
  const layerOf = ({ entries }: AdditiveLayer): AdditiveRecord[] =>
    entries.map(({ context, rig, rigs }) => ({
      context: contexts.indexOf(context),
      rig: rigOf(rig),
      subjects: rigs.map(({ frame }) => subjects.findIndex(({ target }) => target === frame.target)),
    }));

  return {
    contexts: contexts.map((context) => ({
      asset: referTo(context.definition),
      subject: subjects.indexOf(context.subject),
      targets: [...context.targets].map(([name, { source }]) => [name, idOf(source)]),
      overrides: context.overrides.map(rigOf),
      pick: context.director.choice?.names ?? null,
      switches: context.assetLayers.switches.map(({ rule, entry }) =>
        entry ? context.layers[rule.layer].entries.indexOf(entry) : -1,
      ),
      base: layerOf(context.layers.base),
    })),
    stack: engine.contexts.map((context) => contexts.indexOf(context)),
    leaving: engine.leaving.map((context) => contexts.indexOf(context)),
    subjects: subjects.map(({ context, target }) => [contexts.indexOf(context), idOf(target.source)]),
    main: main.entries.map(({ subject, rig }) => [subjects.indexOf(subject), rigOf(rig)]),
    global: layerOf(global),
    visual: layerOf(visual),
    // Last, as the lines above find the lists.
    parameterLists: lists.map((slots) =>
      slots.map((slot) => {
        const owner = contexts.findIndex(({ parameters }) => parameters.slots.includes(slot));
        return owner < 0 ? { value: slot.goal } : [owner, contexts[owner].parameters.slots.indexOf(slot)];
      }),
    ),
    variables: [...engine.shared.variables.keys()],
    state: saveState(statefulParts(engine, contexts, subjects)),
  };
}
