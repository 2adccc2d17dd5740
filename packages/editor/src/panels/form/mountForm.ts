import { assetGrammar } from "babylon-gameplay-cameras";
import { element } from "../../ui/dom.js";
import { isSameWord } from "../../model/grammar.js";
import type { JsonPath } from "../../model/jsonEdits.js";
import type { Workspace } from "../../model/workspace.js";
import { fieldAt, resolve } from "./declarations.js";
import style from "./form.css?inline";
import { followFrames } from "../../ui/refreshing.js";
import { members, row } from "./rows.js";
import { Source } from "./source.js";
import { box, reshaping, type View } from "../../ui/view.js";
import { setText } from "../../ui/widgets/inputs.js";
import type { Mount } from "../../ui/mount.js";
import { placeAt } from "./place.js";

/** What an item is called, by the key of the list that holds it. */
const TITLES = new Map([
  ["rigs", "Rig"],
  ["entries", "Entry"],
  ["states", "State"],
  ["transitions", "Transition"],
  ["enter", "Transition"],
  ["exit", "Transition"],
]);

const hint = (text: string): HTMLElement => element("p", { className: "hint" }, text);

/** The live rig's arm, or else its first node, or else the rig. */
function firstSelection(source: Source): JsonPath | undefined {
  const rigs = source.keys(["rigs"]);
  const live = source.workspace.inspect().layers.main.at(-1)?.rig;
  const rig = rigs.find((name) => name === live) ?? rigs.at(0);
  if (rig === undefined) return undefined;
  const nodes = source.keys(["rigs", rig, "nodes"]).map((_, index) => ["rigs", rig, "nodes", index]);
  return nodes.find((path) => isSameWord(source.get([...path, "type"]), "BoomArm")) ?? nodes[0] ?? ["rigs", rig];
}

/** Says where the selection is, such as "follow › 3". */
function describePlace(path: JsonPath): string {
  const steps = path[0] === "rigs" && path.length > 1 ? path.slice(1) : path;
  return steps.map((step) => (typeof step === "number" ? step + 1 : step)).join(" › ");
}

/** The form of whatever is selected, made from its declaration. */
export function mountForm(workspace: Workspace, mount: Mount): void {
  mount.style(style);
  const source = new Source(workspace);
  const { asset } = assetGrammar;
  const isThere = (path?: JsonPath): path is JsonPath => path !== undefined && source.get(path) !== undefined;

  const build = (): View => {
    const path = workspace.selection;
    if (path?.join() === "director" && !isThere(path)) {
      return box("", hint("This asset names no director, so its first rig runs."));
    }
    const field = isThere(path) && fieldAt(asset, source.data, path, source.types);
    if (!path || !field) return box("", hint("Select a node, rig, director or transition in the graph."));
    const { type, description, fields } = resolve(field, source.get(path), source.types);
    const place = placeAt(source, path, field, String(path.at(-1) ?? "asset"));
    const heading = type ?? TITLES.get(String(path.at(-2)));
    const about = element("p", { className: "about" }, heading && element("strong", {}, heading), description);
    return box("fields", about, fields ? members(place, "") : row(place));
  };
  const shapeOf = (): unknown => {
    const path = workspace.selection;
    const types = path?.map((_, end) => source.get([...path.slice(0, end + 1), "type"]));
    const field = isThere(path) ? fieldAt(asset, source.data, path, source.types) : undefined;
    return [path, isThere(path), types?.slice(0, -1), field && resolve(field, source.get(path!), source.types).type];
  };
  const form = reshaping(shapeOf, build);
  const blocked = element("p", { className: "form-blocked" }, "The text is not valid JSON. Mend it, or undo.");
  const where = element("span", { className: "form-place" });
  mount.fill("form", blocked, form.element);
  mount.fill("form-tools", where);

  const refresh = (): void => {
    source.read();
    blocked.hidden = source.isReadable;
    form.element.inert = !source.isReadable;
    setText(where, describePlace(workspace.selection ?? []));
    if (source.isReadable) form.refresh();
  };
  const keepSelection = (): void => {
    if (mount.signal.aborted) return;
    const { selection, document } = workspace;
    if (!isThere(selection) && (!selection || document.issues.length === 0)) workspace.select(firstSelection(source));
  };
  mount.observe(workspace.document.onChanged, () => {
    refresh();
    // Whoever removed the selected thing may be about to select another.
    queueMicrotask(keepSelection);
  });
  let shown = "";
  mount.observe(workspace.onSelected, () => {
    refresh();
    const selected = JSON.stringify(workspace.selection ?? []);
    if (selected !== shown) workspace.host.place("form").scrollTop = 0;
    shown = selected;
  });
  followFrames(workspace, mount, () => form.element.querySelector("output") && refresh());
  refresh();
  keepSelection();
}
