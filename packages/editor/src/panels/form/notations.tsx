import { assetGrammar } from "babylon-gameplay-cameras";
import type { ComponentChild } from "preact";
import { CurveEditor } from "../../ui/widgets/curveEditor.js";
import { isPoints } from "../../ui/widgets/curves.js";
import { Switch } from "../../ui/widgets/inputs.js";
import { Slider } from "../../ui/widgets/slider.js";
import { ExpressionBox, JsonBox, NameChoice, Readout, TextControl } from "./controls.js";
import { type FormField, isObject, memberOf } from "./declarations.js";
import { type Place, placeIn, startOf, valueOf } from "./place.js";
import { booleanNow, numberNow, parameterNamedIn, plainNumber } from "./presentValue.js";

/** One way to write a value, such as a number, an expression or a curve. */
export interface Notation {
  readonly name: string;
  readonly sign: string;
  fits(value: unknown): boolean;
  /** The nearest thing in this notation to what is written now. */
  convert(): unknown;
  /** The control beside the field's name. */
  readonly beside?: ComponentChild;
  /** The fields under the name. */
  parts?(): Place[];
  /** Whether those are the items of a list. */
  readonly isList?: boolean;
  /** A control under those, as wide as the form. */
  readonly below?: ComponentChild;
}

const AXES = ["x", "y", "z"];
const AIMS: Record<string, Pick<Notation, "name" | "sign"> | undefined> = {
  heading: { name: "Face as a target", sign: "↑" },
  lookAt: { name: "Look at a target", sign: "◎" },
};
const isText = (value: unknown): value is string => typeof value === "string";

const partsOf = (place: Place, fields: FormField["fields"] = {}): Place[] =>
  Object.entries(fields).map(([key, field]) => placeIn(place, key, field));

const asNumber = (place: Place): Notation => ({
  name: "Number",
  sign: "#",
  fits: (value) => typeof value === "number" || (Boolean(place.field.literal) && isText(value)),
  convert: () => numberNow(place),
  beside: <Slider label={place.label} limits={place.field} value={plainNumber(valueOf(place))} edit={place.set} />,
});

const asExpression = (place: Place, valueNow: (place: Place) => unknown): Notation => ({
  name: "Expression",
  sign: "ƒ",
  fits: isText,
  convert: () => String(valueNow(place)),
  beside: <ExpressionBox place={place} />,
});

const asCurveValue = (place: Place): Notation => ({
  name: "Curve",
  sign: "∿",
  fits: isObject,
  convert: () => ({ of: "target.speed", curve: [0, 10].map((x) => [x, numberNow(place)]) }),
  beside: <Readout place={place} />,
  parts: () => partsOf(place, assetGrammar.curveValue),
});

function asVector(place: Place): Notation {
  const { field } = place;
  const axes = AXES.slice(0, field.kind === "vector2" ? 2 : 3);
  const axisField = (index: number): FormField => ({
    ...field,
    kind: "number",
    required: true,
    default: memberOf(field.default, index),
  });
  const spread = (): unknown => (field.kind === "perAxis" ? axes.map(() => numberNow(place)) : startOf(place));
  return {
    name: "Vector",
    sign: "⋮",
    fits: Array.isArray,
    convert: () => [parameterNamedIn(place)].find(Array.isArray) ?? spread(),
    parts: () => axes.map((axis, index) => placeIn(place, index, axisField(index), axis)),
  };
}

function asPoints(place: Place): Notation {
  const { label, set } = place;
  const value = valueOf(place);
  const convert = (): unknown => parameterNamedIn(place) ?? startOf(place);
  const drawing = isPoints(value)
    ? { below: <CurveEditor label={label} value={value} edit={set} /> }
    : {
        beside: (
          <button type="button" onClick={() => set(convert())}>
            Draw a curve
          </button>
        ),
      };
  return { name: "Points", sign: "∿", fits: isPoints, convert, ...drawing };
}

const asName = (place: Place, name: string, names: readonly string[]): Notation => ({
  name,
  sign: "@",
  fits: isText,
  convert: () => [valueOf(place)].flat().find((each) => names.includes(each as string)) ?? names[0] ?? "",
  beside: <NameChoice place={place} names={names} />,
});

function asRigList(place: Place): Notation {
  const { source, path } = place;
  const item: FormField = { kind: "rig", description: "", required: true };
  return {
    name: "Several rigs",
    sign: "⋮",
    fits: Array.isArray,
    convert: () => [valueOf(place) ?? startOf(place)],
    parts: () => source.keys(path).map((index) => placeIn(place, index, item)),
    isList: true,
  };
}

const asSwitch = (place: Place): Notation => ({
  name: "Switch",
  sign: "#",
  fits: (value) => typeof value === "boolean",
  convert: () => booleanNow(place),
  beside: <Switch label={place.label} value={valueOf(place) === true} edit={place.set} />,
});

/** An object whose one key names a target. */
function asAim(place: Place, { fields = {} }: FormField): Notation {
  const [key] = Object.keys(fields);
  return {
    ...(AIMS[key] ?? { name: key, sign: "{" }),
    fits: (value) => memberOf(value, key) !== undefined,
    convert: () => ({ [key]: "target" }),
    parts: () => partsOf(place, fields),
  };
}

export const asJson = (place: Place): Notation => ({
  name: "JSON",
  sign: "{",
  fits: () => true,
  convert: () => ({}),
  beside: <JsonBox place={place} />,
});

/** The ways to write a field, the usual one first. */
export function notationsOf(place: Place): Notation[] {
  const { source, field } = place;
  const computed = (...notations: Notation[]): Notation[] => (field.literal ? [] : notations);
  const numbers = (): Notation[] => [asNumber(place), ...computed(asExpression(place, numberNow), asCurveValue(place))];
  const parameter = (type: string): Notation[] => {
    const names = source.parameterNames(type);
    return names.length > 0 || isText(valueOf(place)) ? computed(asName(place, "Parameter", names)) : [];
  };
  switch (field.kind) {
    case "number":
      return numbers();
    case "perAxis":
      return [...numbers(), asVector(place)];
    case "vector":
      return [asVector(place), ...parameter("vector")];
    case "vector2":
      return [asVector(place)];
    case "curve":
      return [asPoints(place), ...parameter("curve")];
    case "boolean":
      return [asSwitch(place), ...computed(asExpression(place, booleanNow))];
    case "choice":
      return [asName(place, "Word", field.choices ?? [])];
    case "either": {
      const [{ kind, choices }, ...long] = field.forms!;
      if (kind !== "choice") return [asJson(place)];
      return [
        ...notationsOf({ ...place, field: { ...field, kind, choices } }),
        ...long.map((form) => asAim(place, form)),
      ];
    }
    case "pick":
    case "rigNames":
      return [asName(place, "Rig", source.names(["rigs"])), asRigList(place)];
    case "rig":
      return [asName(place, "Rig", source.names(["rigs"]))];
    case "string":
    case "variable":
      return [{ name: "Text", sign: "T", fits: isText, convert: () => "", beside: <TextControl place={place} /> }];
    default:
      return [asJson(place)];
  }
}
