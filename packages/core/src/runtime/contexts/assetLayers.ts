import type { LayerRule } from "../../asset/definition.js";
import type { AdditiveLayerName } from "../../contracts/events.js";
import { FaultLatch } from "../../support/faultLatch.js";
import type { StoredNames } from "../../support/stored.js";
import type { AdditiveEntry, AdditiveLayer } from "../layers/additive.js";
import type { RigOwner } from "../rigs/rigOwner.js";
import type { RigScope } from "../rigs/rigScope.js";
import type { ParameterSet } from "./parameterSet.js";

/** A context, as its asset's layers see it. @sealed */
interface LayerOwner extends RigOwner {
  readonly parent: RigOwner | undefined;
  readonly scope: RigScope;
  readonly parameters: ParameterSet;
  readonly layers: Readonly<Record<AdditiveLayerName, AdditiveLayer>>;
}

/** @sealed */
interface Switch {
  readonly rule: LayerRule;
  isOn: boolean;
  /** How long its rig has run by the clock of a `Sequence`, which keeps this. */
  time: number;
  entry: AdditiveEntry | undefined;
}

export const storedAssetLayers: StoredNames = {
  switches: ["Switches", { isOn: "IsOn", time: "Time", rule: null, entry: null }],
  faults: "Faults",
  wasOnTop: "WasOnTop",
  context: null,
};

/** Turns on and off the rigs that an asset's `layers` name. */
export class AssetLayers {
  switches: Switch[] = [];
  wasOnTop = false;
  private readonly faults = new FaultLatch();

  constructor(private readonly context: LayerOwner) {}

  /** Takes the rules of the context's asset. After a reload, a rule for the same rig and layer goes on as it was. */
  load(): void {
    const old = this.switches;
    this.switches = this.context.definition.layers.map((rule) => {
      const index = old.findIndex(
        ({ rule: { layer, choice } }) => layer === rule.layer && choice.name === rule.choice.name,
      );
      return { isOn: false, time: 0, entry: undefined, ...(index < 0 ? {} : old.splice(index, 1)[0]), rule };
    });
    for (const { entry } of old) if (entry && !entry.isLeaving) entry.turn(true, undefined);
  }

  update(isOnTop: boolean): void {
    const { switches, context } = this;
    // No call tells a child context that it has yielded.
    if (context.parent && this.wasOnTop && !isOnTop) this.leaveTop();
    this.wasOnTop = isOnTop;
    context.frame.enter(context);
    try {
      for (let index = 0; index < switches.length; index++) {
        const { rule, isOn } = switches[index];
        const shouldBeOn = (isOnTop || rule.layer === "base") && rule.when(context.scope);
        if (shouldBeOn !== isOn || (shouldBeOn && rule.isTrigger)) this.flip(index, shouldBeOn);
      }
      this.faults.pass();
    } catch (error) {
      if (this.faults.fail()) context.report(error);
    }
  }

  /** The context is no longer on top, so the rigs that its triggers started on the shared layers leave too. */
  leaveTop(): void {
    for (const layer of [this.context.layers.global, this.context.layers.visual]) {
      for (const entry of layer.entries) {
        // A switch waits for the next update, by when the context may be on top again.
        if (this.switches.some((other) => other.entry === entry)) continue;
        if (entry.context === this.context && entry.order < Infinity && !entry.isLeaving) entry.turn(true, undefined);
      }
    }
  }

  private flip(index: number, isOn: boolean): void {
    const { context } = this;
    const current = this.switches[index];
    const { rule, entry } = current;
    current.isOn = isOn;
    if (!isOn) {
      if (entry && !entry.isLeaving) entry.turn(true, undefined);
    } else if (entry && !entry.progress.isDone && entry.rig.choice.duration === Infinity) {
      entry.turn(false, undefined);
    } else {
      const source = { choice: rule.choice, parameters: context.parameters.slots };
      const added = context.layers[rule.layer].add(context, source, undefined, index);
      current.entry = rule.isTrigger ? undefined : added;
    }
  }
}
