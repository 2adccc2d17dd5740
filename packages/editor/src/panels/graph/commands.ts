import { duplicate, move } from "../../model/commands/add.js";
import { type Edit, namesIn, Refusal } from "../../model/commands/edit.js";
import { remove } from "../../model/commands/remove.js";
import { isDisabled, toggleNode } from "../../model/commands/toggle.js";
import { findNode, type JsonPath } from "../../model/jsonEdits.js";
import { type Draft, keyOf, type Place, placeAt } from "../../model/places.js";
import { get, itemsOf } from "../../model/tree.js";
import type { Workspace } from "../../model/workspace.js";
import type { DrawnPart } from "./drawing.js";

export type Command = (draft: Draft) => Edit;

const listPath = (rig: string): JsonPath => ["rigs", rig, "nodes"];

/** Runs commands on the document. Each is one step of the history, and leaves the selection on what it changed. */
export class Commands {
  /** False while the text cannot be parsed. */
  isEnabled = true;
  /** The part of the graph that holds the selection. */
  selected: DrawnPart | undefined;
  private lastText: string;
  private isEditing = false;
  private found?: { text: string; path: JsonPath; place: Place | undefined };

  constructor(readonly workspace: Workspace) {
    this.lastText = this.text;
  }

  private get text(): string {
    return this.workspace.document.text;
  }

  get path(): JsonPath | undefined {
    return this.isEnabled ? this.selected?.part.path : undefined;
  }

  /** What is written for the selected part, if anything. */
  get place(): Place | undefined {
    const { text, path, found } = this;
    if (!path) return undefined;
    if (found?.text === text && found.path === path) return found.place;
    this.found = { text, path, place: placeAt(this.workspace.document, path) };
    return this.found.place;
  }

  /** Where the selection is in its list, if it is in one. */
  get item(): { index: number; count: number } | undefined {
    const { place } = this;
    const index = place && keyOf(place);
    return typeof index === "number" ? { index, count: itemsOf(place?.parent?.node).length } : undefined;
  }

  /** The selected rig, or else the first. */
  get rig(): string | undefined {
    const [section, name] = this.workspace.selection ?? [];
    const names = this.isEnabled ? namesIn(findNode(this.text, ["rigs"])) : [];
    return names.find((other) => section === "rigs" && other === name) ?? names[0];
  }

  get isOff(): boolean {
    return isDisabled(get(this.place?.node, "when")?.value);
  }

  /** Not a whole list, such as all the parameters. */
  get canRemove(): boolean {
    return !!this.place && !this.place.field.item;
  }

  move(places: number): void {
    const { path, item } = this;
    if (path && item) this.run((draft) => move(draft, path, places));
  }

  toggle(): void {
    const { place } = this;
    if (place?.field.kind === "node")
      this.run(({ text }) => ({ text: toggleNode(text, place.path), path: place.path }));
  }

  duplicate(): void {
    const { path } = this;
    if (path) this.run((draft) => duplicate(draft, path));
  }

  remove(): void {
    const { path } = this;
    if (path && this.canRemove) this.run((draft) => remove(draft, path));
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

  /** Shows the reason, if the command is refused. */
  run(command: Command): void {
    const reason = this.attempt(command);
    if (reason) this.workspace.warn(reason);
  }

  /** Gives the reason, if the command is refused. */
  attempt(command: Command): string | undefined {
    const { document } = this.workspace;
    this.isEditing = true;
    try {
      const { text, path } = command(document);
      document.replace(text);
      this.workspace.select(path.length > 0 ? path : undefined);
      return undefined;
    } catch (error) {
      if (error instanceof Refusal) return error.message;
      throw error;
    } finally {
      this.isEditing = false;
    }
  }
}
