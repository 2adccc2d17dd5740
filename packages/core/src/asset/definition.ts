import type { DirectorDefinition } from "../contracts/defineDirector.js";
import type { NodeDefinition } from "../contracts/defineNode.js";
import type { AdditiveLayerName } from "../contracts/events.js";
import type { RigPick, SubRig } from "../contracts/field.js";
import type { ParameterInfo } from "../contracts/parameters.js";
import type { Orientation } from "../contracts/transitions.js";
import type { Zone } from "../contracts/world.js";
import type { ExpressionScope, Read } from "../expressions/expression.js";
import { describeUnknown } from "../support/names.js";
import type { Blend } from "./blend.js";
import type { InputWishes } from "./grammar.js";

export interface Change {
  blend?: Blend;
  orientation?: Orientation;
  merge?: boolean;
  /** For a call that may make the picture jump with no change of rig. */
  isBreak?: boolean;
}

export interface Transition extends Change {
  readonly from?: string;
  readonly to?: string;
  readonly when: Read<boolean>;
}

/** A running rig or director, as its fields are bound to it. */
export interface BindScope extends ExpressionScope {
  bindSubRig(nodes: readonly CompiledNode[]): SubRig;
}

/** Makes a field's value for one rig or director. With no scope, computed values read as `undefined`. */
export type Bind<T = unknown> = (scope?: BindScope) => T;

/** What the value of a `field.pick` really is. */
export interface CompiledPick extends RigPick {
  /** The place in the asset of the entry, shot or state that holds it. */
  readonly path?: string;
  readonly choice?: RigChoice;
  readonly director?: CompiledDirector;
}

/** @sealed */
export interface CompiledNode {
  readonly definition: NodeDefinition;
  readonly path: string;
  readonly id?: string;
  readonly when?: Read<boolean>;
  readonly bind: Bind;
}

/** @sealed */
export interface CompiledRig {
  readonly nodes: readonly CompiledNode[];
  readonly tags: readonly string[];
  readonly enter: readonly Transition[];
  readonly exit: readonly Transition[];
  readonly duration?: number;
  readonly wrapped?: Wrapped;
}

/** What a rig runs, if it does nothing but run another. @sealed */
export interface Wrapped {
  readonly rig: string;
  /** Each of the asset's parameters, as that rig sees it. */
  readonly reads: readonly Read<unknown>[];
}

/** @sealed */
export interface CompiledDirector {
  readonly definition: DirectorDefinition;
  readonly path: string;
  readonly bind: Bind;
}

/** A rig that the asset turns on by itself. @sealed */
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
  readonly wrapped: Wrapped | undefined;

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
    this.wrapped = rigs.length === 1 ? rigs[0].wrapped : undefined;
  }

  /** The rig that it wraps, or else itself. */
  get core(): RigChoice {
    return this.wrapped ? this.asset.choose(this.wrapped.rig) : this;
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
  input?: InputWishes;
  isOverlay = false;
  /** Whether only running a rig shows how its arm is shaped. */
  hasIndirectArms = false;
  director?: CompiledDirector;
  /** That one, and all inside it. */
  readonly directors: CompiledDirector[] = [];
  /** The named targets that those directors watch. */
  readonly watched: string[] = [];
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
