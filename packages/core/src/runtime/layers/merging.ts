import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { Change } from "../../asset/definition.js";
import type { Curve } from "../../maths/curve.js";
import { Move } from "../../maths/move.js";
import { between } from "../between.js";
import type { ParameterSlot } from "../parameterSlot.js";
import { handOver, shareState } from "../rigs/carryOver.js";
import { canZoom } from "../rigs/rigArm.js";
import type { RigInstance } from "../rigs/rigInstance.js";
import type { MainEntry } from "./mainEntry.js";

/** One parameter of a merge: the weighted mean of what each of its rigs makes of it, read when a node asks. */
class MixedSlot {
  private readonly vector = new Vector3();
  private readonly curve = { at: (input: number): number => this.mean(input) };

  constructor(
    private readonly entries: readonly MainEntry[],
    private readonly lead: MainEntry,
    private readonly index: number,
    private readonly type: string,
  ) {}

  get value(): unknown {
    const { type, entries, lead } = this;
    if (type === "number") return this.mean();
    if (type === "curve") return this.curve;
    if (type === "vector") return this.vector.set(this.mean("x"), this.mean("y"), this.mean("z"));
    let heaviest = lead;
    for (let at = 0; at < entries.length; at++) {
      if (entries[at].mergeId === lead.mergeId && entries[at].weight > heaviest.weight) heaviest = entries[at];
    }
    return this.read(heaviest);
  }

  /** Of a number, of a part of a vector, or of a curve at an input. */
  private mean(part?: number | "x" | "y" | "z"): number {
    const { entries, lead } = this;
    let mean = 0;
    let total = 0;
    for (let at = 0; at < entries.length; at++) {
      const { mergeId, weight } = entries[at];
      if (mergeId !== lead.mergeId) continue;
      const value = this.read(entries[at]);
      const number =
        typeof part === "number" ? (value as Curve).at(part) : part ? (value as Vector3)[part] : (value as number);
      total += weight;
      mean = total > weight ? mean + ((number - mean) * weight) / total : number;
    }
    return mean;
  }

  /** An override is read in the scope that runs, as it may name the arm. */
  private read({ rig }: MainEntry): unknown {
    const { scope } = this.lead.rig;
    const { parameters } = scope;
    const { wrapped } = rig.choice;
    if (!wrapped) return rig.parameters[this.index].value;
    scope.parameters = rig.parameters;
    try {
      return wrapped.reads[this.index](scope);
    } finally {
      scope.parameters = parameters;
    }
  }
}

/** The entry that runs for this one: the newest of its merge. */
export function leadOf(entries: readonly MainEntry[], entry: MainEntry): MainEntry {
  for (let index = entries.length - 1; entry.mergeId > 0 && index >= 0; index--) {
    if (entries[index].mergeId === entry.mergeId) return entries[index];
  }
  return entry;
}

export function mixParameters(entries: readonly MainEntry[], lead: MainEntry): void {
  const slots = lead.rig.parameters.map(({ info }, index) => new MixedSlot(entries, lead, index, info.type));
  lead.rig.mix(slots as unknown as ParameterSlot[]);
}

/** Makes a lead run on mixed parameters while its merge has other rigs, and on its own once they have gone. */
export function prepareLead(entries: readonly MainEntry[], lead: MainEntry): void {
  let count = 0;
  for (let index = 0; index < entries.length; index++) {
    const other = entries[index];
    // A reload may have given them different rigs to wrap.
    if (other.mergeId === lead.mergeId && other.rig.choice.core !== lead.rig.choice.core) other.mergeId = 0;
    if (other.mergeId === lead.mergeId) count++;
  }
  if (count === 1) leaveMerge(lead);
  else if (!lead.rig.scope.unmixed) mixParameters(entries, lead);
}

/** Gives an entry the result of the one that has run for it. */
export function followLead(entries: readonly MainEntry[], entry: MainEntry): void {
  const { rig, subject } = entry;
  const lead = leadOf(entries, entry);
  if (lead === entry) return;
  rig.copyFrom(lead.rig);
  rig.orient = undefined;
  subject.context.noteArm(rig);
}

export function leaveMerge(entry: MainEntry): void {
  entry.mergeId = 0;
  entry.rig.mix(undefined);
}

/** Lets a rig run in the place of another that wraps the same one. */
export function takeLead({ rig }: MainEntry, { rig: old }: MainEntry): void {
  old.mix(undefined);
  rig.copyFrom(old);
  handOver(old.nodes, rig.nodes);
}

/** Makes a new entry carry on from the newest. Returns whether that has settled where its arm points. */
export function merge(entries: readonly MainEntry[], entry: MainEntry, from: MainEntry, change: Change): boolean {
  const { rig } = entry;
  const isAuto = (change.orientation ?? "auto") === "auto";
  entry.startTime = from.rig.scope.time;
  const hasSameTargets = entry.subject === from.subject && rig.targets === from.rig.targets;
  if (isAuto && !change.blend?.freeze && hasSameTargets && rig.choice.core === from.rig.choice.core) {
    entry.mergeId = from.mergeId ||= Math.max(...entries.map(({ mergeId }) => mergeId)) + 1;
    takeLead(entry, from);
    return true;
  }
  // Sampling moves a target on, so the gap between two targets is taken after both have been.
  for (const { context, target } of [from.subject, entry.subject]) {
    context.advance();
    target.sample(context.frame);
  }
  return carryOn(rig, from.rig, !isAuto) && isAuto;
}

/** Starts a rig with a copy of another's state, taken over to its own target. Returns whether their arms are alike. */
function carryOn(rig: RigInstance, old: RigInstance, isReaimed: boolean): boolean {
  const { arm, scope } = rig;
  const { zoom } = arm;
  rig.copyFrom(old);
  scope.pose.copyFrom(old.pose);
  shareState(old.nodes, rig.nodes, scope, isReaimed);
  const move = between(old.context, rig.context) ?? new Move();
  scope.target.position.subtractToRef(move.vector(old.scope.target.position.clone()), move.position);
  rig.move(move);

  arm.reshape(rig.nodes);
  const [{ shape }, { shape: oldShape }] = [arm, old.arm];
  if (!shape || !oldShape || !canZoom(shape) || !canZoom(oldShape)) {
    arm.zoom = zoom;
    arm.due.zoom = 0;
  }
  if (shape?.space === oldShape?.space && shape?.input === oldShape?.input) return true;
  arm.lookYaw = arm.lookPitch = 0;
  arm.start.heading = scope.target.heading;
  return false;
}
