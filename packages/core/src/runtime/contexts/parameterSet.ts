import type { AssetDefinition } from "../../asset/definition.js";
import { checkParameter } from "../../asset/parameters.js";
import type { ParameterInfo, ParameterValue } from "../../contracts/parameters.js";
import { describeUnknown } from "../../support/names.js";
import type { StoredNames } from "../../support/stored.js";
import { ParameterSlot } from "../parameterSlot.js";

export type ParameterValues = Readonly<Record<string, unknown>>;

export const storedParameterSet: StoredNames = { slots: "Slots", changing: null, asset: null };

/** The values of an asset's parameters in one context. */
export class ParameterSet {
  /** In the order of the asset's declarations. */
  readonly slots: readonly ParameterSlot[];
  private readonly changing: readonly ParameterSlot[];

  /** A parameter that `values` leaves out is shared with `outer`, if that has one of the same name and type. */
  constructor(
    readonly asset: AssetDefinition,
    values: ParameterValues = {},
    outer?: ParameterSet,
    isReload = false,
  ) {
    const given = new Map(Object.entries(values).filter(([, value]) => value !== undefined));
    for (const name of given.keys()) this.indexOf(name);
    this.slots = [...asset.parameters].map(([name, info]) => {
      const shared = outer?.slots[outer.asset.parameterIndices.get(name) ?? -1];
      if (!given.has(name) && shared?.info.type === info.type) return isReload ? redeclare(shared, info) : shared;
      const slot = new ParameterSlot(info);
      if (given.has(name)) set(slot, name, given.get(name));
      slot.snap();
      return slot;
    });
    this.changing = this.slots.filter(({ info }) => info.time || info.type === "trigger");
  }

  find(name: string): ParameterSlot {
    return this.slots[this.indexOf(name)];
  }

  /** A copy of the value that was last set. */
  get(name: string): ParameterValue {
    const { goal } = this.find(name);
    return typeof goal === "object" ? (JSON.parse(JSON.stringify(goal)) as ParameterValue) : goal;
  }

  set(name: string, value: unknown): void {
    set(this.find(name), name, value);
  }

  advance(dt: number): void {
    for (let index = 0; index < this.changing.length; index++) this.changing[index].advance(dt);
  }

  cut(): void {
    for (const slot of this.changing) if (slot.info.time) slot.snap();
  }

  private indexOf(name: string): number {
    const { parameterIndices } = this.asset;
    const index = parameterIndices.get(name);
    if (index === undefined) throw new RangeError(describeUnknown("parameter", name, parameterIndices.keys()));
    return index;
  }
}

function set(slot: ParameterSlot, name: string, value: unknown): void {
  slot.aim(checkParameter(name, slot.info, value));
  slot.isSet = true;
}

function redeclare(slot: ParameterSlot, info: ParameterInfo): ParameterSlot {
  slot.info = info;
  slot.aim(slot.isSet ? slot.goal : info.default);
  return slot;
}
