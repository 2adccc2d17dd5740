import type { DirectorDefinition } from "../directors/defineDirector.js";
import type { Read } from "../expressions/expression.js";
import type { Bind } from "../fields/compileFields.js";
import type { ParameterInfo } from "../fields/parameters.js";
import type { Transition } from "../layers/transitions.js";
import type { NodeDefinition } from "../rig/defineNode.js";
import type { Zone } from "../zones.js";
import { describeUnknown } from "./names.js";

export const ADDITIVE_LAYERS = ["base", "global", "visual"] as const;
export type AdditiveLayerName = (typeof ADDITIVE_LAYERS)[number];
export type LayerName = AdditiveLayerName | "main";

export interface CompiledNode {
  readonly definition: NodeDefinition;
  readonly path: string;
  readonly id?: string;
  readonly when?: Read<boolean>;
  readonly bind: Bind;
}

export interface CompiledRig {
  readonly nodes: readonly CompiledNode[];
  readonly tags: readonly string[];
  readonly enter: readonly Transition[];
  readonly exit: readonly Transition[];
  readonly duration?: number;
}

export interface CompiledDirector {
  readonly definition: DirectorDefinition;
  readonly path: string;
  readonly bind: Bind;
}

/** A rig that the asset turns on by itself. */
export interface LayerRule {
  readonly layer: AdditiveLayerName;
  readonly choice: RigChoice;
  readonly when: Read<boolean>;
  readonly isTrigger: boolean;
}

/** One rig, or a combination of rigs that runs as one. */
export class RigChoice {
  readonly name: string;
  /** The names and tags that it answers to. */
  readonly labels: ReadonlySet<string>;
  readonly enter: readonly Transition[];
  readonly exit: readonly Transition[];
  /** The longest of its rigs' durations; infinite if none has one. */
  readonly duration: number;

  constructor(
    readonly asset: AssetDefinition,
    readonly names: readonly string[],
    readonly rigs: readonly CompiledRig[],
  ) {
    this.name = names.join("+");
    this.labels = new Set([...names, ...rigs.flatMap((rig) => rig.tags)]);
    this.enter = rigs.flatMap((rig) => rig.enter);
    this.exit = rigs.flatMap((rig) => rig.exit);
    const longest = rigs.reduce((most, rig) => Math.max(most, rig.duration ?? -1), -1);
    this.duration = longest < 0 ? Infinity : longest;
  }
}

/** What an asset compiles to. Nothing in it changes while it runs. */
export class AssetDefinition {
  readonly parameters = new Map<string, ParameterInfo>();
  readonly parameterIndices = new Map<string, number>();
  readonly rigs = new Map<string, CompiledRig>();
  readonly zones = new Map<string, Zone>();
  /** The JSON that it was made from. */
  text = "";
  firstRig = "";
  mutesGlobal = false;
  /** Whether only running a rig shows how its arm is shaped. */
  hasIndirectArms = false;
  director?: CompiledDirector;
  /** That one, and all inside it. */
  readonly directors: CompiledDirector[] = [];
  transitions: readonly Transition[] = [];
  enter: readonly Transition[] = [];
  exit: readonly Transition[] = [];
  layers: readonly LayerRule[] = [];
  private readonly singles = new Map<string, RigChoice>();
  private readonly combinations = new Map<string, RigChoice>();

  /** Gives the same object for the same names. Throws if one is unknown. */
  choose(rig: string | readonly string[]): RigChoice {
    if (typeof rig !== "string" && rig.length === 1) return this.choose(rig[0]);
    const known = typeof rig === "string" ? this.singles : this.combinations;
    const key = typeof rig === "string" ? rig : JSON.stringify(rig);
    return known.get(key) ?? this.add(known, key, typeof rig === "string" ? [rig] : [...rig]);
  }

  /** The choice of the same names as one of another asset, if they are all here. */
  counterpart({ names }: RigChoice): RigChoice | undefined {
    return names.every((name) => this.rigs.has(name)) ? this.choose(names) : undefined;
  }

  private add(known: Map<string, RigChoice>, key: string, names: string[]): RigChoice {
    const rigs = names.map((name) => {
      const rig = this.rigs.get(name);
      if (!rig) throw new RangeError(describeUnknown("rig", name, this.rigs.keys()));
      return rig;
    });
    const choice = new RigChoice(this, names, rigs);
    known.set(key, choice);
    return choice;
  }
}
