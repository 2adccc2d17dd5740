import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { expect, test } from "@jest/globals";
import {
  CameraReplay,
  CameraSystemEvaluator,
  createAssetSchema,
  lintCameraAsset,
  parseCameraAsset,
} from "../src/index.js";
import { Actor, arm, rigOf, stage } from "./stage.js";

const asset = rigOf(arm());

test.each([
  [
    () => new CameraSystemEvaluator({ aspect: 2 }),
    'CameraSystemEvaluator: Unknown option "aspect". Did you mean "aspectRatio"?',
  ],
  [() => new CameraSystemEvaluator({ collision: false }), "collision must have castSphere and overlapSphere."],
  [
    ({ system }) => system.push(asset, { traget: new Actor() }),
    'push: Unknown option "traget". Did you mean "target"?',
  ],
  [({ system }) => system.push(asset, new Actor()), "push: Unknown option"],
  [({ system }) => system.impulse({ strenght: 2 }), 'impulse: Unknown option "strenght". Did you mean "strength"?'],
  [({ system }) => system.impulse(new Vector3()), "impulse: Unknown option"],
  [({ system }) => system.record(30), 'record: Expected options, not "30".'],
  [({ player }) => player.remove({ duration: 1 }), 'remove: Unknown option "duration".'],
  [({ player }) => player.activate(null), 'activate: Expected options, not "null".'],
  [({ player }) => player.setTarget("target", new Actor(), { cut: true }), 'setTarget: Unknown option "cut".'],
  [({ player }) => player.addRig("main", "base", { params: {} }), 'addRig: Unknown option "params".'],
  [({ player }) => player.setView({ yaw: 9, lenght: 2 }), 'setView: Unknown option "lenght". Did you mean "length"?'],
  [() => parseCameraAsset(asset, { node: [] }), 'parseCameraAsset: Unknown option "node". Did you mean "nodes"?'],
  [() => lintCameraAsset(asset, { node: [] }), 'lintCameraAsset: Unknown option "node". Did you mean "nodes"?'],
  [
    () => createAssetSchema({ director: [] }),
    'createAssetSchema: Unknown option "director". Did you mean "directors"?',
  ],
  [
    () => new CameraReplay("", { replace: () => asset }),
    'CameraReplay: Unknown option "replace". Did you mean "replaceAsset"?',
  ],
])("an option that would be ignored is refused by name, and changes nothing (%#)", (call, message) => {
  const staged = stage(asset);
  staged.step();
  const before = staged.system.inspect();
  expect(() => call(staged)).toThrow(message);
  staged.step();
  expect(staged.system.inspect()).toEqual(before);
});

test("a key whose value is undefined is as good as absent", () => {
  expect(stage(asset, { note: undefined }).step().z).toBe(-4);
});
