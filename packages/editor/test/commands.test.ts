import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "@jest/globals";
import {
  builtInDirectors,
  builtInNodes,
  defineDirector,
  defineNode,
  field,
  parseCameraAsset,
} from "babylon-gameplay-cameras";
import fc from "fast-check";
import { parse } from "jsonc-parser";
import { AssetDocument } from "../src/model/assetDocument.js";
import {
  addItem,
  addMember,
  addNode,
  addParameter,
  addRig,
  addTransition,
  addZone,
  duplicate,
  move,
  NEW_PARAMETERS,
} from "../src/model/commands/add.js";
import { connectStates, nestDirector, setDirectorType } from "../src/model/commands/directors.js";
import { Refusal } from "../src/model/commands/edit.js";
import { remove } from "../src/model/commands/remove.js";
import { rename } from "../src/model/commands/rename.js";
import { findNode } from "../src/model/jsonEdits.js";
import { placesOf } from "../src/model/places.js";
import { holdsPick, nameKindOf } from "../src/model/references.js";

const text = `{
  "parameters": {
    "aim": false,
    "min": -2,
    "side": [1, 2, 3],
    "ramp": [[0, 1], [5, 2]],
    "room": "yard"
  },
  "zones": { "yard": { "center": [0, 0, 0], "radius": 3 } },
  "director": { "type": "StateMachine", "initial": "aim", "any": [{ "to": "aim", "when": "aim" }], "states": {
    // On foot.
    "walk": { "rig": ["base", "aim"], "next": [{ "to": "aim", "when": "inside('yard') && !has('yard')" }] },
    "aim": { "director": { "type": "StateMachine", "initial": "aim", "states": { "aim": { "rig": "aim" } } } }
  } },
  "transitions": [{ "from": "base", "to": "aim" }, { "to": "close" }, { "when": "inside(room)" }],
  "enter": [{ "from": "aim" }],
  "layers": { "global": ["aim", { "rig": ["aim", "base"], "when": "aim" }] },
  "rigs": {
    "base": { "nodes": [
      // Remembers the pace.
      { "type": "Set", "name": "pace", "value": "min(min, 1)" }, // In m/s.
      { "type": "Offset", "offset": "side", "description": "aim min" },
      { "type": "BoomArm", "length": "min", "pitch": { "of": "var.pace", "curve": "ramp" }, "minLength": "min + 1" }
    ] },
    "aim": { "tags": ["close"], "nodes": [{ "type": "Rig", "rig": "base", "parameters": { "min": "min * 2", "room": "yard" } }] },
    "both": { "nodes": [
      { "type": "Mix", "value": 0, "rigs": [{ "rig": "base", "at": 5 }, { "rig": "aim", "at": 9 }] },
      { "type": "Rig", "rig": "aim" }
    ] }
  }
}`;
const draft = { text };
const dataOf = (edit) => parseCameraAsset(edit.text).toJSON();
const director = (type) => builtInDirectors.find((each) => each.type === type);
const changed = (...pairs) => pairs.reduce((edited, [from, to]) => edited.replaceAll(from, to), text);

describe("renaming changes each use, and nothing that only looks like one", () => {
  test.each([
    [
      ["rigs", "aim"],
      [
        ['"base", "aim"]', '"base", "X"]'],
        ['"rig": "aim"', '"rig": "X"'],
        ['"base", "to": "aim"', '"base", "to": "X"'],
        ['["aim"', '["X"'],
        ['"aim": { "tags"', '"X": { "tags"'],
      ],
    ],
    [
      ["parameters", "aim"],
      [
        ['"aim": false', '"X": false'],
        ['"when": "aim"', '"when": "X"'],
      ],
    ],
    [
      ["parameters", "min"],
      [
        ['"min"', '"X"'],
        ["(min,", "(X,"],
        ['"min ', '"X '],
      ],
    ],
    [["parameters", "side"], [['"side"', '"X"']]],
    [["parameters", "ramp"], [['"ramp"', '"X"']]],
    [
      ["zones", "yard"],
      [
        ['"yard"', '"X"'],
        ["inside('yard')", "inside('X')"],
      ],
    ],
    [
      ["director", "states", "aim"],
      [
        ['"aim", "any"', '"X", "any"'],
        ['"to": "aim", "when"', '"to": "X", "when"'],
        ['"aim": { "director"', '"X": { "director"'],
      ],
    ],
    [
      ["rigs", "base", "nodes", 0, "name"],
      [
        ['"pace"', '"X"'],
        ["var.pace", "var.X"],
      ],
    ],
  ])("%j", (path, pairs) => {
    expect(rename(draft, path, "X").text).toBe(changed(...pairs));
  });

  test("a rig keeps the transitions of a tag that had its name", () => {
    const { text: tagged } = rename(draft, ["rigs", "both"], "far");
    const data = dataOf(rename({ text: tagged.replace('["close"]', '["close", "base"]') }, ["rigs", "base"], "X"));
    expect([data.transitions[0].from, data.rigs.X.tags]).toEqual(["base", ["base"]]);
  });
});

describe("deleting what is in use", () => {
  test("a parameter's uses take its default, within each field's limits", () => {
    const { rigs } = dataOf(remove(draft, ["parameters", "min"]));
    expect(rigs.base.nodes[0].value).toBe("min(-2, 1)");
    expect(rigs.base.nodes[2]).toMatchObject({ length: 0, minLength: "max(-2 + 1, 0)" });
    expect(rigs.aim.nodes[0].parameters).toEqual({ room: "yard" });
    expect(dataOf(remove(draft, ["parameters", "side"])).rigs.base.nodes[1].offset).toEqual([1, 2, 3]);
    expect(dataOf(remove(draft, ["parameters", "room"])).transitions[2].when).toBe("inside('yard')");
  });

  test("a variable that nothing sets is 0, and the node's comments go with it", () => {
    expect(remove(draft, ["rigs", "base", "nodes", 0]).text).toBe(
      changed([/ *\/\/ Remembers.*\n.*\n/g, ""], ['"var.pace"', "0"]),
    );
  });

  test("a rig takes its entries, nodes and transitions along, and a state gets another", () => {
    const data = dataOf(remove(draft, ["rigs", "aim"]));
    expect(data.director.states.walk.rig).toEqual(["base"]);
    expect(data.director.states.aim.director.states.aim.rig).toBe("base");
    expect(data.transitions).toEqual([{ when: "inside(room)" }]);
    expect(data.layers.global).toEqual([{ rig: ["base"], when: "aim" }]);
    expect(data.rigs.both.nodes).toEqual([{ type: "Mix", value: 0, rigs: [{ rig: "base", at: 5 }] }]);
  });

  test("`depth` and `distance` follow a zone's new name, and the depth in a zone that is gone is 0", () => {
    const withFov = (fov) => ({
      ...draft,
      text: JSON.stringify({
        zones: { yard: { center: [0, 0, 0], radius: 3 } },
        rigs: { a: { nodes: [{ type: "Lens", fov }] } },
      }),
    });
    const fovAfter = ({ text }) => JSON.parse(text).rigs.a.nodes[0].fov;
    const old = withFov("60 + depth('yard', max(1, depth('yard', 2))) + distance('yard') + speed('yard')");
    expect(fovAfter(rename(old, ["zones", "yard"], "lawn"))).toBe(
      "60 + depth('lawn', max(1, depth('lawn', 2))) + distance('lawn') + speed('yard')",
    );
    expect(fovAfter(remove(old, ["zones", "yard"]))).toBe("60 + 0 + distance('yard') + speed('yard')");
  });

  test("a state takes the moves to it along, and nothing is inside a zone that is gone", () => {
    expect(dataOf(remove(draft, ["director", "states", "aim"])).director).toEqual({
      type: "StateMachine",
      any: [],
      states: { walk: { rig: ["base", "aim"], next: [] } },
    });
    expect(remove(draft, ["zones", "yard"]).text).toContain(`"false && !has('yard')"`);
  });
});

test.each([
  [() => remove({ text: '{ "rigs": { "a": { "nodes": [] } } }' }, ["rigs", "a"]), "The last rig cannot be deleted"],
  [() => rename(draft, ["rigs", "aim"], "base"), 'already a rig named "base"'],
  [() => rename(draft, ["rigs", "base"], "close"), "is a tag"],
  [() => rename(draft, ["parameters", "min"], "1 + 1"), "must be one word"],
  [() => addParameter(draft, "a.b", "number"), "dotted names"],
  [() => addRig(draft, ""), "needs a name"],
  [() => addRig({ text: "{" }, "a"), "syntax"],
  [() => move(draft, ["rigs", "both", "nodes", 0, "rigs", 0], 1), "must rise"],
  [
    () =>
      addNode(
        { text: '{ "rigs": { "a": { "nodes": [] } } }' },
        "a",
        0,
        builtInNodes.find(({ type }) => type === "Rig"),
      ),
    "uses itself",
  ],
  [
    () =>
      connectStates(draft, ["director", "states", "walk"], ["director", "states", "aim", "director", "states", "aim"]),
    "one director",
  ],
])("a refusal gives its reason: %#", (command, reason) => {
  expect(command).toThrow(Refusal);
  expect(command).toThrow(reason);
});

test("a new item fits its list", () => {
  const added = (path, index) => {
    const edit = addItem(draft, path, index);
    return edit.path.reduce((value, key) => value[key], dataOf(edit));
  };
  expect(added(["rigs", "both", "nodes", 0, "rigs"]).at).toBe(10);
  expect(added(["director", "states", "aim", "next"])).toEqual({ to: "walk", when: false });
  expect(added(["layers", "visual"])).toEqual({ rig: "both" });
  expect(dataOf(addTransition(draft, "both", "close")).transitions[1]).toMatchObject({ from: "both", to: "close" });
});

test("every node can be added, and every list of every node can grow", () => {
  for (const definition of builtInNodes) {
    let edit = addNode(draft, "both", 1, definition);
    const node = edit.path;
    for (const [key, { kind }] of Object.entries(definition.fields)) {
      for (let count = 0; count < 3 && (kind === "list" || kind === "curve"); count++)
        edit = addItem(edit, [...node, key]);
    }
    expect(dataOf(edit).rigs.both.nodes[1].type).toBe(definition.type);
  }
});

test("a director keeps its picks, conditions and comments as its type changes", () => {
  const queue = `{ "parameters": { "a": false }, "rigs": { "x": { "nodes": [] }, "y": { "nodes": [] } },
    "director": { "type": "PriorityQueue", "entries": [
      { "rig": "x" }, // Usual.
      // Rare.
      { "rig": "y", "priority": 3, "when": "a" }
    ] } }`;
  const machine = setDirectorType({ text: queue }, ["director"], director("StateMachine"));
  expect(machine.text).toMatch(/"x": { "rig": "x", .* }, \/\/ Usual\.\s+\/\/ Rare\.\s+"y": { "rig": "y"/);
  expect(dataOf(machine).director).toEqual({
    type: "StateMachine",
    initial: "x",
    states: { x: { rig: "x", next: [{ to: "y", when: "a" }] }, y: { rig: "y", next: [{ to: "x", when: "!a" }] } },
  });
  expect(setDirectorType(machine, ["director"], director("PriorityQueue")).text).toBe(queue.replace("3", "2"));
  expect(dataOf(setDirectorType(machine, ["director"], director("Single"))).director).toEqual({
    type: "Single",
    rig: "x",
  });
  for (const from of builtInDirectors) {
    const start = setDirectorType(draft, ["director"], from);
    for (const to of builtInDirectors)
      expect(dataOf(setDirectorType(start, ["director"], to)).director.type).toBe(to.type);
  }
});

test("a game's own types are edited by their fields", () => {
  const nodes = [
    defineNode({
      type: "Echo",
      description: "",
      fields: { of: field.rig("", { required: true }), gains: field.list("", field.number("")) },
      update() {},
    }),
  ];
  const directors = [
    defineDirector({
      type: "Coin",
      description: "",
      fields: { sides: field.list("", field.object("", { shows: field.pick("", { required: true }) })) },
      pick: () => undefined,
    }),
  ];
  const types = { nodes, directors, parse: (source) => parseCameraAsset(source, { nodes, directors }) };
  let own = {
    types,
    text: '{ "parameters": { "p": 1 }, "rigs": { "a": { "nodes": [] }, "b": { "nodes": [{ "type": "Echo", "of": "a", "gains": ["p"] }] } } }',
  };
  own = { types, text: setDirectorType(own, ["director"], directors[0]).text };
  own = { types, text: rename(own, ["rigs", "a"], "c").text };
  const data = parse(rename(own, ["parameters", "p"], "q").text);
  expect([data.director.sides, data.rigs.b.nodes]).toEqual([
    [{ shows: "c" }],
    [{ type: "Echo", of: "c", gains: ["q"] }],
  ]);
});

describe("any run of commands", () => {
  const presets = new URL("../../../presets/", import.meta.url);
  const texts = readdirSync(presets)
    .filter((name) => name.endsWith(".json"))
    .map((name) => readFileSync(new URL(name, presets), "utf8"));
  const NAMES = ["__proto__", "constructor", "a", "b", "it's", 'a "b"', "é", "min", "x y", "0", "// not", "$&"];

  /** Puts a comment above each line that starts an entry, and gives each node a description that matches its comment. */
  const commented = (source) => {
    let count = 0;
    return source.replace(/^( +)(?=["{])(?:({ "type": "\w+")(?=.*},?$))?/gm, (_, indent, node = "") => {
      const mark = `note${count++}.`;
      return `${indent}// ${mark}\n${indent}${node && `${node}, "description": "of ${mark}"`}`;
    });
  };
  const commentsOf = (source) => source.match(/\/\/ note\d+\./g) ?? [];

  function run(current, kind, [a, b, c]) {
    const places = placesOf(current);
    const one = (list, at) => list[at % list.length];
    const where = (holds, at = a) => one(places.filter(holds), at)?.path ?? ["nowhere"];
    const isEntry = ({ parent }) => parent?.field.item;
    const isState = (place) => nameKindOf(place) === "state";
    const [name, rig] = [one(NAMES, b), where((place) => nameKindOf(place) === "rig")[1]];
    const commands = {
      rename: () => rename(current, where(nameKindOf), name),
      removeNamed: () =>
        remove(
          current,
          where((place) => place.parent?.field.kind === "record"),
        ),
      remove: () =>
        remove(
          current,
          where((place) => isEntry(place) || place.field.kind === "director"),
        ),
      duplicate: () => duplicate(current, where(isEntry)),
      move: () =>
        move(
          current,
          where(({ parent }) => parent?.field.kind === "list"),
          (b % 5) - 2,
        ),
      addItem: () =>
        addItem(
          current,
          where(({ field }) => ["list", "curve", "pick"].includes(field.kind)),
          b % 4,
        ),
      addMember: () =>
        addMember(
          current,
          where(({ field }) => field.kind === "record"),
          name,
        ),
      addLayer: () => addItem(current, ["layers", one(["base", "global", "visual"], a)]),
      addNode: () => addNode(current, rig, b % 4, one(builtInNodes, c)),
      addParameter: () => addParameter(current, name, one(Object.keys(NEW_PARAMETERS), c)),
      addZone: () => addZone(current, name),
      addTransition: () => addTransition(current, rig),
      setDirector: () =>
        setDirectorType(
          current,
          b % 2 ? ["director"] : where(({ field }) => field.kind === "director"),
          one(builtInDirectors, c),
        ),
      nest: () =>
        nestDirector(
          current,
          where(({ field }) => holdsPick(field)),
          one(builtInDirectors, c),
        ),
      connect: () => connectStates(current, where(isState), where(isState, b)),
    };
    return one(Object.entries(commands), kind);
  }

  test("leaves a preset valid, with its comments in place, and can be undone to the same text", () => {
    const choice = fc.noBias(fc.nat(9999));
    const done = new Set();
    const steps = fc.array(fc.tuple(choice, fc.tuple(choice, choice, choice)), { minLength: 8, maxLength: 14 });
    const property = fc.property(fc.constantFrom(...texts.map(commented), text), steps, (start, picks) => {
      const document = new AssetDocument(start);
      let count = 0;
      for (const [kind, numbers] of picks) {
        const before = document.text;
        const [name, command] = run({ text: before }, kind, numbers);
        try {
          const edit = command();
          expect(findNode(edit.text, edit.path)).toBeDefined();
          document.replace(edit.text);
        } catch (error) {
          if (error instanceof Refusal) continue;
          throw error;
        }
        done.add(name);
        count += Number(document.text !== before);
        expect(document.issues).toEqual([]);
        const kept = commentsOf(document.text);
        const lost = commentsOf(before).filter((comment) => !kept.includes(comment));
        // A comment goes only with what it describes: the line under it.
        const described = lost.map((comment) =>
          before.split(`${comment}\n`)[1].split("\n")[0].trim().replace(/,$/, ""),
        );
        const timesIn = (source, line) => source.split(line).length;
        if (!/^(remove|setDirector|nest)/.test(name)) expect(lost).toEqual([]);
        for (const line of described) expect(timesIn(document.text, line)).toBeLessThan(timesIn(before, line));
        for (const [, above, own] of document.text.matchAll(
          /^(.*)\n *{ "type": "\w+", "description": "of (note\d+\.)"/gm,
        ))
          expect(above.trim()).toBe(`// ${own}`);
      }
      while (count-- > 0) document.undo();
      expect(document.text).toBe(start);
    });
    fc.assert(property, { seed: 14, numRuns: 40, endOnFailure: true });
    expect(done.size).toBe(15);
  });
});
