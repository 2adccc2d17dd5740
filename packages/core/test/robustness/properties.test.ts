import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { CameraAssetError, CameraRecordingError, CameraReplay, lintCameraAsset } from "../../src/index.js";
import { createGame } from "../game.js";
import { move, rigOf, stage } from "../stage.js";
import { validAsset } from "./assets.js";

const SCALE = Number(process.env.PROPERTY_SCALE ?? 1);
const runs = (count) => ({ seed: 1, numRuns: count * SCALE, endOnFailure: true });
const TIMEOUT = 120_000 * SCALE;

const folder = new URL("../../../../presets/", import.meta.url);
const presets = readdirSync(folder).map((name) => readFileSync(new URL(name, folder), "utf8"));

function expectSound(system) {
  const { position, pivot, rotation, fov, near, far, orthoHeight, orthoWeight } = system.pose;
  const numbers = [
    ...[position, pivot, system.aimRay.origin].flatMap((point) => point.asArray()),
    fov,
    near,
    far,
    orthoHeight,
    system.controlYaw,
  ];
  const weights = system._pipeline.main.entries.map(({ weight }) => weight);
  const total = weights.length > 0 ? weights.reduce((sum, weight) => sum + weight) : 1;
  const isSound =
    numbers.every(Number.isFinite) &&
    Math.abs(rotation.length() - 1) < 1e-6 &&
    orthoWeight >= 0 &&
    orthoWeight <= 1 &&
    Math.abs(total - 1) < 1e-9 &&
    weights.every((weight) => weight >= 0);
  if (!isSound) throw new Error(`Unsound: ${numbers}; rotation ${rotation}; weights ${weights}`);
}

/** Gives whether the action went through. Any error but the one allowed fails the test. */
function attempt(action, allowed) {
  try {
    action();
    return true;
  } catch (error) {
    if (error instanceof allowed) return false;
    throw error;
  }
}

const JUNK = [
  "",
  "null",
  "-1",
  "0",
  "1e999",
  "1e9",
  "true",
  '""',
  '"x"',
  "[]",
  "{}",
  "[[]]",
  '"__proto__"',
  '"constructor"',
  '{"$":"map"}',
  ",",
  '"',
  "}",
  "/*",
  "\0",
];

/** Replaces, repeats or swaps some of a text's tokens. */
const mutationOf = (text) => {
  const tokens = text.match(/"(?:[^"\\]|\\.)*"|[\w.+-]+|[^]/g);
  const places = tokens.flatMap((token, index) => (/^[\s,:]$/.test(token) ? [] : index));
  const place = fc.noBias(fc.nat(places.length - 1)).map((at) => places[at]);
  const change = fc.tuple(
    place,
    fc.oneof(
      fc.constantFrom(...JUNK),
      place.map((at) => tokens[at]),
    ),
  );
  return fc
    .array(change, { minLength: 1, maxLength: 3 })
    .map((changes) => Object.assign([...tokens], Object.fromEntries(changes)).join(""));
};

test(
  "any valid asset, under any calls and frame times, gives finite poses and weights that sum to 1, and replays",
  () => {
    const frameTime = (random) => (random() < 0.1 ? 10 ** random(-12, 2) : random(0.001, 0.1));
    const property = fc.property(validAsset, fc.nat(), (text, seed) => {
      const { system, play } = createGame(text, seed, frameTime);
      system.onErrorObservable.add(({ error }) => expect(error).toBeInstanceOf(RangeError));
      for (let frame = 0; frame < 60; frame++) expectSound((play(1), system));
      const recorder = system.record();
      play(20);
      const replay = new CameraReplay(recorder.save());
      replay.seek(Infinity);
      expect(replay.pose.position.subtract(system.pose.position).length()).toBeLessThan(1e-6);
    });
    fc.assert(property, runs(200));
  },
  TIMEOUT,
);

test(
  "any mutated asset gives our own error, or loads and runs",
  () => {
    const outcomes = new Set();
    const property = fc.property(fc.oneof(...presets.map(mutationOf)), (text) => {
      const loads = attempt(() => lintCameraAsset(text), CameraAssetError);
      outcomes.add(loads);
      if (loads) expectSound(stage(text).system);
    });
    fc.assert(property, runs(1500));
    expect(outcomes.size).toBe(2);
  },
  TIMEOUT,
);

test(
  "any string of expression parts gives our own error, or loads and runs",
  () => {
    const parts =
      "n on 0 1.5 1e999 . - + * / % ! ( ) , ? : < == = && | ' 'a' min( clamp( has( arm.yaw var. constructor é 🎥 \\".split(
        " ",
      );
    const expression = fc
      .array(fc.constantFrom(...parts, " ", "n", "n", "-"), { maxLength: 8 })
      .map((list) => list.join(""));
    const outcomes = new Set();
    const property = fc.property(expression, (text) => {
      const run = () => expectSound(stage({ parameters: { n: 0, on: true }, ...rigOf(move(text)) }).system);
      outcomes.add(attempt(run, CameraAssetError));
    });
    fc.assert(property, runs(3000));
    expect(outcomes.size).toBe(2);
  },
  TIMEOUT,
);

test(
  "any mutated recording gives our own error, or plays",
  () => {
    const recordings = presets.map((text, seed) => {
      const { system, play } = createGame(text, seed);
      play(150);
      const recorder = system.record();
      play(25);
      return recorder.save();
    });
    const outcomes = new Set();
    const property = fc.property(fc.oneof(...recordings.map(mutationOf)), (text) => {
      const run = () => {
        const replay = new CameraReplay(text);
        replay.seek(Infinity);
        replay.inspect();
      };
      outcomes.add(attempt(run, CameraRecordingError));
    });
    fc.assert(property, runs(600));
    expect(outcomes.size).toBe(2);
  },
  TIMEOUT,
);
