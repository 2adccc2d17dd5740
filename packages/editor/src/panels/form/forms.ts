import { assetGrammar } from "babylon-gameplay-cameras";
import { element } from "../../ui/dom.js";
import { isSameWord } from "../../model/grammar.js";
import { compact } from "../../model/jsonEdits.js";
import { type FormField, memberOf, starter } from "./declarations.js";
import { bind, box, type View } from "../../ui/view.js";
import { CurveEditor } from "../../ui/widgets/curveEditor.js";
import { isPoints } from "../../ui/widgets/curves.js";
import { brief, choiceBox, setText, switchBox, textBox } from "../../ui/widgets/inputs.js";
import { slider } from "../../ui/widgets/slider.js";
import { type Place, valueOf } from "./place.js";

/** One way to write a value, such as a number, an expression or a curve. */
export interface Form {
  readonly name: string;
  readonly sign: string;
  fits(value: unknown): boolean;
  /** The nearest thing in this form to what is written now. */
  convert(): unknown;
  /** The control beside the field's name. */
  beside?(): View;
  /** The fields under the name. */
  parts?(): Place[];
  /** A control under those, as wide as the form. */
  below?(): View;
}

const AXES = ["x", "y", "z"];
/** The keys of a StateMachine that name a state. */
const STATE_KEYS = ["to", "initial"];
const AIMS: Record<string, Pick<Form, "name" | "sign"> | undefined> = {
  heading: { name: "Face as a target", sign: "↑" },
  lookAt: { name: "Look at a target", sign: "◎" },
};
const isText = (value: unknown): value is string => typeof value === "string";
const textOf = (value: unknown): string => (value === undefined ? "" : isText(value) ? value : compact(value));
const firstNumber = (...values: unknown[]): number | undefined => values.flat().find(Number.isFinite) as number;

function numberNow(place: Place): number {
  const { source, path, field } = place;
  const value = valueOf(place);
  const written = isText(value) ? Number(value) : value;
  return Number(brief(firstNumber(written, source.live(path), starter(field, [])) ?? 0));
}

function readout({ source, path }: Place): View {
  const output = element("output", { className: "live", title: "Its value now, while its rig is running" });
  const refresh = (): void => {
    const value = [source.live(path)].flat()[0];
    setText(output, typeof value === "number" ? brief(value) : textOf(value));
  };
  return { element: output, refresh };
}

function literalForm(place: Place): Form {
  const { field, label, set } = place;
  const read = (): number | undefined => firstNumber(Number(textOf(valueOf(place)) || NaN));
  return {
    name: "Number",
    sign: "#",
    fits: (value) => typeof value === "number" || (Boolean(field.literal) && isText(value)),
    convert: () => numberNow(place),
    beside: () => bind(slider(label, field, set), read),
  };
}

function expressionForm(place: Place, convert: () => string): Form {
  const input = (): View => bind(textBox(place.label, place.set), () => textOf(valueOf(place)));
  const beside = (): View => box("inline expression", input(), readout(place));
  return { name: "Expression", sign: "ƒ", fits: isText, convert, beside };
}

/** A member of a value. A vector that is left out is written whole when one of its axes is set. */
function part(place: Place, key: string | number, field: FormField, label: string): Place {
  const { source } = place;
  const path = [...place.path, key];
  const set = (value: unknown, gesture?: object): void => {
    if (source.get(place.path) !== undefined) return source.set(path, value, gesture);
    place.set(Object.assign([], starter(place.field, []), { [key]: value }), gesture);
  };
  return { source, path, field, label, set };
}

function partsOf(place: Place, fields: FormField["fields"] = {}): Place[] {
  return Object.entries(fields).map(([key, field]) => part(place, key, field, `${place.label} ${key}`));
}

function curveValueForm(place: Place): Form {
  return {
    name: "Curve",
    sign: "∿",
    fits: (value) => typeof value === "object" && !Array.isArray(value),
    convert: () => ({ of: "target.speed", curve: [0, 10].map((x) => [x, numberNow(place)]) }),
    beside: () => box("inline", readout(place)),
    parts: () => partsOf(place, assetGrammar.curveValue),
  };
}

function vectorForm(place: Place): Form {
  const { field, label } = place;
  const axes = AXES.slice(0, field.kind === "vector2" ? 2 : 3);
  const axisField = (index: number): FormField => {
    const fallback = memberOf(field.default, index);
    return { ...field, kind: "number", required: true, default: fallback };
  };
  return {
    name: "Vector",
    sign: "⋮",
    fits: Array.isArray,
    convert: () => (field.kind === "perAxis" ? axes.map(() => numberNow(place)) : starter(field, [])),
    parts: () => axes.map((axis, index) => part(place, index, axisField(index), `${label} ${axis}`)),
  };
}

function pointsForm(place: Place): Form {
  const { source, field, label, set } = place;
  const convert = (): unknown =>
    memberOf(memberOf(source.workspace.document.asset?.parameters, textOf(valueOf(place))), "default") ??
    starter(field, []);
  const below = (): View => bind(new CurveEditor(label, set), () => valueOf(place) as never);
  const offer = (): View => box("inline", element("button", { onclick: () => set(convert()) }, "Draw a curve"));
  const drawing = valueOf(place) === undefined ? { beside: offer } : { below };
  return { name: "Points", sign: "∿", fits: isPoints, convert, ...drawing };
}

function nameForm(place: Place, name: string, names: () => readonly string[]): Form {
  const read = (): string => {
    const value = valueOf(place);
    const isWord = place.field.choices !== undefined;
    return (isWord && names().find((word) => isSameWord(word, value))) || textOf(value);
  };
  const beside = (): View => bind(choiceBox(place.label, names, place.set), read);
  return { name, sign: "@", fits: isText, convert: () => names()[0] ?? "", beside };
}

/** Takes anything, as JSON. What is not JSON yet is not written. */
export function jsonForm(place: Place): Form {
  const edit = (text: string, gesture?: object): void => {
    let value: unknown;
    try {
      value = JSON.parse(text);
    } catch {
      return;
    }
    place.set(value, gesture);
  };
  const read = (): string => (valueOf(place) === undefined ? "" : compact(valueOf(place)));
  const beside = (): View => box("inline expression", bind(textBox(place.label, edit), read));
  return { name: "JSON", sign: "{", fits: () => true, convert: () => ({}), beside };
}

function textForm(place: Place): Form {
  const { source, path, field, label, set } = place;
  const suggest = (): string[] => {
    const director = path.map((_, end) => path.slice(0, end)).filter((start) => start.at(-1) === "director");
    if (director.length > 0) return source.keys([...director[director.length - 1], "states"]);
    const rigs = source.keys(["rigs"]);
    const tags = rigs.flatMap((rig) => source.get(["rigs", rig, "tags"])).filter(isText);
    return [...new Set([...rigs, ...tags])];
  };
  const namesSomething = field.refersTo === "rig or tag" || STATE_KEYS.includes(String(path.at(-1)));
  const edit = (text: string, gesture?: object): void => set(text || field.required ? text : undefined, gesture);
  const beside = (): View =>
    bind(textBox(label, edit, namesSomething ? suggest : undefined), () => textOf(valueOf(place)));
  return { name: "Text", sign: "T", fits: isText, convert: () => "", beside };
}

function switchForm(place: Place): Form {
  const beside = (): View => bind(switchBox(place.label, place.set), () => valueOf(place) === true);
  const fits = (value: unknown): boolean => typeof value === "boolean";
  return { name: "Switch", sign: "#", fits, convert: () => valueOf(place) !== "false", beside };
}

/** An object whose one key names a target. */
function aimForm(place: Place, { fields = {} }: FormField): Form {
  const [key] = Object.keys(fields);
  return {
    ...(AIMS[key] ?? { name: key, sign: "{" }),
    fits: (value) => memberOf(value, key) !== undefined,
    convert: () => ({ [key]: "target" }),
    parts: () => partsOf(place, fields),
  };
}

/** The ways to write a field, the usual one first. */
export function formsOf(place: Place): Form[] {
  const { source, field } = place;
  const computed = (...forms: Form[]): Form[] => (field.literal ? [] : forms);
  const numbers = (): Form[] => [
    literalForm(place),
    ...computed(
      expressionForm(place, () => String(numberNow(place))),
      curveValueForm(place),
    ),
  ];
  const parameter = (type: string): Form[] => computed(nameForm(place, "Parameter", () => source.parameterNames(type)));
  switch (field.kind) {
    case "number":
      return numbers();
    case "perAxis":
      return [...numbers(), vectorForm(place)];
    case "vector":
      return [vectorForm(place), ...parameter("vector")];
    case "vector2":
      return [vectorForm(place)];
    case "curve":
      return [pointsForm(place), ...parameter("curve")];
    case "boolean":
      return [switchForm(place), ...computed(expressionForm(place, () => String(valueOf(place) === true)))];
    case "choice":
      return [nameForm(place, "Word", () => field.choices ?? [])];
    case "either": {
      const [short, ...long] = field.forms ?? [];
      if (short.kind !== "choice") return [jsonForm(place)];
      const word = formsOf({ ...place, field: { ...field, kind: "choice", choices: short.choices } });
      return [...word, ...long.map((form) => aimForm(place, form))];
    }
    case "pick":
    case "rig":
      return [nameForm(place, "Rig", () => source.keys(["rigs"]))];
    case "string":
    case "variable":
      return [textForm(place)];
    default:
      return [jsonForm(place)];
  }
}
