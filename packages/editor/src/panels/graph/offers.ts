import {
  addItem,
  addMember,
  addNode,
  addParameter,
  addTransition,
  addValue,
  NEW_PARAMETERS,
} from "../../model/commands/add.js";
import { choicesKey, connectStates, movesKey, nestDirector, setDirectorType } from "../../model/commands/directors.js";
import { namesIn } from "../../model/commands/edit.js";
import { rename } from "../../model/commands/rename.js";
import { grammarAt } from "../../model/grammar.js";
import { findNode, type JsonPath } from "../../model/jsonEdits.js";
import { directorOf, type Draft, keyOf, parameterType, placeAt, placesOf } from "../../model/places.js";
import { holdsPick, statesKey, tagsOf } from "../../model/references.js";
import { childrenOf, get, textOf } from "../../model/tree.js";
import type { Command, Commands } from "./commands.js";
import { askName, type Choice, choose } from "./menus.js";

const PARAMETER_HELP: Record<keyof typeof NEW_PARAMETERS, string> = {
  number: "Such as a speed or a length.",
  boolean: "On or off, such as aiming.",
  trigger: "True for one frame when the game fires it.",
  string: "Text, such as a zone's name.",
  vector: "Three numbers.",
  curve: "A list of points.",
};

/** The menus that lead to commands. Each opens beside an anchor. */
export class Offers {
  constructor(
    private readonly commands: Commands,
    /** Has the keyboard after a menu closes. */
    private readonly home: HTMLElement,
  ) {}

  private get draft(): Required<Draft> {
    return this.commands.workspace.document;
  }

  /** What can be done to the selection. A choice's `keys` are also its shortcut. */
  actionsAt(anchor: HTMLElement): Choice[] {
    const { commands } = this;
    const { path, place, item, rig } = commands;
    if (!path) return [];
    const { kind, fields } = place?.field ?? {};
    const isDirector = kind === "director" || (path.length === 1 && path[0] === "director");
    const [earlier, later] = kind === "node" ? ["←", "→"] : ["↑", "↓"];
    const actions: [isOffered: unknown, label: string, keys: string, pick: () => void][] = [
      [place?.parent?.field.kind === "record", "Rename", "F2", () => this.rename()],
      [place?.parent?.field.item, "Duplicate", "Ctrl+D", () => commands.duplicate()],
      [isDirector, "Change type…", "T", () => this.directors(anchor, path, "Change the director to", setDirectorType)],
      [
        !isDirector && holdsPick(place?.field),
        "Pick with a director…",
        "T",
        () => this.directors(anchor, path, "Pick with", nestDirector),
      ],
      [movesKey(fields), isDirector ? "Connect any state to…" : "Connect to…", "C", () => this.goals(anchor, path)],
      [
        isDirector && choicesKey(fields),
        `Add ${statesKey({ fields }) ? "a state" : "an entry"}…`,
        "A",
        () => this.addTo(path, anchor),
      ],
      [path[0] === "rigs" && rig !== undefined, "Add a node…", "A", () => this.nodes(anchor)],
      [place?.field.item, "Add…", "A", () => this.addTo(path, anchor)],
      [kind === "node", commands.isOff ? "Enable" : "Disable", "D", () => commands.toggle()],
      [item && item.index > 0, "Move earlier", `Shift+${earlier}`, () => commands.move(-1)],
      [item && item.index < item.count - 1, "Move later", `Shift+${later}`, () => commands.move(1)],
      [commands.canRemove, "Delete", "Delete", () => commands.remove()],
    ];
    return actions.filter(([isOffered]) => isOffered).map(([, label, keys, pick]) => ({ label, keys, pick }));
  }

  actions(anchor: HTMLElement): void {
    const actions = this.actionsAt(anchor);
    if (actions.length === 0) this.anything(anchor);
    else choose(this.home, anchor, this.commands.selected!.part.label, actions);
  }

  /** What can be added, whatever is selected. */
  anything(anchor: HTMLElement): void {
    const addTo = (label: string, description: string, ...path: string[]): Choice => ({
      label,
      description,
      pick: () => this.addTo(path, anchor),
    });
    const layers = Object.entries(grammarAt("layers").fields!).filter(([, { item }]) => item);
    const hasDirector = !!findNode(this.draft.text, ["director"]);
    const director = (): void =>
      this.directors(anchor, ["director"], hasDirector ? "Change the director to" : "Add a director", setDirectorType);
    choose(this.home, anchor, "Add to the asset", [
      addTo("Rig", "A follow camera to start from.", "rigs"),
      addTo("Parameter", "A value that the game sets.", "parameters"),
      addTo("Zone", "A box or sphere, for inside() and depth().", "zones"),
      addTo("Transition", "How one rig blends to another.", "transitions"),
      ...(hasDirector ? [] : [{ label: "Director", description: "Picks the rig that runs.", pick: director }]),
      ...layers.map(([key, { description }]) =>
        addTo(`${key[0].toUpperCase()}${key.slice(1)} layer entry`, description, "layers", key),
      ),
    ]);
  }

  /** Adds to a rig, a director, a layer or one of the asset's lists. */
  addTo(path: JsonPath, anchor: HTMLElement): void {
    const [section] = path;
    if (section === "rigs" && path.length > 1) {
      this.commands.workspace.select(path);
      this.nodes(anchor);
    } else if (section === "director") this.choices(anchor, path);
    else if (section === "parameters") this.parameters(anchor);
    else if (section === "transitions") this.transitions(anchor);
    else if (section === "layers")
      this.rigs(anchor, "Run on this layer", (rig) => (draft) => addValue(draft, path, { rig }));
    else
      this.name(
        anchor,
        section === "rigs" ? "Add a rig" : "Add a zone",
        (name) => (draft) => addMember(draft, path, name),
      );
  }

  /** Adds after the selected node, or else at the rig's end. */
  nodes(anchor: HTMLElement): void {
    const { rig, place, item } = this.commands;
    if (rig === undefined) return;
    const index = place?.field.kind === "node" ? item!.index + 1 : Infinity;
    const choices = this.draft.types.nodes.map((node) =>
      this.choice(node.type, (draft) => addNode(draft, rig, index, node), node.description),
    );
    choose(this.home, anchor, `Add a node to ${rig}`, choices);
  }

  rename(): void {
    const { place, selected } = this.commands;
    if (!selected || place?.parent?.field.kind !== "record") return;
    const onName = (name: string): string | undefined =>
      this.commands.attempt((draft) => rename(draft, place.path, name));
    askName(this.home, selected.element, "Rename", onName, String(keyOf(place)));
  }

  /** Asks when a new move between two states is made. */
  conditions(anchor: HTMLElement, from: JsonPath, to: JsonPath): void {
    const { text } = this.draft;
    const connect =
      (when: string | boolean): Command =>
      (draft) =>
        connectStates(draft, from, to, when);
    const parameters = childrenOf(findNode(text, ["parameters"])).flatMap(([name, declaration]) => {
      const type = parameterType(declaration);
      return type === "boolean" ? [`${name}`, `!${name}`] : type === "trigger" ? [`${name}`] : [];
    });
    const zones = namesIn(findNode(text, ["zones"])).flatMap((name) => [`inside('${name}')`, `!inside('${name}')`]);
    const choices = [
      ...[...parameters, ...zones].map((when) => this.choice(when, connect(when))),
      this.choice("Always", connect(true), "As soon as the state has lasted its minTime."),
      this.choice("Never, for now", connect(false), "Set the condition later, in the form."),
    ];
    const own = (typed: string): Choice => this.choice(typed, connect(typed), "Your own expression.");
    choose(this.home, anchor, `Move to ${to.at(-1)} when`, choices, own);
  }

  private choice(label: string, command: Command, description?: string): Choice {
    return { label, description, pick: () => this.commands.attempt(command) };
  }

  private name(anchor: HTMLElement, title: string, commandFor: (name: string) => Command): void {
    askName(this.home, anchor, title, (name) => this.commands.attempt(commandFor(name)));
  }

  private rigs(anchor: HTMLElement, title: string, commandFor: (rig: string) => Command): void {
    const names = namesIn(findNode(this.draft.text, ["rigs"]));
    choose(
      this.home,
      anchor,
      title,
      names.map((rig) => this.choice(rig, commandFor(rig))),
    );
  }

  private directors(anchor: HTMLElement, path: JsonPath, title: string, command: typeof setDirectorType): void {
    const choices = this.draft.types.directors.map((each) =>
      this.choice(each.type, (draft) => command(draft, path, each), each.description),
    );
    choose(this.home, anchor, title, choices);
  }

  /** Adds an entry, a shot or a state. */
  private choices(anchor: HTMLElement, director: JsonPath): void {
    const fields = placeAt(this.draft, director)?.field.fields;
    const key = choicesKey(fields);
    if (!fields || !key) return;
    const list = [...director, key];
    if (fields[key].kind === "record")
      this.name(anchor, "Add a state", (name) => (draft) => addMember(draft, list, name));
    else this.rigs(anchor, "Add an entry for", (rig) => (draft) => addItem(draft, list, Infinity, rig));
  }

  private goals(anchor: HTMLElement, from: JsonPath): void {
    const director = directorOf(placeAt(this.draft, from))!;
    const key = statesKey(director.field) ?? "";
    const names = namesIn(get(director.node, key)).filter(
      (name) => from.length === director.path.length || name !== from.at(-1),
    );
    const choices = names.map((label) => ({
      label,
      pick: () => this.conditions(anchor, from, [...director.path, key, label]),
    }));
    choose(this.home, anchor, "Connect to", choices);
  }

  private parameters(anchor: HTMLElement): void {
    const choices = (Object.keys(NEW_PARAMETERS) as (keyof typeof NEW_PARAMETERS)[]).map((type) => ({
      label: type,
      description: PARAMETER_HELP[type],
      pick: () => this.name(anchor, `Add a ${type} parameter`, (name) => (draft) => addParameter(draft, name, type)),
    }));
    choose(this.home, anchor, "Add a parameter", choices);
  }

  private transitions(anchor: HTMLElement): void {
    const rigs = namesIn(findNode(this.draft.text, ["rigs"]));
    const labels = [undefined, ...new Set([...rigs, ...tagsOf(placesOf(this.draft)).map(({ node }) => textOf(node))])];
    const offerGoals = (from?: string): void => {
      const goals = labels.map((to) => this.choice(to ?? "Any rig", (draft) => addTransition(draft, from, to)));
      choose(this.home, anchor, `From ${from ?? "any rig"} to`, goals);
    };
    choose(
      this.home,
      anchor,
      "Add a transition from",
      labels.map((from) => ({ label: from ?? "Any rig", pick: () => offerGoals(from) })),
    );
  }
}
