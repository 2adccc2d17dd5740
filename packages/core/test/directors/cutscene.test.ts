import { readFileSync } from "node:fs";
import { Observable } from "@babylonjs/core/Misc/observable.js";
import { describe, expect, test } from "@jest/globals";
import { CameraReplay, defineDirector, field, parseCameraAsset } from "../../src/index.js";
import { Actor, at, createEvaluator, CUT, expectNear, linear, move, record, stage } from "../stage.js";

/** The camera's x is the shot's number, its y the time of the shot's rig, and its z that of a layer. */
const shot = (number) => ({ nodes: [move(number, "rig.time")] });
const shots = (...list) => ({ type: "Sequence", shots: list.map(([rig, duration]) => ({ rig, duration })) });
const director = shots(["a", 1], ["b", 2]);
const film = (more = {}) => ({
  parameters: { playing: false },
  director,
  transitions: [{ blend: CUT }],
  layers: { visual: ["clock"] },
  rigs: { a: shot(1), b: shot(2), c: shot(3), clock: { nodes: [move(0, 0, "rig.time")] } },
  ...more,
});
const onRequest = (inner = director) => ({
  type: "PriorityQueue",
  entries: [{ rig: "c" }, { director: inner, priority: 1, when: "playing" }],
});
const game = { rigs: { game: at(-5) } };

/** A game's camera, with a cutscene pushed over it that has had no update yet. */
function start(asset: object = film(), options = {}) {
  const set = stage(game);
  const context = set.system.push(asset, { target: set.hero, blend: CUT, ...options });
  return { ...set, context, sequence: context.sequence };
}

const outcomeOf = (wait) => Promise.race([wait, Promise.resolve("waiting")]);

describe("the wait", () => {
  test.each([7, 30, 240])("ends in the frame that uses up the time, and progress is even, at %d fps", async (rate) => {
    const { sequence, step } = start();
    const { finished } = sequence;
    expect([sequence.time, sequence.duration, sequence.progress]).toEqual([0, 3, 0]);
    for (let frame = 1; frame <= 3 * rate; frame++) {
      expect(await outcomeOf(finished)).toBe("waiting");
      step(1 / rate);
      expect(sequence.progress).toBeCloseTo(frame / rate / 3, 9);
    }
    expect(await outcomeOf(finished)).toBe("completed");
    step(5);
    expect([sequence.time, sequence.progress]).toEqual([3, 1]);
  });

  test.each([
    [false, 0.5],
    [true, 2],
  ])("time goes by timeScale unless realTime (%s)", (realTime, time) => {
    const { system, sequence, play } = start(film(), { realTime });
    system.timeScale = 0.25;
    play(2);
    expect(sequence.time).toBeCloseTo(time, 9);
  });

  test("can start after the end, also of a context that is gone", async () => {
    const { player, step } = stage(film());
    step(3);
    player.remove();
    player.sequence.skip();
    expect(await outcomeOf(player.sequence.finished)).toBe("completed");
  });

  test.each([
    ["the context is removed", ({ context }) => context.remove()],
    ["its parent is removed", ({ parent }) => parent.remove()],
    ["the system is disposed", ({ system }) => system.dispose()],
    ["a reload takes the Sequence away", ({ context, system }) => (context.reload(game), system.update(0))],
  ])("ends when %s, shown or not", async (_, end) => {
    for (const seconds of [0, 1]) {
      const { system, player: parent, play } = stage(game);
      const context = system.push(film(), { parent });
      const { sequence } = context;
      const { finished } = sequence;
      play(seconds);
      end({ system, parent, context });
      sequence.skip();
      expect([await outcomeOf(finished), await outcomeOf(sequence.finished)]).toEqual(["removed", "removed"]);
      expect(() => sequence.seek(0)).toThrow("Sequence that was removed");
    }
  });

  const broken = defineDirector({
    type: "Broken",
    description: "Fails.",
    fields: { rig: field.pick("The rig.") },
    pick() {
      throw new Error("No pick.");
    },
  });

  test.each([
    ["under a higher priority", film(), { priority: -1 }],
    ["never picked", film({ director: onRequest() }), {}],
    [
      "inside a director that fails",
      parseCameraAsset(film({ director: { type: "Broken", director } }), { directors: [broken] }),
      {},
    ],
  ])("a Sequence %s is hidden once its duration has passed", async (_, asset, options) => {
    const { sequence, play } = start(asset, options);
    const { finished } = sequence;
    play(2.99);
    expect(await outcomeOf(finished)).toBe("waiting");
    play(0.01);
    expect([await outcomeOf(finished), sequence.time]).toEqual(["hidden", 0]);
    expect(await outcomeOf(sequence.finished)).toBe("waiting");
  });

  test("a duration that cannot be worked out is reported, and ends the wait", async () => {
    const parameters = { speed: 1 };
    const { context, sequence, step, errors } = start(film({ parameters, director: shots(["a", "3 / speed"]) }));
    const { finished } = sequence;
    context.set("speed", 0);
    step(0.1);
    expect([await outcomeOf(finished), errors.length]).toEqual(["hidden", 1]);
  });

  test("a menu over it holds it for any length of time", async () => {
    const { system, sequence, play } = start();
    const { finished } = sequence;
    play(1);
    const menu = system.push(game);
    play(4);
    menu.remove();
    expect([await outcomeOf(finished), sequence.time]).toEqual(["waiting", expect.closeTo(1)]);
    play(2);
    expect(await outcomeOf(finished)).toBe("completed");
  });

  test("one that is yet to start is not hidden by a pause, nor while the system is off", async () => {
    const { system, sequence, play } = start(film(), { priority: -1 });
    const { finished } = sequence;
    system.timeScale = 0;
    play(4);
    system.timeScale = 1;
    system.enabled = false;
    play(4);
    expect(await outcomeOf(finished)).toBe("waiting");
    sequence.skip();
    expect(await outcomeOf(finished)).toBe("skipped");
  });

  test("one that its director drops half way is hidden", async () => {
    const { context, sequence, play } = start(film({ director: onRequest() }), { parameters: { playing: true } });
    const { finished } = sequence;
    play(1);
    context.set("playing", false);
    play(3);
    expect(await outcomeOf(finished)).toBe("hidden");
  });

  test.each([
    ["is outranked", film(), -1, "completed"],
    ["picks nothing", film({ director: { type: "PriorityQueue", entries: [{ director, when: false }] } }), 0, "hidden"],
  ])("a child that %s ends unseen", async (_, asset, priority, outcome) => {
    const { system, player, step } = stage(game);
    const { finished } = system.push(asset, { parent: player, priority }).sequence;
    expect(step(3).x).toBe(-5);
    expect(await outcomeOf(finished)).toBe(outcome);
  });

  test("a loop ends a wait at each lap, and a loop inside a shot ends none", async () => {
    const inner = { ...shots(["c", 0.3]), loop: true };
    const { sequence, play } = start(
      film({ director: { type: "Sequence", loop: true, shots: [{ director: inner, duration: 2 }] } }),
    );
    play(0.5);
    for (let lap = 0; lap < 2; lap++) {
      const { finished } = sequence;
      play(1.4);
      expect(await outcomeOf(finished)).toBe("waiting");
      play(0.6);
      expect([await outcomeOf(finished), sequence.time]).toEqual(["completed", expect.closeTo(0.5)]);
    }
    sequence.skip();
    expect(await outcomeOf(sequence.finished)).toBe("skipped");
  });

  test("a nested Sequence can be awaited each time that it is asked for", async () => {
    const { context, sequence, step } = start(film({ director: onRequest() }));
    for (const outcome of ["completed", "skipped", "completed"]) {
      context.set("playing", true);
      const { finished } = sequence;
      step(1);
      expect(await outcomeOf(finished)).toBe("waiting");
      if (outcome === "skipped") sequence.skip();
      step(2);
      expect(await outcomeOf(finished)).toBe(outcome);
      context.set("playing", false);
      step(1);
      const late = sequence.finished;
      step(0);
      expect(await outcomeOf(late)).toBe(outcome);
    }
  });

  test("of two Sequences, it is the one that plays", () => {
    const entries = [{ director }, { director: shots(["c", 7]), priority: 1, when: "playing" }];
    const { context, sequence, step } = start(film({ director: { type: "PriorityQueue", entries } }));
    expect(sequence.duration).toBe(3);
    context.set("playing", true);
    step(1);
    expect(sequence.progress).toBe(1 / 7);
  });

  test("the code after it may remove and push", async () => {
    const { system, context, sequence, step, errors } = start();
    const next = sequence.finished.then(() => (context.remove(), system.push(film(), { blend: CUT })));
    step(3);
    expect((await next).sequence.time).toBe(0);
    expect([step(0.5).x, errors]).toEqual([1, []]);
  });

  test("an asset with no Sequence, and a bad time, are refused", () => {
    const { player, sequence } = start();
    expect(() => player.sequence).toThrow("has no Sequence director");
    for (const time of [-1, NaN, "1"]) expect(() => sequence.seek(time)).toThrow("seek's time");
  });
});

const nested = { type: "Sequence", shots: [{ rig: "c" }, { director, duration: 3 }] };

describe("back in sight", () => {
  /** Nothing here reads `sequence`, on which the picture must not depend. */
  function cover(asset, { overlay = false, seconds = 2, meanwhile = (_system) => {} } = {}) {
    const set = stage(asset);
    set.step(1);
    set.step(0.5);
    const menu = set.system.push({ ...game, overlay }, { blend: CUT });
    set.step(seconds / 2);
    meanwhile(set.system);
    set.step(seconds / 2);
    menu.remove({ blend: CUT });
    return set;
  }
  const endOf = (text) => {
    const replay = new CameraReplay(text);
    while (replay.step());
    return replay.pose.position;
  };
  const withClock = (more) => film({ rigs: { ...film().rigs, clock: { ...film().rigs.clock, ...more } } });

  describe.each([false, true])("after a menu (overlay: %s)", (overlay) => {
    test.each([
      ["Visual", film(), 2],
      ["Global", film({ layers: { global: ["clock"] } }), 2],
      ["Base", film({ layers: { base: ["clock"] } }), 2],
      ["a layer that was still fading out", withClock({ exit: [{ blend: linear(0.01) }] }), 0.005],
    ])("the shot goes on where it was, and so does %s", (_, asset, seconds) => {
      const { step } = cover(asset, { overlay, seconds });
      expectNear(step(0.25), [2, 0.75, 1.75]);
      expectNear(step(0.25), [2, 1, 2]);
    });
  });

  test("so does a Sequence inside a shot", () => {
    expectNear(cover(film({ director: nested })).step(0.25), [1, 0.75, 1.75]);
  });

  test("a layer that came on late keeps its own time", () => {
    const asset = film({ layers: { visual: [{ rig: "clock", when: "playing" }] } });
    const { system, player, step } = stage(asset);
    step(1);
    player.set("playing", true);
    step(0.5);
    const menu = system.push(game, { blend: CUT });
    step(2);
    menu.remove({ blend: CUT });
    expectNear(step(0.25), [2, 0.75, 0.75]);
  });

  test("a layer that has run out its duration stays out, also in a replay that starts after it", () => {
    const { system, step } = stage(withClock({ duration: 0.4, exit: [{ blend: linear(0.5) }] }));
    step(1);
    const recorder = system.record();
    step(0.5);
    const menu = system.push(game, { blend: CUT });
    step(2);
    menu.remove({ blend: CUT });
    expectNear(step(0.25), [2, 0.75, 0]);
    expectNear(endOf(recorder.save()), [2, 0.75, 0]);
  });

  test.each(["visual", "base"])("a child that was outranked comes in at its time, with its %s layer", (layer) => {
    const { system, player, step } = stage(game);
    const child = system.push(film({ layers: { [layer]: ["clock"] }, enter: [{ blend: CUT }] }), {
      parent: player,
      priority: -1,
    });
    step(1);
    step(0.5);
    child.priority = 1;
    expectNear(step(0.25), [2, 0.75, 1.75]);
  });

  test("so does a shot under a rig that was added to Main", () => {
    const { player, step } = stage(film());
    step(1);
    const added = player.addRig("c", "main");
    step(0.5);
    added.remove();
    expectNear(step(0.25), [2, 0.75, 1.75]);
  });

  test("a recording that starts under the menu replays it, and an old one rewinds as it did", () => {
    let recorder;
    cover(film(), { meanwhile: (system) => void (recorder = system.record()) }).step(0.25);
    expectNear(endOf(recorder.save()), [2, 0.75, 1.75]);
    expectNear(endOf(recorder.save().replace('"HasNearZones":false,', "")), [2, 0.25, 0.25]);
  });
});

describe("a seek", () => {
  test.each([
    ["two shots", director],
    ["a rig that runs through several shots", shots(["a", 0.5], ["b", 0.5], ["c", 0], ["b", 1], ["a", 2])],
    ["a Sequence inside a shot", nested],
    ["a loop", { ...director, loop: true }],
  ])("shows what playing would, forward, back and before the first update: %s", (_, director) => {
    const played = start(film({ director }));
    const pictures = Array.from({ length: 12 }, () => played.step(0.25));
    const sought = start(film({ director }));
    for (const frame of [6, 10, 1, 3, 4, 11, 0, 7]) {
      for (const { sequence, step } of [sought, start(film({ director }))]) {
        sequence.seek(frame * 0.25);
        expect(sequence.time).toBe(frame * 0.25);
        expectNear(step(0.25), pictures[frame], 9);
        if (frame < 11) expectNear(step(0.25), pictures[frame + 1], 9);
      }
    }
  });

  test("is one cut, which ends blends and drops lag", () => {
    const lagging = { nodes: [move(2, "rig.time"), { type: "Lag", time: 5 }] };
    const asset = film({ transitions: [{ blend: linear(2) }], layers: {}, rigs: { a: shot(1), b: lagging } });
    const { system, sequence, step } = start(asset, { blend: linear(2) });
    const cuts = record(system.onCutObservable);
    for (const time of [1.25, 2.5, 0.5]) {
      sequence.seek(time);
      expectNear(step(0), time > 1 ? [2, time - 1, 0] : [1, time, 0]);
      step(0.1);
    }
    expect(cuts).toHaveLength(3);
  });

  test("out of sight cuts nothing, and waits", () => {
    const { system, context, sequence, step } = start(film(), { priority: -1 });
    const cuts = record(system.onCutObservable);
    sequence.seek(2);
    expect([step(1).x, cuts.length]).toEqual([-5, 0]);
    context.priority = 1;
    expectNear(step(0.5), [2, 1.5, 2.5]);
  });

  test("a skip shows the end and is remembered, until a seek goes back", async () => {
    const { sequence, step } = start();
    const { finished } = sequence;
    step(0.5);
    sequence.skip();
    expect([await outcomeOf(finished), sequence.progress]).toEqual(["skipped", 1]);
    expectNear(step(0), [2, 2, 3]);
    expect(await outcomeOf(sequence.finished)).toBe("skipped");
    sequence.seek(1);
    const again = sequence.finished;
    expect(await outcomeOf(again)).toBe("waiting");
    sequence.seek(99);
    expectNear(step(0), [2, 2, 3]);
    expect(await outcomeOf(again)).toBe("completed");
  });

  test.each([0, 1, 2, 3, 4])("is replayed, as is a skip, in a recording that starts at frame %i", (first) => {
    const { system, hero, sequence, step } = start(film({ director: nested }));
    const { sample } = hero;
    const fromTarget = () => (hero.sample = (...into) => (sequence.seek(3), (hero.sample = sample).apply(hero, into)));
    const calls = [
      () => sequence.seek(2.5),
      null,
      () => sequence.seek(0.5),
      fromTarget,
      null,
      () => sequence.skip(),
      null,
    ];
    let recorder;
    const pictures = calls.map((call, frame) => {
      call?.();
      if (frame === first) recorder = system.record();
      return step(0.125).asArray();
    });
    const replay = new CameraReplay(recorder.save());
    const replayed = pictures.slice(first).map(() => (replay.step(), replay.pose.position.asArray()));
    expect(replayed).toEqual(pictures.slice(first));
    expect(pictures.map(([, , z]) => z)).toEqual([2.625, 2.75, 0.625, 0.75, 3.125, 4.125, 4.25]);
  });
});

describe("the manual's cutscene", () => {
  const page = readFileSync(new URL("../../../../docs/cutscenes.md", import.meta.url), "utf8");
  const [asset, code] = ["json", "ts"].map((kind) => page.split("```" + kind)[1].split("```")[0]);

  async function begin() {
    const cameras = createEvaluator();
    const [hero, window] = [new Actor(), new EventTarget()];
    const player = cameras.push(game, { target: hero });
    cameras.update(0);
    const body = code.replace(/: (KeyboardEvent|Promise<void>)/g, "");
    const source = `export default (scene, cameras, player, asset, hero, window) => {${body} return playCutscene(); }`;
    const { default: run } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
    const scene = { onAfterRenderObservable: new Observable() };
    const done = run(scene, cameras, player, asset, hero, window);
    /** The camera's x and z, and the fade. */
    const after = (dt) => {
      cameras.update(dt);
      scene.onAfterRenderObservable.notifyObservers(scene);
      return [cameras.pose.position.x, cameras.pose.position.z, cameras.inspect().appearance.colourGrade?.[8] ?? 0];
    };
    return { window, done, after };
  }

  test("fades in, plays two shots, fades out, and gives the view back", async () => {
    const { done, after } = await begin();
    expectNear(after(0), [-8, 8, 1]);
    expectNear(after(0.5), [-7, 8, 0.5]);
    expectNear(after(3.5), [0, 8, 0]);
    expectNear(after(2.5), [0, 2, 0.5]);
    expectNear(after(0.5), [0, 2, 1]);
    await done;
    expectNear(after(0.25), [-5, 0, 0.5]);
    expectNear(after(0.25), [-5, 0, 0]);
  });

  test("is skipped by its key, and gives the view back out of black", async () => {
    const { window, done, after } = await begin();
    after(2);
    window.dispatchEvent(Object.assign(new Event("keydown"), { code: "Space" }));
    await new Promise((resolve) => setTimeout(resolve));
    expectNear(after(0.01), [0, 2, 1]);
    await done;
    expectNear(after(0.25), [-5, 0, 0.5]);
  });
});
