import type { NodeDefinition } from "babylon-gameplay-cameras";
import { messageOf } from "../../ui/dom.js";
import { findNode, type JsonPath, moveItem, removeValue } from "../../model/jsonEdits.js";
import type { Workspace } from "../../model/workspace.js";
import { addNode, addRig, isDisabled, toggleNode } from "./nodeEdits.js";
import { childrenOf, get, itemsOf } from "./tree.js";
import type { AssetTypes } from "../../model/assetTypes.js";

interface SelectedNode {
  rig: string;
  index: number;
  count: number;
  isDisabled: boolean;
}

const listPath = (rig: string): JsonPath => ["rigs", rig, "nodes"];

/** The graph's edits. Each is one step of the history, and leaves the selection on what it changed. */
export class Commands {
  /** False while the text cannot be parsed. */
  isEnabled = true;
  private lastText: string;
  private isEditing = false;

  constructor(private readonly workspace: Workspace) {
    this.lastText = this.text;
  }

  get types(): AssetTypes {
    return this.workspace.document.types;
  }

  private get text(): string {
    return this.workspace.document.text;
  }

  /** The selected rig, or else the first. */
  get rig(): string | undefined {
    const [section, name] = this.workspace.selection ?? [];
    const names = this.isEnabled ? childrenOf(findNode(this.text, ["rigs"])).map(([key]) => String(key)) : [];
    return names.find((other) => section === "rigs" && other === name) ?? names[0];
  }

  get node(): SelectedNode | undefined {
    const [section, rig, key, index] = this.workspace.selection ?? [];
    if (!this.isEnabled || section !== "rigs" || key !== "nodes" || typeof index !== "number") return undefined;
    const nodes = itemsOf(findNode(this.text, listPath(`${rig}`)));
    const when: unknown = get(nodes[index], "when")?.value;
    return nodes[index] && { rig: `${rig}`, index, count: nodes.length, isDisabled: isDisabled(when) };
  }

  /** Adds after the selected node, or else at the rig's end. */
  addNode(definition: NodeDefinition): void {
    const { rig, node } = this;
    if (rig === undefined) return;
    const index = node ? node.index + 1 : itemsOf(findNode(this.text, listPath(rig))).length;
    this.edit((text) => addNode(text, rig, index, definition, this.types), [...listPath(rig), index]);
  }

  addRig(name: string): void {
    this.edit((text) => addRig(text, name), ["rigs", name]);
  }

  move(places: number): void {
    const { node } = this;
    if (!node) return;
    const to = Math.min(Math.max(node.index + places, 0), node.count - 1);
    this.edit((text) => moveItem(text, listPath(node.rig), node.index, to), [...listPath(node.rig), to]);
  }

  toggle(): void {
    const { node } = this;
    const path = node && [...listPath(node.rig), node.index];
    if (path) this.edit((text) => toggleNode(text, path), path);
  }

  remove(): void {
    const { node } = this;
    if (node) this.edit((text) => removeValue(text, [...listPath(node.rig), node.index]), ["rigs", node.rig]);
  }

  /** Keeps the selection on its node through others' changes, such as an undo. Call it for each well-formed text. */
  followSelection(): void {
    const texts = [this.lastText, (this.lastText = this.text)];
    const [section, rig, key, index, ...rest] = this.workspace.selection ?? [];
    if (this.isEditing || section !== "rigs" || key !== "nodes" || typeof index !== "number") return;
    const [before, after] = texts.map((text) =>
      itemsOf(findNode(text, listPath(`${rig}`))).map(({ offset, length }) => text.slice(offset, offset + length)),
    );
    const source = before[index];
    if (source === undefined || after[index] === source) return;
    const countIn = (sources: string[]): number => sources.filter((other) => other === source).length;
    if (countIn(after) >= countIn(before)) this.workspace.select([section, rig, key, after.indexOf(source), ...rest]);
    else if (after.length < before.length) this.workspace.select([section, rig]);
  }

  private edit(change: (text: string) => string, selection: JsonPath): void {
    if (!this.isEnabled) return;
    this.isEditing = true;
    try {
      this.workspace.document.replace(change(this.text));
      this.workspace.select(selection);
    } catch (error) {
      this.workspace.warn(messageOf(error));
    } finally {
      this.isEditing = false;
    }
  }
}
