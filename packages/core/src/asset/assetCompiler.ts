import type { Declaration } from "../contracts/defineNode.js";
import { ADDITIVE_LAYERS } from "../contracts/events.js";
import { constantValue, type Expression, type Names, Uses } from "../expressions/expression.js";
import { MAX_DEPTH, MAX_NODES } from "../json/issues.js";
import { type Faults, JsonNode, readValue, TOO_DEEP } from "../json/jsonNode.js";
import { normalizeWord, quote } from "../support/names.js";
import { findArmCycles } from "./armCycles.js";
import type { AssetTypes } from "./assetTypes.js";
import {
  AssetDefinition,
  type Bind,
  type CompiledDirector,
  type CompiledNode,
  type CompiledPick,
  type CompiledRig,
  type LayerRule,
  type RigChoice,
} from "./definition.js";
import { FieldCompiler } from "./fieldCompiler.js";
import {
  ASSET_VERSION,
  assetFields,
  directorFields,
  type GrammarFields,
  inputFields,
  type InputWishes,
  layerFields,
  layerRuleFields,
  nodeFields,
  rigFields,
} from "./grammar.js";
import { overrideNames } from "./overrides.js";
import { parameterExpression, readParameter } from "./parameters.js";
import { readTransitions } from "./transitions.js";
import { readZone } from "./zones.js";

const TOO_MANY_NODES = "The asset has more than the limit of 20,000 nodes.";

/** Turns an asset's JSON into its definition, and reports every fault on the way. */
export class AssetCompiler extends FieldCompiler {
  private readonly asset = new AssetDefinition();
  private readonly labels = new Set<string>();
  private nodeCount = 0;
  /** The rigs that are being read, each inside the one before. */
  private readonly rigChain: string[] = [];
  /** The rig that a node last named, and what its parameters' names meant there. */
  private lastSubRig: [rig: string, Names] = ["", new Map()];

  constructor(
    faults: Faults,
    private readonly types: AssetTypes,
  ) {
    super(faults);
  }

  compile(root: JsonNode): AssetDefinition {
    const { asset, faults, labels } = this;
    this.checkVersion(root.get("version"));
    const member = this.open(root, assetFields);
    this.text(member("$schema"));
    this.text(member("description"));
    this.readParameters(member("parameters"));

    const rigsNode = member("rigs");
    const rigs = this.members(rigsNode);
    if (rigsNode?.value === rigs && rigs.size === 0) faults.add(rigsNode, "An asset needs at least one rig.");
    let listedNodes = 0;
    for (const [name, rig] of rigs) {
      const [tags, nodes] = [rig.get("tags")?.value, rig.get("nodes")?.value];
      labels.add(name);
      if (Array.isArray(tags)) for (const tag of tags) labels.add(String(tag.value));
      listedNodes += Array.isArray(nodes) ? nodes.length : 0;
      if (listedNodes > MAX_NODES) faults.stop(rig, TOO_MANY_NODES);
    }
    this.subRig = (name, overrides): Bind => this.readSubRig(name, overrides, rigs);
    for (const [name, rig] of rigs) asset.rigs.set(name, this.readRig(name, rig));
    this.subRig = undefined;
    for (const [name, zone] of this.members(member("zones"))) asset.zones.set(name, readZone(this, zone));

    [asset.firstRig = ""] = rigs.keys();
    asset.transitions = readTransitions(this, member("transitions"), labels);
    asset.enter = readTransitions(this, member("enter"), labels, "from");
    asset.exit = readTransitions(this, member("exit"), labels, "to");
    asset.layers = this.readLayers(member("layers"));
    const input = member("input");
    asset.input = input && this.object<InputWishes>(input, inputFields)();
    const overlay = member("overlay");
    asset.isOverlay = !!overlay && constantValue(this.condition(overlay, assetFields.overlay));

    this.pick = (rig, director): CompiledPick => ({
      name: String(rig?.value ?? ""),
      path: (rig ?? director)?.parent?.path,
      choice: rig && this.readChoice(rig),
      director: director && this.readDirector(director),
    });
    const defaultDirector = readValue({ type: "Single" }, faults, new JsonNode(root, "director"));
    asset.director = this.readDirector(member("director") ?? defaultDirector);
    for (const [name, node] of this.variablesRead) {
      if (!this.variablesWritten.has(name)) faults.addUnknown(node, "variable", name, this.variablesWritten);
      asset.hasIndirectArms = true;
    }
    faults.throwIfAny();
    return asset;
  }

  private checkVersion(node: JsonNode | undefined): void {
    const version = node && this.literalNumber(node, { min: assetFields.version.min });
    // The other keys of a newer format may mean anything, so their faults would mislead.
    if (node && version !== undefined && version > ASSET_VERSION) {
      this.faults.stop(node, `Version ${version} is newer than this library, which reads version ${ASSET_VERSION}.`);
    }
  }

  private readParameters(list: JsonNode | undefined): void {
    const names = new Map<string, Expression>();
    for (const [name, node] of this.members(list)) {
      const info = readParameter(this, node);
      if (/\.|^(true|false)$/.test(name)) {
        this.faults.add(node, `${quote(name)} cannot be a parameter: dotted names, true and false are reserved.`);
      }
      this.asset.parameterIndices.set(name, names.size);
      names.set(name, parameterExpression(info, names.size));
      this.asset.parameters.set(name, info);
    }
    this.names = names;
  }

  private readRig(name: string, node: JsonNode): CompiledRig {
    const member = this.open(node, rigFields);
    this.text(member("description"));
    const duration = member("duration");
    const nodes = this.readNodes(name, member("nodes"));
    const isWrapper = nodes.length === 1 && nodes[0].definition._isWrapper && !nodes[0].when;
    const [rig, names] = this.lastSubRig;
    const reads =
      isWrapper &&
      this.faults.count === 0 &&
      [...this.asset.parameters.keys()].map((key) => (names.get(key) as Expression).read);
    return {
      nodes,
      wrapped: reads ? { rig, reads } : undefined,
      tags: this.items(member("tags")).map((tag) => this.text(tag) ?? ""),
      enter: readTransitions(this, member("enter"), this.labels),
      exit: readTransitions(this, member("exit"), this.labels),
      duration: duration && this.literalNumber(duration, rigFields.duration),
    };
  }

  /** The rig is read anew for each use, with the overrides in place of its parameters. */
  private readSubRig(node: JsonNode, overrides: JsonNode | undefined, rigs: ReadonlyMap<string, JsonNode>): Bind {
    const { faults, rigChain, names: outerNames } = this;
    const name = this.text(node);
    const rig = name === undefined ? undefined : rigs.get(name);
    let nodes: CompiledNode[] = [];
    this.names = overrideNames(this, overrides, this.asset.parameters);
    if (name !== undefined && !rig) {
      faults.addUnknown(node, "rig", name, rigs.keys());
    } else if (name !== undefined && rigChain.includes(name)) {
      const cycle = [...rigChain.slice(rigChain.indexOf(name)), name];
      faults.add(node, `Rig ${quote(name)} uses itself: ${cycle.map(quote).join(" → ")}.`);
    } else if (name !== undefined && rig) {
      if (rigChain.length >= MAX_DEPTH) faults.stop(node, TOO_DEEP);
      const listed = rig.get("nodes")?.value;
      // Even an empty rig takes work to use.
      if (!Array.isArray(listed) || listed.length === 0) this.countNodes(node, 1);
      nodes = this.readNodes(name, rig.get("nodes"));
    }
    this.lastSubRig = [name ?? "", this.names];
    this.names = outerNames;
    this.asset.hasIndirectArms = true;
    return (scope) => scope?.bindSubRig(nodes);
  }

  private readNodes(name: string, list: JsonNode | undefined): CompiledNode[] {
    const ids = new Set<string>();
    this.rigChain.push(name);
    const nodes = this.items(list).flatMap((node) => {
      this.countNodes(node, 1);
      const definition = this.readType(node, "node type", this.types.nodes);
      if (!definition) return [];
      const id = this.text(node.get("id"));
      if (id !== undefined && ids.has(id)) this.faults.add(node.get("id") ?? node, `Duplicate id ${quote(id)}.`);
      if (id !== undefined) ids.add(id);

      const uses = new Map<string, number>();
      const bind = this.readFields(node, definition, nodeFields, uses);
      for (const key of definition.arm ? findArmCycles(uses) : []) {
        this.faults.add(node.get(key) ?? node, `"${key}" depends on itself, through the arm that it shapes.`);
      }
      if (definition.watches && this.faults.count === 0) {
        const { watched } = this.asset;
        for (const target of definition.watches(bind() as never)) if (!watched.includes(target)) watched.push(target);
      }
      const when = node.get("when") && this.condition(node.get("when")).read;
      return { definition, path: node.path, id, when, bind };
    });
    this.rigChain.pop();
    return nodes;
  }

  private countNodes(place: JsonNode, count: number): void {
    this.nodeCount += count;
    if (this.nodeCount > MAX_NODES) this.faults.stop(place, TOO_MANY_NODES);
  }

  private readDirector(node: JsonNode): CompiledDirector | undefined {
    const definition = this.readType(node, "director type", this.types.directors);
    const director = definition && {
      definition,
      path: node.path,
      bind: this.readFields(node, definition, directorFields),
    };
    if (director) this.asset.directors.push(director);
    if (director && definition.watches && this.faults.count === 0)
      this.asset.watched.push(definition.watches(director.bind() as never));
    return director;
  }

  private readType<T extends Declaration>(node: JsonNode, kind: string, types: ReadonlyMap<string, T>): T | undefined {
    this.members(node);
    const member = this.required(node, "type");
    const type = this.text(member);
    if (!member || type === undefined) return undefined;
    const definition = types.get(normalizeWord(type));
    if (definition) return definition;
    const advice = this.types.adviseOn?.(kind, type);
    if (advice) return void this.faults.add(member, advice);
    const known = [...types.values()].map((other) => other.type);
    this.faults.addUnknown(member, kind, type, known);
    return undefined;
  }

  private readFields(
    node: JsonNode,
    declaration: Declaration,
    common: GrammarFields,
    uses?: Map<string, number>,
  ): Bind {
    const { faults } = this;
    this.text(node.get("description"));
    const bind = this.object<never>(node, declaration.fields, Object.keys(common), uses);
    const find = (path: readonly (string | number)[]): JsonNode =>
      path.reduce<JsonNode>(
        (part, key) => (Array.isArray(part.value) ? part.value[Number(key)] : part.get(String(key))) ?? part,
        node,
      );
    const faultsBefore = faults.count;
    try {
      declaration.check?.(bind(), {
        fault: (path, message) => faults.add(find(path), message),
        unknown: (path, kind, name, known) => faults.addUnknown(find(path), kind, name, known),
      });
    } catch (error) {
      // A check may trip over the stand-in for a field whose fault is already reported.
      if (faultsBefore === 0) throw error;
    }
    return bind;
  }

  private readChoice(node: JsonNode): RigChoice | undefined {
    const { asset, faults } = this;
    const parts = Array.isArray(node.value) ? node.value : [node];
    if (parts.length === 0) this.mismatch(node, "at least one rig's name");
    const names = parts.flatMap((part) => {
      const name = this.text(part);
      if (name === undefined || asset.rigs.has(name)) return name ?? [];
      faults.addUnknown(part, "rig", name, asset.rigs.keys());
      return [];
    });
    if (names.length === 0 || names.length < parts.length) return undefined;
    const size = names.reduce((count, name) => count + (asset.rigs.get(name)?.nodes.length ?? 0), 0);
    if (size > MAX_NODES) faults.stop(node, TOO_MANY_NODES);
    return asset.choose(names);
  }

  private readLayers(layers: JsonNode | undefined): LayerRule[] {
    const member = this.open(layers, layerFields);
    const mute = member("muteGlobal");
    this.asset.mutesGlobal = !!mute && constantValue(this.condition(mute, layerFields.muteGlobal));
    return ADDITIVE_LAYERS.flatMap((layer) =>
      this.items(member(layer)).flatMap((node) => {
        const rig = node.value instanceof Map ? this.open(node, layerRuleFields)("rig") : node;
        const choice = rig && this.readChoice(rig);
        const when = this.condition(node.get("when"));
        const isTrigger = (when.uses & Uses.trigger) !== 0;
        if (isTrigger && choice?.duration === Infinity) {
          this.faults.add(node, `A trigger starts ${quote(choice.name)}, so that rig needs a "duration".`);
        }
        return choice ? { layer, choice, when: when.read, isTrigger } : [];
      }),
    );
  }
}
