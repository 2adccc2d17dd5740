import { expect, test } from "@jest/globals";
import { builtInDirectors, CameraSystemEvaluator, lintCameraAsset } from "babylon-gameplay-cameras";
import { connectStates, setDirectorType } from "../src/model/commands/directors.js";

const FOVS = { follow: 30, aim: 40, run: 50, map: 60 };
const queue = JSON.stringify({
  parameters: { a: false, b: false, c: false, open: false },
  director: {
    type: "PriorityQueue",
    entries: [
      { rig: "run", priority: 1, when: "b || c" },
      { rig: "follow" },
      { rig: "aim", priority: 2, when: "a" },
      { rig: "map", priority: 3, when: false },
    ],
  },
  transitions: [{ blend: { duration: 0 } }],
  rigs: Object.fromEntries(Object.entries(FOVS).map(([name, fov]) => [name, { nodes: [{ type: "Lens", fov }] }])),
});
const stateMachine = builtInDirectors.find(({ type }) => type === "StateMachine");
const machine = setDirectorType({ text: queue }, ["director"], stateMachine);

function fovAfter(text, ...frames) {
  const system = new CameraSystemEvaluator();
  const player = system.push(text);
  for (const values of frames) {
    for (const [name, value] of Object.entries(values)) player.set(name, value);
    system.update(0.1);
  }
  return system.pose.fov;
}

test("a queue that becomes a machine picks as before, whatever it picked last", () => {
  const inputs = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => ({ a: !!(bits & 1), b: !!(bits & 2), c: !!(bits & 4) }));
  for (const now of inputs) {
    const expected = FOVS[now.a ? "aim" : now.b || now.c ? "run" : "follow"];
    for (const before of inputs) expect(fovAfter(machine.text, before, now)).toBeCloseTo(expected);
  }
  expect(machine.text).toMatch(/\n {4}"aim": {\n {6}"rig": "aim",\n/);
});

test.each(["follow", "aim"])("a move that is then connected from %s is made", (from) => {
  const state = (name) => ["director", "states", name];
  const { text } = connectStates(machine, state(from), state("map"), "open");
  expect(fovAfter(text, { a: from === "aim" }, { open: true })).toBeCloseTo(FOVS.map);
});

test("the linter warns of a state's move that a move out of any state always beats", () => {
  const states = { a: { rig: "a", next: [{ to: "b", when: "r" }] }, b: { rig: "a" } };
  const warnings = (move) =>
    lintCameraAsset({
      parameters: { r: false },
      director: { type: "StateMachine", states, any: [move] },
      rigs: { a: { nodes: [] } },
    }).map(({ path }) => path);
  expect(warnings({ to: "a" })).toEqual(["director.states.a.next[0]", "director.states.b"]);
  expect(warnings({ to: "a", when: "!r" })).toEqual([]);
});
