import { assetGrammar } from "babylon-gameplay-cameras";
import type { JSX } from "preact";
import { isSameWord } from "../../model/grammar.js";
import type { JsonPath } from "../../model/jsonEdits.js";
import type { Workspace } from "../../model/workspace.js";
import { drawingIn } from "../../ui/drawing.js";
import type { Mount } from "../../ui/mount.js";
import { followFrames } from "../../ui/refreshing.js";
import { fieldAt, resolve } from "./declarations.js";
import style from "./form.css?inline";
import { selectedPlace } from "./place.js";
import { OpenButton, Rows } from "./rows.js";
import { Source } from "./source.js";

/** What an item is called, by the key of the list that holds it. */
const TITLES = new Map([
  ["rigs", "Rig"],
  ["parameters", "Parameter"],
  ["zones", "Zone"],
  ["entries", "Entry"],
  ["states", "State"],
  ...["transitions", "enter", "exit"].map((key) => [key, "Transition"] as const),
  ...["base", "global", "visual"].map((key) => [key, "Layer entry"] as const),
]);

/** The live rig's arm, or else its first node, or else the rig. */
function firstSelection(source: Source): JsonPath | undefined {
  const rigs = source.names(["rigs"]);
  const live = source.workspace.inspect().layers.main.at(-1)?.rig;
  const rig = rigs.find((name) => name === live) ?? rigs.at(0);
  if (rig === undefined) return undefined;
  const nodes = source.keys(["rigs", rig, "nodes"]).map((index) => ["rigs", rig, "nodes", index]);
  return nodes.find((path) => isSameWord(source.get([...path, "type"]), "BoomArm")) ?? nodes[0] ?? ["rigs", rig];
}

/** Says where the selection is, such as "Asset › follow › 3". Each step selects what it names. */
function Trail({ workspace }: { readonly workspace: Workspace }): JSX.Element {
  const path = workspace.selection ?? [];
  const isImplied = (at: number): boolean =>
    path[0] === "rigs" && at < path.length - 1 && (at === 0 || (at === 2 && path[at] === "nodes"));
  const step = (name: string | number, length: number): JSX.Element => (
    <button type="button" onClick={() => workspace.select(path.slice(0, length))}>
      {name}
    </button>
  );
  return (
    <nav class="form-place" aria-label="Selected place">
      {step("Asset", 0)}
      {path.map((key, at) => !isImplied(at) && <> › {step(typeof key === "number" ? key + 1 : key, at + 1)}</>)}
    </nav>
  );
}

/** `visit` changes when something else is selected, and not when the same thing is renamed. */
function Form({ source, visit }: { readonly source: Source; readonly visit: number }): JSX.Element {
  const { data, types, workspace } = source;
  const path = workspace.selection;
  const value = path && source.get(path);
  if (path?.join() === "director" && value === undefined) {
    const place = selectedPlace(source, path, assetGrammar.asset.fields!.director);
    return (
      <p class="hint">
        This asset names no director, so its first rig runs. <OpenButton place={place} />
      </p>
    );
  }
  const field = path && value !== undefined && fieldAt(data, path, types);
  if (!path || !field) return <p class="hint">Select a node, rig, director or transition in the graph.</p>;
  const { type, description } = resolve(field, value, types);
  const heading = path.length === 0 ? "Asset" : (type ?? TITLES.get(String(path.at(-2))));
  const isNamed = path.length > 0 && fieldAt(data, path.slice(0, -1), types)?.kind === "record";
  return (
    <div class="fields" key={JSON.stringify([visit, field.kind === "node" && type])}>
      <p class="about">
        {heading && <strong>{heading}</strong>}
        {description}
      </p>
      <Rows place={selectedPlace(source, path, field)} isNamed={isNamed} />
    </div>
  );
}

/** The form of whatever is selected, made from its declaration. */
export function mountForm(workspace: Workspace, mount: Mount): void {
  mount.style(style);
  const panel = workspace.host.place("form");
  const [drawForm, drawTools] = [drawingIn(mount, "form"), drawingIn(mount, "form-tools")];
  let visit = 0;
  const draw = (): void => {
    if (source.isRenaming) return;
    source.read();
    drawTools(<Trail workspace={workspace} />);
    drawForm(
      <>
        {!source.isReadable && <p class="form-blocked">The text is not valid JSON. Mend it, or undo.</p>}
        <div inert={!source.isReadable}>
          <Form source={source} visit={visit} />
        </div>
      </>,
    );
  };
  const source = new Source(workspace, draw);
  mount.onDispose(() => source.forgetRefusal());

  const keepSelection = (): void => {
    if (mount.signal.aborted) return;
    const { selection, document } = workspace;
    const isGone = !selection || (source.get(selection) === undefined && document.issues.length === 0);
    if (isGone) workspace.select(firstSelection(source));
  };
  mount.observe(workspace.document.onChanged, () => {
    draw();
    // Whoever removed the selected thing may be about to select another.
    queueMicrotask(keepSelection);
  });
  let shown = JSON.stringify(workspace.selection ?? []);
  mount.observe(workspace.onSelected, () => {
    const selected = JSON.stringify(workspace.selection ?? []);
    if (selected !== shown && !source.isRenaming) {
      visit++;
      source.forgetRefusal();
      panel.scrollTop = 0;
    }
    shown = selected;
    draw();
  });
  followFrames(workspace, mount, () => panel.querySelector("output") && draw());
  draw();
  keepSelection();
}
