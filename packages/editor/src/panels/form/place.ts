import type { JsonPath } from "../../model/jsonEdits.js";
import type { FormField } from "./declarations.js";
import type { Source } from "./source.js";

/** A value in the asset, with its declaration. */
export interface Place {
  readonly source: Source;
  readonly path: JsonPath;
  readonly field: FormField;
  readonly label: string;
  /** Undefined removes it. */
  readonly set: (value: unknown, gesture?: object) => void;
}

export function placeAt(source: Source, path: JsonPath, field: FormField, label: string): Place {
  return { source, path, field, label, set: (value, gesture) => source.set(path, value, gesture) };
}

/** What is written in a place, or else its default. */
export function valueOf({ source, path, field }: Place): unknown {
  return source.get(path) ?? field.default;
}
