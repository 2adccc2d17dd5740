import { readFileSync } from "node:fs";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { describe, expect, test } from "@jest/globals";
import { parseCameraAsset } from "babylon-gameplay-cameras";
import { addBox, assetOf, createScene, expectNear, follow } from "../../../test-support/havokScene.js";
import { createRandom } from "../../../test-support/random.js";

const json = JSON.parse(readFileSync(new URL("../../../presets/dialogue.json", import.meta.url), "utf8"));
const dialogue = parseCameraAsset(json);
const gliding = parseCameraAsset({ ...json, transitions: [{ blend: { duration: 1.2 }, merge: true }] });
const SEEDS = Number(process.env.SEEDS ?? 150);
const DT = 1 / 20;

/** Two who stand in a scene, and what the camera makes of their eyes. */
function meet(scene, asset, { aspect = 16 / 9, heights = [1.6, 1.6], parameters = {}, bars = 0 } = {}) {
  const engine = scene.getEngine();
  engine.getRenderWidth = () => 900 * aspect;
  const pair = heights.map(() => new TransformNode("speaker", scene));
  const { cameras } = follow(scene, { target: pair[0], autoUpdate: false });
  const talk = (blend?) => cameras.push(asset, { target: pair[0], targets: { partner: pair[1] }, parameters, blend });
  const eyes = () => pair.map(({ position }, index) => position.add(new Vector3(0, heights[index], 0)));
  const mirror = scene.useRightHandedSystem ? -1 : 1;
  const places = () => {
    const { position, rotation, fov } = cameras.pose;
    return eyes().flatMap((point) => {
      const { x, y, z } = point.subtract(position).applyRotationQuaternion(rotation.conjugate());
      const half = Math.max(z, 1e-9) * Math.tan((fov * Math.PI) / 360);
      return [(mirror * x) / half / (bars || aspect), y / half];
    });
  };
  /** 1 on the right of the line from the first to the second. */
  const side = () => {
    const [a, b] = eyes();
    return mirror * Math.sign(Vector3.Cross(b.subtract(a), cameras.pose.position.subtract(a)).y);
  };
  const roll = () => Vector3.Right().applyRotationQuaternion(cameras.pose.rotation).y;
  const play = (seconds, each = (_time) => {}) => {
    for (let time = 0; time < seconds; time += DT) {
      cameras.update(DT);
      each(time);
    }
  };
  return { cameras, pair, talk, eyes, places, side, roll, play };
}

/** Runs a check on pairs of any height and facing, from 0.6 to 20 m apart, on any screen. */
function forAnyPair(count, check) {
  const scenes = [false, true].map((rightHanded) => createScene({ rightHanded }));
  for (let seed = 0; seed < count; seed++) {
    const random = createRandom(seed);
    const pick = (...choices) => choices[Math.floor(random(0, choices.length))];
    const apart = pick(0.6, 20, random(0.6, 3), random(3, 20));
    const heights = [random(1, 2.2), random(1, 2.2)];
    const start = (asset, options) => {
      const game = meet(scenes[seed % 2], asset, { heights, ...options });
      const bearing = random(0, 7);
      game.pair[1].position.set(apart * Math.sin(bearing), 0, apart * Math.cos(bearing));
      for (const speaker of game.pair) speaker.rotation.y = random(0, 7);
      return game;
    };
    check({ random, pick, apart, heights, start, aspect: pick(9 / 19.5, 1, 16 / 9, 21 / 9) }).cameras.dispose();
  }
}

const twoShot = (fields, [a, b] = [1.6, 1.6], [x1, y1, x2, y2] = [-0.3, 0.1, 0.3, 0.2]) => ({
  type: "TwoShot",
  first: { offset: [0, a, 0], screen: [x1, y1] },
  second: { target: "partner", offset: [0, b, 0], screen: [x2, y2] },
  ...fields,
});
const CUT = { type: "Cut" };

describe("TwoShot", () => {
  test("puts both within 0.01 of their places, level, and from the side asked for", () => {
    forAnyPair(2 * SEEDS, ({ random, pick, heights, start, aspect }) => {
      const [order, side, bars] = [pick(1, -1), pick(1, -1, undefined), pick(0, 0, 2.39)];
      const wanted = [-order * random(0.15, 0.5), random(-0.2, 0.4), order * random(0.15, 0.5), random(-0.2, 0.4)];
      const lens = { type: "Lens", fov: random(15, 60), aspectRatio: bars };
      const angle = pick(25, 90, 155, random(10, 170));
      const game = start(assetOf(lens, twoShot({ angle, side }, heights, wanted)), { aspect, bars });
      game.talk(CUT);
      game.play(2 * DT);
      const mirrored = wanted.map((value, index) => (index % 2 ? value : value * order * (side ?? order)));
      expectNear([...game.places(), game.roll(), game.side()], [...mirrored, 0, side ?? order], 0.01);
      return game;
    });
  });

  test("a level profile stands square to the line, as far off as the lens needs", () => {
    const shot = twoShot({ angle: 90, level: 1 }, [1.2, 2], [-0.5, 0, 0.5, 0]);
    const game = meet(createScene(), assetOf({ type: "Lens", fov: 90 }, shot), { aspect: 1, heights: [1.2, 2] });
    game.pair[1].position.z = 2;
    game.talk(CUT);
    game.play(DT);
    expectNear(game.cameras.pose.position, [2, 1.6, 1]);
    expectNear(game.places(), [-0.5, -0.2, 0.5, 0.2]);
  });

  test.each([0, 2].flatMap((above) => [30, 90].flatMap((angle) => [0, 1].map((level) => [above, angle, level]))))(
    "is calm with one %d m above the other, at angle %d and level %d",
    (above, angle, level) => {
      const game = meet(createScene(), assetOf(twoShot({ angle, level })));
      game.pair[1].position.y = above;
      game.talk(CUT);
      game.play(DT);
      const start = game.cameras.pose.position.clone();
      game.play(3, (time) => {
        game.pair[1].position.set(0.02 * Math.sin(9 * time), above, 0.02 * Math.cos(7 * time));
        expect(Vector3.Distance(game.cameras.pose.position, start)).toBeLessThan(0.1);
      });
    },
  );

  test("keeps the default places when only the offsets are given", () => {
    const eyes = { offset: [0, 1.6, 0] };
    const game = meet(createScene(), assetOf({ type: "TwoShot", first: eyes, second: eyes }));
    game.pair[1].position.z = 2;
    game.talk(CUT);
    game.play(DT);
    expectNear(game.places(), [-0.3, 0, 0.3, 0], 0.01);
  });

  test("a level shot backs away until a steep pair fits", () => {
    const game = meet(createScene(), assetOf(twoShot({ angle: 90, level: 1 })));
    game.pair[1].position.set(0, 4, 1);
    game.talk(CUT);
    game.play(DT);
    expect(Math.max(...game.places().map(Math.abs))).toBeLessThan(0.85);
  });

  test("refuses two places in one column", () => {
    expect(() => parseCameraAsset(assetOf(twoShot({}, [1, 1], [0, 0, 0, 0.5])))).toThrow("its own x");
  });
});

describe("the dialogue preset", () => {
  test("holds the places and the side through cuts and blends, as the two circle each other", () => {
    forAnyPair(SEEDS / 10, ({ pick, apart, heights, start, aspect }) => {
      const parameters = { height: heights[0], partnerHeight: heights[1], side: pick(0, 0, 1, -1) };
      const game = start(pick(dialogue, gliding), { aspect, parameters });
      game.play(DT);
      const side = parameters.side || game.side();
      const context = game.talk();
      game.play(1);
      const taller = heights[1] - heights[0];
      const x = Math.min(0.42, apart / (1.8 + 1.5 * Math.abs(taller)) / aspect);
      const check = () => {
        const [x1, y1, x2, y2] = game.places();
        const isInView = Number(Math.max(y1, y2) < 1);
        expectNear(
          [x1, x2, y1 + y2, game.roll(), game.side(), isInView],
          [-side * x, side * x, 0.44, 0, side, 1],
          0.01,
        );
        game.pair[1].position.applyRotationQuaternionInPlace(Quaternion.FromEulerAngles(0, 0.02, 0));
      };
      for (const [speaker, favour] of [
        ["target", -1],
        ["both", 0],
        ["partner", 1],
        ["target", -1],
      ] as const) {
        context.set("speaker", speaker);
        game.play(1.3, check);
        if (speaker === "both") game.cameras.cut();
        game.play(DT);
        const y = favour
          ? Math.min(Math.max((0.95 * x * aspect * taller) / apart, -0.4), 0.4) + 0.07 * favour
          : (taller * x * aspect) / apart;
        expectNear(game.places(), [-side * x, 0.22 - y, side * x, 0.22 + y], 0.01);
      }
      return game;
    });
  });

  test("gives the player's view back", () => {
    const game = meet(createScene(), dialogue);
    game.pair[1].position.z = 2;
    game.cameras.look(40, 20);
    game.play(DT);
    const before = game.cameras.pose.position.clone();
    const context = game.talk();
    game.play(1);
    game.play(1, () => game.cameras.look(1, 0));
    game.play(DT);
    context.remove();
    game.play(1);
    expectNear(game.cameras.pose.position, before);
  });

  /** The faces of the walls: left, right, behind and ahead. The two stand at z = 0 and z = 1.6. */
  const ROOMS = {
    "a corridor": [-0.8, 0.8, -30, 30],
    "a corridor, across it": [-30, 30, -0.4, 2],
    "a small room": [-1.3, 1.3, -0.7, 2.3],
    "a corner": [-30, 0.4, -0.35, 30],
  };
  test.each(Object.keys(ROOMS).flatMap((room) => ["partner", "target", "both"].map((speaker) => [room, speaker])))(
    "in %s, showing %s, keeps both in place and is still as they fidget",
    (room, speaker) => {
      const scene = createScene();
      const [left, right, back, front] = ROOMS[room];
      for (const x of [left - 0.5, right + 0.5]) addBox(scene, [x, 0, 0], [1, 9, 99]);
      for (const z of [back - 0.5, front + 0.5]) addBox(scene, [0, 0, z], [99, 9, 1]);
      for (const y of [-0.5, 3]) addBox(scene, [0, y, 0], [99, 1, 99]);
      const game = meet(scene, dialogue, { parameters: { speaker } });
      const fidget = (time) => {
        game.pair[0].position.set(0.04 * Math.sin(2 * time), 0, 0.04 * Math.sin(1.3 * time));
        game.pair[1].position.set(0.04 * Math.sin(1.7 * time), 0, 1.6 + 0.04 * Math.sin(2.3 * time));
      };
      fidget(0);
      game.talk(CUT);
      game.play(DT);
      const side = room === "a corner" ? -1 : 1;
      const { pose } = game.cameras;
      const last = pose.position.clone();
      let [fov, zoomed] = [pose.fov, 0];
      game.play(6, (time) => {
        const [x1, y1, x2, y2] = game.places();
        const { x, z } = pose.position;
        expectNear([x1, x2, y1 + y2, game.side()], [-0.42 * side, 0.42 * side, 0.44, side], 0.01);
        expect(Math.min(x - left, right - x, z - back, front - z)).toBeGreaterThan(0.15);
        for (const point of game.eyes()) expect(Vector3.Distance(point, pose.position)).toBeGreaterThan(0.45);
        expect(Vector3.Distance(last, pose.position)).toBeLessThan(0.08);
        last.copyFrom(pose.position);
        zoomed += Math.abs(pose.fov - fov);
        fov = pose.fov;
        fidget(time);
      });
      // One step to a wider lens is no hunting.
      expect(zoomed).toBeLessThan(16);
    },
  );

  test.each([1, -1])(
    "leaves the player's side, %d, for the roomier one, and cuts straight to each clear shot",
    (own) => {
      const scene = createScene();
      for (const x of [own, -1.8 * own]) addBox(scene, [x, 0, 0], [1, 9, 99]);
      addBox(scene, [0, 0, -1.1], [99, 9, 1]);
      const game = meet(scene, dialogue);
      game.pair[1].position.z = 2;
      game.cameras.look(-20 * own, 0);
      game.play(DT);
      expect(game.side()).toBe(own);
      const context = game.talk();
      game.play(3);
      for (const speaker of ["target", "both", "partner"]) {
        context.set("speaker", speaker);
        game.play(DT);
        const first = game.cameras.pose.position.clone();
        expectNear([game.places()[0], game.places()[2], game.side()], [0.42 * own, -0.42 * own, -own], 0.01);
        game.play(1);
        expectNear(game.cameras.pose.position, first, 0.01);
      }
    },
  );

  test("gets past a pillar as the two walk by, and stays on its side", () => {
    const scene = createScene();
    addBox(scene, [1.2, 0, 4], [0.5, 9, 0.5]);
    const game = meet(scene, dialogue, { parameters: { speaker: "both", side: 1 } });
    game.pair[1].position.z = 1.6;
    game.talk(CUT);
    let least = Infinity;
    game.play(8, () => {
      const { x, z } = game.cameras.pose.position;
      least = Math.min(
        least,
        Math.hypot(x - 1.2, z - 4),
        ...game.eyes().map((eye) => Math.hypot(x - eye.x, z - eye.z)),
      );
      expect(game.side()).toBe(1);
      for (const speaker of game.pair) speaker.position.z += DT;
    });
    game.play(DT);
    // Half the pillar, and the radius of `Occlusion`.
    expect(least).toBeGreaterThan(0.25 + 0.1);
    expectNear(game.places(), [-0.42, 0.22, 0.42, 0.22], 0.01);
  });

  const SPEAKERS = ["partner", "target", "both", "partner"];
  const HEIGHTS = [
    [1.6, 1.6],
    [1, 2.4],
    [1, 3.8],
    [3.8, 1],
  ];
  test.each([1, 1.4, 2.4, 40])("in a corridor %d m wide, each cut lands on a shot of both heads", (width) => {
    const scene = createScene();
    for (const x of [-1, 1]) addBox(scene, [x * (width / 2 + 0.5), 0, 0], [1, 30, 99]);
    addBox(scene, [0, -0.5, 0], [99, 1, 99]);
    for (const heights of HEIGHTS) {
      for (const apart of [1, 1.5, 3]) {
        const game = meet(scene, dialogue, { heights, parameters: { height: heights[0], partnerHeight: heights[1] } });
        game.pair[1].position.z = apart;
        const context = game.talk(CUT);
        const { pose } = game.cameras;
        const [low, high] = game.eyes().sort((a, b) => a.y - b.y);
        for (const speaker of SPEAKERS) {
          context.set("speaker", speaker);
          game.play(DT);
          const landed = pose.position.clone();
          game.play(0.3);
          expectNear(pose.position, landed, 0.01);
          expect(Math.max(...game.places().map(Math.abs))).toBeLessThan(0.85);
          expect(game.side()).toBe(1);
          // The higher head, with a radius of a twelfth of its height, does not hide the lower.
          const [toLow, toHigh] = [low, high].map((point) => point.subtract(landed));
          expect(Vector3.Cross(toLow.normalizeToNew(), toHigh).length()).toBeGreaterThan(high.y / 12);
          // Nor does the body under it, with a radius of a seventh.
          const [levelLow, levelHigh] = [toLow, toHigh].map(({ x, z }) => new Vector3(x, 0, z));
          if (landed.y < high.y && low.y < high.y && levelHigh.length() < levelLow.length())
            expect(Vector3.Cross(levelLow.normalize(), levelHigh).length()).toBeGreaterThan(high.y / 7);
          // A child beside a giant is out of reach of near fading.
          if (high.y > 3) expect(toLow.length()).toBeGreaterThan(1.4);
        }
        game.cameras.dispose();
      }
    }
  });

  test("a cut lands on its shot though the last had no room", () => {
    const scene = createScene();
    const walls = [-1, 1].map((x) => addBox(scene, [0.6 * x, 0, 0], [1, 9, 99]));
    const game = meet(scene, dialogue, { parameters: { speaker: "both" } });
    game.pair[1].position.z = 1.6;
    const context = game.talk(CUT);
    game.play(2 * DT);
    for (const wall of walls) wall.dispose();
    context.set("speaker", "partner");
    game.play(DT);
    expectNear(game.places(), [-0.42, 0.15, 0.42, 0.29], 0.01);
  });

  test("frames a partner up the stairs as it does one who is that much taller", () => {
    const [upstairs, tall] = [2.8, 0].map((floor) => {
      const game = meet(createScene(), dialogue, { parameters: { speaker: "both", partnerHeight: 4.4 - floor } });
      game.pair[1].position.set(0, floor, 1.5);
      game.talk(CUT);
      game.play(DT);
      return game.cameras.pose.position;
    });
    expectNear(upstairs, tall);
    // Square to the line, with each at 1.5 / (1.8 + 1.5 * 2.8) half heights of a 40° lens.
    expectNear([upstairs.x, upstairs.z], [0.75 / 0.25 / Math.tan(Math.PI / 9), 0.75], 0.01);
  });

  test("holds its shot when the partner is disposed", () => {
    const game = meet(createScene(), dialogue);
    game.pair[1].position.x = 2;
    game.talk(CUT);
    game.play(1);
    const { pose } = game.cameras;
    const before = [...pose.position.asArray(), pose.fov];
    game.pair[1].dispose();
    game.play(1, () => expectNear([...pose.position.asArray(), pose.fov], before));
  });

  /** Walks those who are given along z at 1.4 m/s, with both in the picture. Gives the camera's top speed. */
  function walk(game, walkers, seconds) {
    const { pose } = game.cameras;
    game.talk(CUT);
    game.play(DT);
    let fastest = 0;
    for (let frame = 0; frame < 60 * seconds; frame++) {
      const last = pose.position.clone();
      for (const { position } of walkers) position.z += 1.4 / 60;
      game.cameras.update(1 / 60);
      fastest = Math.max(fastest, 60 * Vector3.Distance(last, pose.position));
      expect(Math.max(...game.places().map(Math.abs))).toBeLessThan(1);
    }
    return fastest;
  }

  test.each(SPEAKERS.slice(1))("showing %s, does not pop along a row of pillars", (speaker) => {
    for (const [x, gap] of [
      [1.6, 3],
      [1.2, 5],
      [2, 4],
    ]) {
      const scene = createScene();
      for (let z = 4; z < 16; z += gap) addBox(scene, [x, 0, z], [0.5, 9, 0.5]);
      const game = meet(scene, dialogue, { parameters: { speaker, side: 1 } });
      game.pair[1].position.z = 1.5;
      // 0.2 m in a frame.
      expect(walk(game, game.pair, 8)).toBeLessThan(12);
    }
  });

  test.each([0, 0.1, 0.3, 0.55, 0.7])("does not pop as the partner passes at %d m", (gap) => {
    const game = meet(createScene(), dialogue);
    game.pair[1].position.set(gap, 0, -3);
    expect(walk(game, [game.pair[1]], 4)).toBeLessThan(12);
  });

  test("the speakers' own bodies do not block", () => {
    const [solid, bare] = [true, false].map((hasBody) => {
      const scene = createScene();
      const game = meet(scene, dialogue);
      game.pair[1].position.z = 2;
      const context = game.talk(CUT);
      if (hasBody) context.setTarget("partner", addBox(scene, [0, 0, 2], [1, 4, 1]));
      context.set("speaker", "target");
      game.play(1);
      return game.cameras.pose.position;
    });
    expectNear(solid, bare);
  });
});
