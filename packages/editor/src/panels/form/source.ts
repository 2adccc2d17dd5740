import type { CameraAssetIssue, CameraSnapshot } from "babylon-gameplay-cameras";
import { findNodeAtLocation, getNodeValue, type Node } from "jsonc-parser";
import type { AssetTypes } from "../../model/assetTypes.js";
import { type Edit, Refusal } from "../../model/commands/edit.js";
import type { JsonPath } from "../../model/jsonEdits.js";
import { type Draft, type Place, placesOf } from "../../model/places.js";
import { childrenOf, type Json, readTree } from "../../model/tree.js";
import type { Workspace } from "../../model/workspace.js";
import type { Gesture } from "../../ui/widgets/gesture.js";
import { memberOf } from "./declarations.js";

type NodeSnapshot = CameraSnapshot["layers"]["main"][number]["nodes"][number];

export type Command = (draft: Draft) => Edit;

/** What the form reads and writes: the document's text as data, its faults, and the running values. */
export class Source {
  data: unknown;
  /** Text that is not JSON has no places that an edit could rely on. */
  isReadable = false;
  /** While true, the text and the selection may disagree, and the form waits. */
  isRenaming = false;
  private tree: Json;
  private text: string | undefined;
  private knownPlaces: Place[] | undefined;
  private unshown: readonly CameraAssetIssue[] = [];
  private running: NodeSnapshot[] | undefined;
  /** The last action, if it was refused, with the label of its row. */
  private refused: { readonly label: string; readonly gesture: Gesture } | undefined;

  constructor(
    readonly workspace: Workspace,
    private readonly redraw: () => void,
  ) {}

  get types(): AssetTypes {
    return this.workspace.document.types;
  }

  get places(): Place[] {
    return (this.knownPlaces ??= placesOf(this.workspace.document));
  }

  /** Catches up, before the form is drawn. */
  read(): void {
    const { text, issues } = this.workspace.document;
    this.unshown = issues;
    this.running = undefined;
    if (text === this.text) return;
    this.forgetRefusal();
    const tree = readTree(text);
    [this.text, this.isReadable, this.knownPlaces] = [text, tree !== undefined, undefined];
    if (tree) [this.tree, this.data] = [tree, getNodeValue(tree)];
  }

  get(path: JsonPath): unknown {
    return path.reduce(memberOf, this.data);
  }

  nodeAt(path: JsonPath): Node | undefined {
    return this.tree && findNodeAtLocation(this.tree, [...path]);
  }

  /** In the order that they are written. */
  keys(path: JsonPath): (string | number)[] {
    return [...new Set(childrenOf(this.nodeAt(path)).map(([key]) => key))];
  }

  names(path: JsonPath): string[] {
    return this.keys(path).map(String);
  }

  parameterNames(type: string): string[] {
    const parameters = Object.entries(this.workspace.document.asset?.parameters ?? {});
    return parameters.filter(([, info]) => info.type === type).map(([name]) => name);
  }

  /** The form's only way to change the text. A refusal shows in the row with that label. */
  run(label: string, command: Command, gesture: Gesture = {}): Edit | undefined {
    const { document } = this.workspace;
    if (!this.isReadable) return undefined;
    this.forgetRefusal();
    gesture.undo ??= () => this.takeBack(gesture);
    let edit: Edit | undefined;
    try {
      edit = command(document);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      gesture.fault = error.message;
      this.refused = { label, gesture };
      this.workspace.refusedField = label;
    }
    if (!edit || edit.text === document.text) {
      this.redraw();
    } else {
      const { text } = edit;
      gesture.undo = () => this.takeBack(gesture, text);
      document.replace(text, gesture);
    }
    return edit;
  }

  /** Runs a command that renames what is selected. The form stays, and so its boxes keep the keyboard. */
  renameSelected(label: string, command: Command, gesture: Gesture = {}): void {
    const { workspace } = this;
    const { selection } = workspace;
    this.whileRenaming(() => {
      const renamed = this.run(label, command, gesture);
      if (!renamed) return;
      workspace.select(renamed.path);
      const { undo } = gesture;
      gesture.undo = () =>
        this.whileRenaming(() => {
          undo?.();
          if (workspace.document.text !== renamed.text) workspace.select(selection);
        });
    });
  }

  forgetRefusal(): void {
    if (this.refused) this.refused.gesture.fault = undefined;
    this.refused = this.workspace.refusedField = undefined;
  }

  refusalOf(label: string): string | undefined {
    return this.refused?.label === label ? this.refused.gesture.fault : undefined;
  }

  /** The messages of the faults in a place that have not been taken yet, so that each is shown once. */
  takeFaults(path: JsonPath): string[] {
    const value = this.unshown.length > 0 && this.isReadable && this.nodeAt(path);
    if (!value) return [];
    const { offset, length } = value.parent?.type === "property" ? value.parent : value;
    const { doc } = this.workspace.document.state;
    const taken = this.unshown.filter(({ line = 1, column = 1 }) => {
      const at = doc.line(Math.min(line, doc.lines)).from + column - 1;
      return at >= offset && at < offset + length;
    });
    this.unshown = this.unshown.filter((issue) => !taken.includes(issue));
    return taken.map(({ message }) => message);
  }

  /** What a node's field came to in the last frame. Undefined unless its rig is running. */
  live([section, rig, , index, ...inside]: JsonPath): unknown {
    if (section !== "rigs") return undefined;
    const flatten = (nodes: NodeSnapshot[]): NodeSnapshot[] =>
      nodes.flatMap((node) => [node, ...node.subRigs.flatMap((subRig) => flatten(subRig.nodes))]);
    this.running ??= Object.values(this.workspace.inspect().layers)
      .flatMap((rigs) => rigs.flatMap(({ nodes }) => flatten(nodes)))
      .reverse();
    const place = `rigs.${rig}.nodes[${index}]`;
    return inside.reduce<unknown>(memberOf, this.running.find(({ path }) => path === place)?.fields);
  }

  private whileRenaming(action: () => void): void {
    this.isRenaming = true;
    try {
      action();
    } finally {
      this.isRenaming = false;
    }
    this.redraw();
  }

  /** Undoes a gesture's step of the history, unless something else has changed the text that it left. */
  private takeBack(gesture: Gesture, left?: string): void {
    const { document } = this.workspace;
    this.forgetRefusal();
    gesture.undo = undefined;
    if (document.text === left) document.undo();
    else this.redraw();
  }
}
