import { type Orientation, ORIENTATION_WORDS, type TransitionOptions } from "../contracts/transitions.js";
import { constantValue } from "../expressions/expression.js";
import { Faults, type JsonNode, readValue } from "../json/jsonNode.js";
import { checkKeys } from "../support/options.js";
import type { Blend } from "./blend.js";
import type { Change, Transition } from "./definition.js";
import { FieldCompiler } from "./fieldCompiler.js";
import { aimFields, blendFields, changeFields, transitionFields } from "./grammar.js";

const CHANGE_KEYS = Object.keys(changeFields) as (keyof typeof changeFields)[];

function readBlend(compiler: FieldCompiler, node: JsonNode): Blend {
  const blend = compiler.object<Blend>(node, blendFields)();
  if (blend.type === "Curve") compiler.required(node, "curve");
  const curve = node.get("curve");
  if (curve && blend.type && blend.type !== "Curve") compiler.faults.add(curve, 'A "curve" needs "type": "Curve".');
  if (blend.path === "around" && blend.type === "Inertial")
    compiler.faults.add(node, 'An "Inertial" blend has no path, so it cannot go "around".');
  return blend;
}

function readOrientation(compiler: FieldCompiler, node: JsonNode): Orientation | undefined {
  if (!(node.value instanceof Map)) return compiler.word(node, "orientation", ORIENTATION_WORDS);
  if (compiler.members(node, Object.keys(aimFields)).size !== 1) {
    compiler.faults.add(node, 'Give either "heading" or "lookAt", with the name of a target.');
  }
  const heading = compiler.text(node.get("heading"));
  return heading === undefined ? { lookAt: compiler.text(node.get("lookAt")) ?? "" } : { heading };
}

function readChange(compiler: FieldCompiler, node: JsonNode): Change {
  const [blend, orientation, merge] = CHANGE_KEYS.map((key) => node.get(key));
  return {
    blend: blend && readBlend(compiler, blend),
    orientation: orientation && readOrientation(compiler, orientation),
    merge: merge && constantValue(compiler.condition(merge, changeFields.merge)),
  };
}

/** The part of a call's options that is about the transition. */
export function transitionOf(options: TransitionOptions): TransitionOptions {
  return Object.fromEntries(CHANGE_KEYS.map((key) => [key, options[key]]));
}

/** Checks the options of a call, by the rules that an asset's transitions follow. `others` are its other keys. */
export function checkChange<T extends TransitionOptions>(
  call: string,
  options: T,
  ...others: (keyof T & string)[]
): Change {
  checkKeys(call, options, [...others, ...CHANGE_KEYS]);
  const compiler = new FieldCompiler(new Faults());
  const change = readChange(compiler, readValue(transitionOf(options), compiler.faults));
  compiler.faults.throwIfAny();
  return change;
}

/** `foreignSide` may name a rig of another asset, and so cannot be checked against `labels`. */
export function readTransitions(
  compiler: FieldCompiler,
  list: JsonNode | undefined,
  labels: ReadonlySet<string>,
  foreignSide?: "from" | "to",
): Transition[] {
  return compiler.items(list).map((node) => {
    const member = compiler.open(node, transitionFields);
    const [from, to] = (["from", "to"] as const).map((side) => {
      const name = member(side);
      const label = compiler.text(name);
      if (name && label !== undefined && side !== foreignSide && !labels.has(label)) {
        compiler.faults.addUnknown(name, "rig or tag", label, labels);
      }
      return label;
    });
    return { from, to, when: compiler.condition(member("when")).read, ...readChange(compiler, node) };
  });
}
