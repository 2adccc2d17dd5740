import type { AssetTypes } from "../../../core/src/asset/assetTypes.js";
import { describeUnknown, normalizeWord } from "../../../core/src/support/names.js";
import type { FeatureName } from "../host/feature.js";

/**
 * The names of the built-in types, without their code. A new built-in goes here, and is exported from `index.ts` under
 * the name that `adviseOnType` gives it.
 */
const BUILT_IN_NAMES = {
  node: [
    "Attach",
    "Offset",
    "Rotate",
    "Lag",
    "LookAhead",
    "HoldGround",
    "Spline",
    "Confine",
    "Pan",
    "BoomArm",
    "Recenter",
    "Hint",
    "Avoid",
    "Occlusion",
    "Lens",
    "LockOn",
    "AimAssist",
    "GroupFrame",
    "TwoShot",
    "LookAt",
    "Frame",
    "Shake",
    "PostProcess",
    "Rig",
    "Mix",
    "Set",
  ],
  director: ["PriorityQueue", "StateMachine", "Sequence", "BestShot"],
};

const advise = (name: string, item: string, list: string): string =>
  `Import ${name} from "babylon-gameplay-cameras/lean", and add ${item} to createCameraSystem's ${list}.`;

/** What to import for a built-in type that was left out, or else the nearest name, left out or not. Undefined if none is near. */
export function adviseOnType(this: AssetTypes, kind: string, type: string): string | undefined {
  const isNode = kind === "node type";
  const noun = isNode ? "node" : "director";
  const name = BUILT_IN_NAMES[noun].find((known) => normalizeWord(known) === normalizeWord(type));
  if (!name) {
    const given = [...this[`${noun}s`].values()].map((known) => known.type);
    const unknown = describeUnknown(kind, type, [...given, ...BUILT_IN_NAMES[noun]]);
    return unknown.endsWith("?") ? unknown : undefined;
  }
  const exported = name[0].toLowerCase() + name.slice(1) + (isNode ? "Node" : "Director");
  return `The ${noun} "${name}" was left out. ${advise(exported, "it", `${noun}s`)}`;
}

export function adviseOnFeature(asker: string, name: FeatureName): string {
  return `${asker} needs a feature that was left out. ${advise(`${name}Feature`, `${name}Feature()`, "features")}`;
}
