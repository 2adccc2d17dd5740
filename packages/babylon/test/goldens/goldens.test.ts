// The released presets must move as they did. UPDATE_GOLDENS=1 writes the paths anew: do that only for a correction,
// in a commit that says why.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "@jest/globals";
import { startPlay } from "./play.js";

const assets = new URL("../../../../fixtures/v1/presets/", import.meta.url);
const FRAMES = 840;
const KEPT_EVERY = 7;
const TOLERANCE = 2e-5;

const cases = readdirSync(assets).flatMap((file) => ["left", "right"].map((hand) => [file.split(".")[0], hand]));

test.each(cases)("%s takes its released path in a %s-handed scene", (name, hand) => {
  const { cameras, step } = startPlay(readFileSync(new URL(`${name}.json`, assets), "utf8"), hand === "right");
  const path = [];
  for (let frame = 1; frame <= FRAMES; frame++) {
    step();
    if (frame % KEPT_EVERY > 0) continue;
    const { position, rotation, fov, near, orthoHeight } = cameras.pose;
    path.push([frame, ...position.asArray(), ...rotation.asArray(), fov, near, orthoHeight]);
  }

  const file = new URL(`paths/${name}.${hand}.csv`, import.meta.url);
  if (process.env.UPDATE_GOLDENS) {
    const rows = path.map((row) => row.map((value) => +value.toFixed(5)).join());
    writeFileSync(file, ["frame,x,y,z,qx,qy,qz,qw,fov,near,orthoHeight", ...rows, ""].join("\n"));
  }
  const golden = readFileSync(file, "utf8").trim().split("\n").slice(1);
  const matched = golden.map((line, at) =>
    line.split(",").every((value, column) => Math.abs(+value - path[at][column]) <= TOLERANCE) ? line : path[at].join(),
  );
  expect(golden).toHaveLength(path.length);
  expect(matched).toEqual(golden);
});
