import type { JSX } from "preact";
import { rename } from "../../model/commands/rename.js";
import { isSameWord } from "../../model/grammar.js";
import { compact } from "../../model/jsonEdits.js";
import { Refusal } from "../../model/commands/edit.js";
import { directorOf, isSamePath } from "../../model/places.js";
import { labelUses, namesState, statesKey, tagsOf } from "../../model/references.js";
import { startsWith } from "../../model/tree.js";
import type { Edit } from "../../ui/widgets/gesture.js";
import { brief, Choice } from "../../ui/widgets/inputs.js";
import { TextBox } from "../../ui/widgets/textBox.js";
import { type Place, valueOf } from "./place.js";
import { renameTag } from "./writing.js";
import type { Command } from "./source.js";

export interface PlaceProps {
  readonly place: Place;
}

const textOf = (value: unknown): string =>
  value === undefined ? "" : typeof value === "string" ? value : compact(value);

export function Readout({ place: { source, path } }: PlaceProps): JSX.Element {
  const [value] = [source.live(path)].flat();
  return (
    <output class="live" title="Its value now, while its rig is running">
      {typeof value === "number" ? brief(value) : textOf(value)}
    </output>
  );
}

export function ExpressionBox({ place }: PlaceProps): JSX.Element {
  return (
    <div class="inline expression">
      <TextBox label={place.label} value={textOf(valueOf(place))} edit={place.set} />
      <Readout place={place} />
    </div>
  );
}

/** Takes anything, as JSON. */
export function JsonBox({ place }: PlaceProps): JSX.Element {
  const { source, label, set } = place;
  const value = valueOf(place);
  const refuse = (): never => {
    throw new Refusal("Not written. This is not JSON yet.");
  };
  const edit: Edit<string> = (text, gesture) => {
    let parsed: unknown;
    try {
      parsed = JSON.parse(text);
    } catch {
      return void source.run(label, refuse, gesture);
    }
    set(parsed, gesture);
  };
  return (
    <div class="inline expression">
      <TextBox label={label} value={value === undefined ? "" : compact(value)} edit={edit} />
    </div>
  );
}

export function NameChoice({ place, names }: PlaceProps & { readonly names: readonly string[] }): JSX.Element {
  const value = valueOf(place);
  const word = place.field.choices?.find((each) => isSameWord(each, value));
  return <Choice label={place.label} value={word ?? textOf(value)} choices={names} edit={place.set} />;
}

/** The name of a rig, parameter, zone or state. Its uses follow it, and so does the selection. */
export function NameBox({ place: { source, path }, label }: PlaceProps & { readonly label: string }): JSX.Element {
  const { workspace } = source;
  const edit: Edit<string> = (name, gesture) => {
    const command: Command = (draft) => rename(draft, path, name);
    if (isSamePath(workspace.selection ?? [], path)) source.renameSelected(label, command, gesture);
    else source.run(label, command, gesture);
  };
  return <TextBox isDeferred label={label} value={String(path.at(-1))} edit={edit} />;
}

/** The states of the director that a place is in. */
function statesAround({ source, path }: Place): string[] {
  const director = directorOf(source.places.filter((each) => startsWith(path, each.path)).at(-1));
  const key = director && statesKey(director.field);
  return key ? source.names([...director.path, key]) : [];
}

/** For a tag or a variable that only this place declares: the command that renames it with its uses. */
function renamerOf({ source, path, field }: Place): typeof rename | undefined {
  const name = source.get(path);
  const tags = tagsOf(source.places);
  const isTag = tags.some((tag) => isSamePath(tag.path, path));
  const peers = isTag ? tags : source.places.filter((each) => each.field.kind === "variable");
  if (peers.filter(({ node }) => node.value === name).length !== 1) return undefined;
  if (field.kind === "variable") return rename;
  const isUsed =
    isTag && !source.names(["rigs"]).includes(String(name)) && labelUses(source.places, String(name)).length > 0;
  return isUsed ? renameTag : undefined;
}

export function TextControl({ place }: PlaceProps): JSX.Element {
  const { source, path, field, label, set } = place;
  const value = textOf(valueOf(place));
  const states = namesState(path.at(-1), field) ? statesAround(place) : [];
  if (states.length > 0) return <NameChoice place={place} names={states} />;

  const renamer = renamerOf(place);
  const edit: Edit<string> = (text, gesture) => {
    if (renamer) source.run(label, (draft) => renamer(draft, path, text), gesture);
    else set(text || field.required ? text : undefined, gesture);
  };
  const labels = (): string[] => [
    ...source.names(["rigs"]),
    ...tagsOf(source.places).map(({ node }) => String(node.value)),
  ];
  const suggestions = field.refersTo ? [...new Set(labels())] : undefined;
  const isDeferred = renamer !== undefined || field.kind === "variable";
  return <TextBox label={label} value={value} edit={edit} suggestions={suggestions} isDeferred={isDeferred} />;
}
