import { describe, expect, test } from "@jest/globals";
import { EditorState } from "@codemirror/state";
import { builtInNodes, parseCameraAsset } from "babylon-gameplay-cameras/core";
import { completionsAt } from "../src/panels/code/completion.js";
import { EXPRESSION_NAMES } from "../src/panels/code/expressionNames.js";
import { helpAt } from "../src/panels/code/help.js";

// In these texts, ‸ is the cursor.
const withNode = (node) => `{ "parameters": { "zoom": 1 }, "rigs": { "__proto__": { "nodes": [${node}] } } }`;
const complete = (marked, isExplicit = true) => completionsAt(marked.replace("‸", ""), marked.indexOf("‸"), isExplicit);
const labels = (marked) => complete(marked)?.options.map(({ label }) => label);
const help = (marked) => helpAt(marked.replace("‸", ""), marked.indexOf("‸"));

function pick(marked, wanted) {
  const editor = { state: EditorState.create({ doc: marked.replace("‸", "") }) };
  editor.dispatch = (transaction) => (editor.state = transaction.state);
  const option = complete(marked).options.find(({ label }) => label === wanted);
  option.apply(editor, option);
  return editor.state.doc.toString();
}

describe("completion", () => {
  test.each([
    '{ "type": "Lag", "time": 1, "‸" }',
    '{ "type": "l_AG", "time": 1, sp‸ }',
    '{ "s‸" "type": "Lag", "time": 1 }',
    '{ "type": "Lag", /* , */ "time": 1, "s‸\n}',
  ])("offers the keys that the node's type has and the node lacks: %s", (node) => {
    expect(labels(withNode(node))).toEqual(expect.arrayContaining(["spring", "space", "when"]));
    for (const key of ["time", "type", "length"]) expect(labels(withNode(node))).not.toContain(key);
  });

  test("offers types, words and the asset's own names", () => {
    expect(labels(withNode('{ "type": "‸" }'))).toEqual(builtInNodes.map(({ type }) => type));
    expect(labels(withNode('{ "type": "Lens", "fovAxis": ‸ }'))).toEqual(["vertical", "horizontal"]);
    const rigs = '"rigs": { "constructor": { "tags": ["calm"] }, "b": {} }';
    expect(labels(`{ "director": { "type": "Single", "rig": "‸" }, ${rigs} }`)).toEqual(["constructor", "b"]);
    expect(labels(`{ "transitions": [{ "to": "‸" }], ${rigs} }`)).toEqual(["constructor", "b", "calm"]);
    expect(labels('{ "director": { "type": "StateMachine", "initial": "‸", "states": { "a": {} } } }')).toEqual(["a"]);
  });

  test("offers parameters and the library's names inside an expression", () => {
    const marked = withNode('{ "type": "Lens", "fov": "60 + target.s‸" }');
    expect(complete(marked, false).from).toBe(marked.indexOf("target"));
    expect(labels(marked)).toEqual(expect.arrayContaining(["zoom", "target.speed", "clamp"]));
  });

  test("keeps quiet in comments, numbers and prose", () => {
    for (const node of ["// a‸\n", "/* a‸ */", '{ "type": "Lag", "time": 1‸ }', '{ "type": "Lag", "id": "a‸" }']) {
      expect(complete(withNode(node), false)?.options ?? []).toEqual([]);
    }
  });

  test("replaces the whole word, and writes what belongs with it", () => {
    expect(pick(withNode('{ "type": "BoomArm", "le‸" }'), "length")).toBe(
      withNode('{ "type": "BoomArm", "length": 4 }'),
    );
    expect(pick(withNode('{ "type": "Lag", "t‸mie": 2 }'), "time")).toBe(withNode('{ "type": "Lag", "time": 2 }'));
    expect(pick(withNode("Boo‸"), "BoomArm")).toBe(withNode('{ "type": "BoomArm" }'));
    const rigs = '"rigs": { "${a}#{1}": {} }';
    const director = (rig) => `{ "director": { "type": "Single", "rig": ${rig} }, ${rigs} }`;
    expect(pick(director("‸"), "${a}#{1}")).toBe(director('"${a}#{1}"'));
  });

  test.each(builtInNodes.map(({ type }) => type))("a %s completed between two nodes leaves the asset valid", (type) => {
    const asset = (nodes) => `{ "rigs": { "a": { "nodes": [${nodes}] }, "b": { "nodes": [] } } }`;
    for (const [before, after] of [
      [",", ""],
      ["", ","],
      ["", ""],
      [",", ","],
    ]) {
      const text = pick(
        asset(`{ "type": "Lag" }${before} // first\n ${type.slice(0, 2)}‸${after}\n { "type": "Lens" }`),
        type,
      );
      expect(
        parseCameraAsset(text)
          .toJSON()
          .rigs.a.nodes.map((node) => node.type),
      ).toEqual(["Lag", type, "Lens"]);
      expect(text).toContain('"Lag" }, // first');
    }
  });

  test.each(builtInNodes.map(({ type }) => type))("every snippet for %s is JSON", (type) => {
    expect(JSON.parse(pick(withNode("‸"), type)).rigs["__proto__"].nodes[0].type).toBe(type);
    const marked = withNode(`{ "type": "${type}", ‸ }`);
    for (const key of labels(marked))
      expect(JSON.parse(pick(marked, key)).rigs["__proto__"].nodes[0]).toHaveProperty(key);
  });

  test.each([...EXPRESSION_NAMES.keys()])("the library knows %s", (template) => {
    const call = template.replace(/'\$\{\w+\}'/, "'yard'").replace(/\$\{\w+\}/g, "1");
    const rigs = { a: { nodes: [{ type: "Lens", when: `${call} == ${call}` }] } };
    expect(() => parseCameraAsset({ rigs, zones: { yard: { center: [0, 0, 0], radius: 1 } } })).not.toThrow();
  });
});

describe("hover help", () => {
  const lag = builtInNodes.find(({ type }) => type === "Lag");

  test("describes a type, however it is spelled", () => {
    expect(help(withNode('{ "type": "l‸ag" }'))).toMatchObject({ title: "Lag", description: lag.description });
  });

  test("describes a field from its key or its value", () => {
    const description = `${lag.fields.time.description} (s)`;
    for (const member of ['"ti‸me": 1', '"time": [1, ‸2, 3]']) {
      expect(help(withNode(`{ "type": "Lag", ${member} }`))).toMatchObject({
        description,
        facts: ["Default: 0.1", "At least 0"],
      });
    }
  });

  test("has nothing for an unknown key, or for text nested too deep to read", () => {
    expect(help(withNode('{ "type": "Lag", "constr‸uctor": 1 }'))).toBeUndefined();
    expect(help(`‸${"[".repeat(100_000)}`)).toBeUndefined();
  });
});
