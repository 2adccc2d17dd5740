import type { CameraAssetIssue, CameraSnapshot } from "babylon-gameplay-cameras";
import { findNodeAtLocation, getNodeValue, type Node, type ParseError, parseTree } from "jsonc-parser";
import { type JsonPath, removeValue, setValue } from "../../model/jsonEdits.js";
import type { Workspace } from "../../model/workspace.js";
import { memberOf } from "./declarations.js";
import type { AssetTypes } from "../../model/assetTypes.js";

type NodeSnapshot = CameraSnapshot["layers"]["main"][number]["nodes"][number];

/** What the form reads and writes: the document's text as data, its faults, and the running values. */
export class Source {
  data: unknown;
  /** Text that is not JSON has no places that an edit could rely on. */
  isReadable = false;
  private tree: Node | undefined;
  private text: string | undefined;
  private unshown: readonly CameraAssetIssue[] = [];
  private running: NodeSnapshot[] | undefined;

  constructor(readonly workspace: Workspace) {}

  get types(): AssetTypes {
    return this.workspace.document.types;
  }

  /** Catches up, before the form is refreshed. */
  read(): void {
    const { text, issues } = this.workspace.document;
    this.unshown = issues;
    this.running = undefined;
    if (text === this.text) return;
    this.text = text;
    const errors: ParseError[] = [];
    try {
      this.tree = parseTree(text, errors, { allowTrailingComma: true });
      this.isReadable = errors.length === 0;
      if (this.isReadable) this.data = this.tree && getNodeValue(this.tree);
    } catch (error) {
      // Nested too deeply to read, which the document reports.
      if (!(error instanceof RangeError)) throw error;
      this.isReadable = false;
    }
  }

  get(path: JsonPath): unknown {
    return path.reduce(memberOf, this.data);
  }

  set(path: JsonPath, value: unknown, gesture?: object): void {
    this.change((text) => (value === undefined ? removeValue(text, path) : setValue(text, path, value)), gesture);
  }

  change(edit: (text: string) => string, gesture?: object): void {
    const { document } = this.workspace;
    if (this.isReadable) document.replace(edit(document.text), gesture);
  }

  keys(path: JsonPath): string[] {
    const value = this.get(path);
    return typeof value === "object" && value !== null ? Object.keys(value) : [];
  }

  parameterNames(type: string): string[] {
    const parameters = Object.entries(this.workspace.document.asset?.parameters ?? {});
    return parameters.filter(([, info]) => info.type === type).map(([name]) => name);
  }

  /** The messages of the faults in a place that have not been taken yet, so that each is shown once. */
  takeFaults(path: JsonPath): string {
    const value = this.unshown.length > 0 && this.tree && findNodeAtLocation(this.tree, [...path]);
    if (!value) return "";
    const { offset, length } = value.parent?.type === "property" ? value.parent : value;
    const { doc } = this.workspace.document.state;
    const taken = this.unshown.filter(({ line = 1, column = 1 }) => {
      const at = doc.line(Math.min(line, doc.lines)).from + column - 1;
      return at >= offset && at < offset + length;
    });
    this.unshown = this.unshown.filter((issue) => !taken.includes(issue));
    return taken.map(({ message }) => message).join("\n");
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
}
