import { StateEffect, StateField, type Transaction } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import { findNodeAtOffset, getNodePath } from "jsonc-parser";
import type { JsonPath } from "../../model/jsonEdits.js";
import type { Workspace } from "../../model/workspace.js";
import { nodeAt, treeOf } from "./syntax.js";
import type { Mount } from "../../ui/mount.js";

const setHighlight = StateEffect.define<DecorationSet>();
const selectedLine = Decoration.line({ class: "cm-selectedPart" });
export const selectionHighlight = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (lines, { effects, changes }) => effects.find((each) => each.is(setHighlight))?.value ?? lines.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

const movesCursor = (transaction: Transaction): boolean =>
  ["select", "input", "delete"].some((event) => transaction.isUserEvent(event)) && transaction.selection !== undefined;

/** The node, rig, director, transition, parameter or zone that holds a place in the text. */
function partAt(text: string, position: number): JsonPath | undefined {
  const root = treeOf(text);
  const node = root && findNodeAtOffset(root, position, true);
  const path = node ? getNodePath(node.type === "property" ? node.children![0] : node) : [];
  if (path[0] === "director") return ["director"];
  if (path.length < 2 || !["rigs", "transitions", "parameters", "zones"].includes(String(path[0]))) return undefined;
  return path.slice(0, path[2] === "nodes" && path.length > 3 ? 4 : 2);
}

/** Keeps the cursor and the workspace's selection in step, both ways. */
export function linkSelection(workspace: Workspace, view: EditorView, mount: Mount): void {
  const asset = workspace.document;
  let isFromCursor = false;

  const show = (shouldScroll: boolean): void => {
    const { doc } = view.state;
    const value = workspace.selection && nodeAt(treeOf(asset.text), workspace.selection);
    const lines = [];
    const effects: StateEffect<unknown>[] = [];
    if (value) {
      const [first, last] = [value.offset, value.offset + value.length].map((at) =>
        doc.lineAt(Math.min(at, doc.length)),
      );
      for (let line = first.number; line <= last.number; line++) lines.push(selectedLine.range(doc.line(line).from));
      if (shouldScroll) effects.push(EditorView.scrollIntoView(first.from, { y: "start", yMargin: 60 }));
    }
    view.dispatch({ effects: [...effects, setHighlight.of(Decoration.set(lines))] });
  };

  // Where the panels are stacked, scrolling to the text would carry the page away from the graph.
  mount.observe(workspace.onSelected, () => show(!isFromCursor && !workspace.host.isStacked));
  mount.observe(asset.onChanged, () => show(false));
  mount.observe(asset.onTransactions, (transactions) => {
    if (!transactions.some(movesCursor)) return;
    // Other panels may answer this edit with a selection of their own, which must not scroll the cursor away.
    isFromCursor = true;
    queueMicrotask(() => (isFromCursor = false));
    const part = partAt(asset.text, view.state.selection.main.head);
    if (part && JSON.stringify(part) !== JSON.stringify(workspace.selection)) workspace.select(part);
  });
  show(false);
}
