import { startingValue } from "../../model/commands/startingValues.js";
import type { JsonPath } from "../../model/jsonEdits.js";
import type { Edit } from "../../ui/widgets/gesture.js";
import type { FormField } from "./declarations.js";
import type { Source } from "./source.js";
import { write } from "./writing.js";

/** A value in the asset, with its declaration. */
export interface Place {
  readonly source: Source;
  readonly path: JsonPath;
  readonly field: FormField;
  /** Names its controls. No two rows of a form have the same. */
  readonly label: string;
  /** Stands before its control. */
  readonly caption: string;
  /** Undefined removes it. */
  readonly set: Edit<unknown>;
}

export function selectedPlace(source: Source, path: JsonPath, field: FormField): Place {
  const caption = String(path.at(-1));
  const set: Edit<unknown> = (value, gesture) => source.run(caption, (draft) => write(draft, path, value), gesture);
  return { source, path, field, label: "", caption, set };
}

/** A member or an item. A vector or an object that is left out is written whole when one of its members is set. */
export function placeIn(parent: Place, key: string | number, field: FormField, name?: string): Place {
  const { source } = parent;
  const path = [...parent.path, key];
  const caption = name ?? String(typeof key === "number" ? key + 1 : key);
  const label = parent.label ? `${parent.label} ${caption}` : caption;
  const set: Edit<unknown> = (value, gesture) => {
    const whole = source.get(parent.path) === undefined && startOf(parent);
    const [at, written] = whole
      ? [parent.path, Object.assign(structuredClone(whole), { [key]: value })]
      : [path, value];
    source.run(label, (draft) => write(draft, at, written), gesture);
  };
  return { source, path, field, label, caption, set };
}

/** The least that can be written in a place. */
export function startOf({ source, field }: Place): unknown {
  return startingValue(field, { rig: source.names(["rigs"])[0] });
}

/** What is written in a place, or else its default. */
export function valueOf({ source, path, field }: Place): unknown {
  return source.get(path) ?? field.default;
}
