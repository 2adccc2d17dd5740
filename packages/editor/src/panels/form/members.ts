import type { ParameterInfo } from "babylon-gameplay-cameras";
import { setDirectorType } from "../../model/commands/directors.js";
import { grammarAt, isSameWord } from "../../model/grammar.js";
import { parameterType } from "../../model/places.js";
import type { Gesture } from "../../ui/widgets/gesture.js";
import { fieldOfParameter, type FormField, isObject, resolve, shortKeyOf } from "./declarations.js";
import { type Place, placeIn } from "./place.js";
import { plainNumber } from "./presentValue.js";
import type { Command } from "./source.js";
import { setParameterType, setZoneShape, write, writeInFull, writeWord } from "./writing.js";

/** Keys that the graph and the text look after. */
const ELSEWHERE = ["nodes", "$schema", "version"];
const NUMERIC_KEYS = ["min", "max", "time"];
const ZONE_SHAPES = ["box", "sphere"];

/** The place, with a command of its own for setting a value. Removing one stays as it was. */
function setBy<TValue>(place: Place, commandFor: (value: TValue) => Command): Place {
  const set = (value: unknown, gesture?: Gesture): void => {
    if (value === undefined) place.set(value, gesture);
    else place.source.run(place.label, commandFor(value as TValue), gesture);
  };
  return { ...place, set };
}

/** The members of an object, or the items of a list or record. */
export function membersOf(place: Place): Place[] {
  const { source, path, field } = place;
  const { item, fields = {} } = resolve(field, source.get(path), source.types);
  if (item) return source.keys(path).map((key) => placeIn(place, key, { ...item, required: true }));
  if (field.kind === "overrides") return overridesOf(place);
  const members = Object.entries(fields)
    .filter(([key]) => path.length > 2 || !ELSEWHERE.includes(key))
    .map(([key, member]) => memberPlace(place, key, member));
  if (field.forms === grammarAt("parameters").forms && field.forms) return ofParameter(place, members);
  return field.fields === grammarAt("zones").fields ? ofZone(place, members) : members;
}

function memberPlace(owner: Place, key: string, field: FormField): Place {
  const { source, path } = owner;
  const member = placeIn(owner, key, field);
  const shortKey = shortKeyOf(owner.field);
  if (shortKey && !isObject(source.get(path))) {
    if (key === shortKey) return setBy({ ...member, path }, (value) => (draft) => write(draft, path, value));
    return setBy(member, (value) => (draft) => writeInFull(draft, path, shortKey, { [key]: value }));
  }
  if (owner.field.kind === "director" && key === "type") {
    const definitionOf = (name: string): (typeof source.types.directors)[number] =>
      source.types.directors.find(({ type }) => isSameWord(type, name))!;
    return setBy(member, (name: string) => (draft) => setDirectorType(draft, path, definitionOf(name)));
  }
  return field.kind === "choice"
    ? setBy(member, (word: string) => (draft) => writeWord(draft, member.path, word))
    : member;
}

function overridesOf(place: Place): Place[] {
  const { source, path } = place;
  const declared = source.workspace.document.asset?.parameters ?? {};
  return [...new Set([...Object.keys(declared), ...source.names(path)])].map((name) => {
    const info = Object.hasOwn(declared, name) ? declared[name] : undefined;
    return placeIn(
      place,
      name,
      info ? { ...fieldOfParameter(info), default: info.default } : { kind: "value", description: "" },
    );
  });
}

/** A declaration shows only what its type takes, and its default has that type's control. */
function ofParameter({ source, path }: Place, members: Place[]): Place[] {
  const type = parameterType(source.nodeAt(path)) as ParameterInfo["type"];
  const [min, max] = ["min", "max"].map((key) => plainNumber(source.get([...path, key])));
  const isTaken = (key: string): boolean =>
    NUMERIC_KEYS.includes(key) ? type === "number" || type === "vector" : key !== "default" || type !== "trigger";
  return members
    .filter(({ caption }) => isTaken(caption) || source.get([...path, caption]) !== undefined)
    .map((member) => {
      if (member.caption === "type") {
        const field = { ...member.field, default: type, required: true };
        return setBy({ ...member, field }, (chosen: typeof type) => (draft) => setParameterType(draft, path, chosen));
      }
      if (member.caption !== "default") return member;
      const typed = {
        ...member,
        field: { ...fieldOfParameter({ type, min, max }), literal: true, required: type !== "trigger" },
      };
      if (type !== "string") return typed;
      // Without its type beside it, a text that spells a number would be read as one.
      return setBy(
        typed,
        (text: string) => (draft) =>
          plainNumber(text) === undefined
            ? write(draft, member.path, text)
            : writeInFull(draft, path, "default", { default: text, type }),
      );
    });
}

/** A zone is a box or a sphere, by which of `size` and `radius` it has. */
function ofZone(place: Place, members: Place[]): Place[] {
  const { source, path } = place;
  const radius = plainNumber(source.get([...path, "radius"]));
  const width = radius === undefined ? (plainNumber(source.get([...path, "size", 0])) ?? 1) : 2 * radius;
  const [own, others] = radius === undefined ? ["size", ["radius"]] : ["radius", ["size", "yaw"]];
  const field: FormField = {
    kind: "choice",
    description: "",
    choices: ZONE_SHAPES,
    default: ZONE_SHAPES[radius === undefined ? 0 : 1],
    required: true,
  };
  const shape = setBy(
    placeIn(place, "shape", field),
    (chosen: string) => (draft) => setZoneShape(draft, path, chosen, width),
  );
  const shown = members.filter((member) => !others.includes(member.caption) || source.get(member.path) !== undefined);
  return [
    shape,
    ...shown.map((member) =>
      member.caption === own ? { ...member, field: { ...member.field, required: true } } : member,
    ),
  ];
}
