import { expect, test } from "@jest/globals";
import { onEachEngine } from "../../../../test-support/browser/index.js";

/** Dithering has 64 steps. */
const about = (share) => expect.closeTo(share, 1.4);

onEachEngine(new URL("fading.fixture.ts", import.meta.url), {}, (inPage) => {
  test.each([false, true])(
    "of two walls with one opaque material only the one on the arm fades (frozen: %s)",
    async (isFrozen) => {
      const result = await inPage(async (isFrozen) => {
        const { box, follow, draw, cover, armOf, picture, scene, red } = window.fixture;
        const cameras = follow();
        const walls = [box(0, -2, { body: true }), box(1.2, -2, { body: true })];
        walls.forEach((wall) => cameras.obstacles.set(wall, { arm: "ignore" }));
        await draw();
        const before = picture();
        if (isFrozen) red.freeze();
        if (isFrozen) await new Promise((done) => scene.freezeActiveMeshes(true, done));
        walls.forEach((wall) => cameras.obstacles.set(wall, { arm: "fade", fadeTime: 0.4 }));
        await draw(0.2);
        const halfWay = cover(cameras, 0, 1.5, -2);
        await draw();
        const faded = [cover(cameras, 0, 1.5, -2), cover(cameras, 1.2, 1.5, -2), armOf(cameras)];
        cameras.look(-90, 0);
        await draw();
        cameras.look(90, 0);
        await draw(0);
        const isRestored = picture() === before;
        await draw();
        cameras.dispose();
        const plugin = red.pluginManager.getPlugin("GameplayCameraFade");
        const next = follow();
        walls.forEach((wall) => next.obstacles.set(wall, { arm: "ignore" }));
        await draw();
        return { halfWay, faded, isRestored, plugin, isAsBefore: picture() === before };
      }, isFrozen);
      expect(result).toEqual({
        halfWay: about(0.65),
        faded: [about(0.3), 1, 4],
        isRestored: true,
        plugin: null,
        isAsBefore: true,
      });
    },
  );

  test.each(["instance", "source", "thin instance", "child of one root"])(
    "one %s among 100 fades alone",
    async (kind) => {
      const covers = await inPage(async (kind) => {
        const { box, follow, draw, cover, Matrix, TransformNode, scene } = window.fixture;
        const cameras = follow();
        const places = Array.from({ length: 100 }, (_, index) => (index - 50) * 1.2);
        const source = box(0, -2);
        let marked = source;
        if (kind === "thin instance") {
          source.thinInstanceAdd(places.map((x) => Matrix.Translation(x, 0, 0)));
        } else {
          source.position.x = kind === "source" ? 0 : 1.2;
          if (kind === "child of one root") marked = source.parent = new TransformNode("row", scene);
          for (const x of places.filter((x) => x !== source.position.x)) {
            Object.assign(source.createInstance("copy"), { parent: source.parent }).position.x = x;
          }
        }
        cameras.obstacles.set(marked, { arm: "fade" });
        await draw();
        return [-1.2, 0, 1.2].map((x) => cover(cameras, x, 1.5, -2));
      }, kind);
      expect(covers).toEqual([1, about(0.3), 1]);
    },
  );

  test("instances of two materials that share a shader both fade", async () => {
    const covers = await inPage(async () => {
      const { box, follow, draw, cover, red } = window.fixture;
      const cameras = follow();
      [red, red.clone("twin")].forEach((material, index) => {
        const copy = Object.assign(box(50, -2), { material }).createInstance("copy");
        copy.position.x = index - 0.5;
        cameras.obstacles.set(copy, { arm: "fade" });
      });
      await draw();
      return [-0.5, 0.5].map((x) => cover(cameras, x, 1.5, -2));
    });
    expect(covers).toEqual([about(0.3), about(0.3)]);
  });

  test("nothing blinks out when its material is first made ready to fade", async () => {
    const covers = await inPage(async () => {
      const { box, follow, draw, cover, render } = window.fixture;
      const cameras = follow();
      const [marked] = [box(-1.2, -2), box(1.2, -2)];
      await draw();
      cameras.obstacles.set(marked, { arm: "fade" });
      render();
      return [-1.2, 1.2].map((x) => cover(cameras, x, 1.5, -2));
    });
    expect(covers).toEqual([1, 1]);
  });

  test("an alpha-tested material fades, and keeps its holes", async () => {
    const covers = await inPage(async () => {
      const { box, follow, draw, cover, redLeaves } = window.fixture;
      const cameras = follow();
      const leaves = Object.assign(box(0, -2, { size: [0.8, 0.8, 0.001] }), { material: redLeaves() });
      const covers = [];
      for (const arm of ["ignore", "fade"]) {
        cameras.obstacles.set(leaves, { arm });
        await draw();
        covers.push(cover(cameras, -0.2, 1.5, -2), cover(cameras, 0.2, 1.5, -2));
      }
      return covers;
    });
    expect(covers).toEqual([0, 1, 0, about(0.3)]);
  });

  test("three things in a row fade, one with no body, and the wall behind them blocks", async () => {
    const result = await inPage(async () => {
      const { box, follow, draw, cover, armOf } = window.fixture;
      const cameras = follow();
      // Each reaches out to one side, where nothing else covers it.
      const things = [
        box(0.3, -0.5, { size: [0.8, 0.2, 0.1], body: true }),
        box(-0.3, -0.8, { size: [0.8, 0.2, 0.1] }),
        box(0, -1.1, { size: [0.2, 0.5, 0.1], y: 1.7, body: true }),
      ];
      things.forEach((thing) => cameras.obstacles.set(thing, { arm: "fade" }));
      box(0, -2.5, { size: [20, 20, 1], body: true });
      await draw();
      return [
        cover(cameras, 0.5, 1.5, -0.5),
        cover(cameras, -0.5, 1.5, -0.8),
        cover(cameras, 0, 1.75, -1.1),
        armOf(cameras),
      ];
    });
    expect(result).toEqual([about(0.3), about(0.3), about(0.3), about(1.75)]);
  });

  test("a tree's crown and trunk fade as one, and the air in an arch or what is beyond the subject does not count", async () => {
    const result = await inPage(async () => {
      const { box, follow, draw, cover, Mesh } = window.fixture;
      const cameras = follow();
      const trunk = box(0, -2, { size: [0.2, 0.4, 0.1] });
      box(0, 0, { size: [0.4, 0.3, 0.1], y: 0.8 }).parent = trunk;
      const arch = Mesh.MergeMeshes([box(-1.2, -2), box(1.2, -2)]);
      const beyond = box(0.3, 0.2, { size: [1, 0.4, 0.1] });
      for (const node of [trunk, arch, beyond]) cameras.obstacles.set(node, { arm: "fade" });
      await draw();
      return [cover(cameras, 0, 2.3, -2), cover(cameras, 1.2, 1.5, -2), cover(cameras, 0.6, 1.5, 0.2)];
    });
    expect(result).toEqual([about(0.3), 1, 1]);
  });

  test("a glTF root's three children thin out together by distance", async () => {
    const result = await inPage(async () => {
      const { loadGlb, follow, draw, cover } = window.fixture;
      const cameras = follow();
      const children = [-0.2, 0, 0.2].map((x) => ({ translation: [x, 1.5, 0.05], scale: [0.15, 0.3, 0.1] }));
      const root = await loadGlb([{ children }]);
      cameras.obstacles.set(root, { near: "fade", fadeStart: 1.2, fadeEnd: 0.4 });
      const covers = [];
      for (const distance of [1.2, 0.8, 0.4, 0.8, 1.2]) {
        root.position.z = distance - 4;
        await draw();
        covers.push([-0.2, 0, 0.2].map((x) => cover(cameras, x, 1.5, distance - 4)));
      }
      return covers;
    });
    expect(result).toEqual([1, 0.5, 0, 0.5, 1].map((share) => new Array(3).fill(about(share))));
  });

  test("near: hide dissolves a thing over fadeTime once the camera touches it", async () => {
    const covers = await inPage(async () => {
      const { box, follow, draw, cover } = window.fixture;
      const cameras = follow();
      const bush = box(0, -3.5);
      cameras.obstacles.set(bush, { near: "hide", fadeTime: 1 });
      const covers = [];
      for (const z of [-3.5, -3.75, -3.75, -3.5]) {
        bush.position.z = z;
        await draw(0.5);
        covers.push(cover(cameras, 0, 1.5, z));
      }
      return covers;
    });
    expect(covers).toEqual([1, about(0.5), 0, about(0.5)]);
  });

  test("a character that a wall presses the camera into fades out, and its inside is never seen", async () => {
    const covers = await inPage(async () => {
      const { box, follow, draw, cover, red, TransformNode, scene } = window.fixture;
      red.backFaceCulling = false;
      const hero = new TransformNode("hero", scene);
      box(0, 0, { size: [0.5, 1.8, 0.5], y: 0.9 }).parent = hero;
      const cameras = follow(hero);
      await draw();
      const whole = cover(cameras, 0, 1.5, 0);
      box(0, -0.8, { size: [20, 20, 1], body: true }).isVisible = false;
      await draw(0.001);
      return [whole, cover(cameras, 0, 1.5, 5)];
    });
    expect(covers).toEqual([1, 0]);
  });

  test("a character stays as a ghost where a wall leaves no room, but not in a view that is close by design", async () => {
    const covers = await inPage(async () => {
      const { box, follow, draw, cover, TransformNode } = window.fixture;
      const hero = new TransformNode("hero", window.fixture.scene);
      box(0, 0.1, { size: [2, 1.8, 0.1], y: 0.9 }).parent = hero;
      // The arm stops 0.255 m short of this wall's face: 0.195 m from the hero's back, where the fade is complete.
      const wall = box(0, -0.9, { size: [20, 20, 1], body: true });
      wall.isVisible = false;
      const cameras = follow(hero);
      const covers = [];
      const look = async () => (await draw(), covers.push(cover(cameras, 0, 1.5, 0.05)));
      await look();
      // The wall holds this arm in too.
      const scope = [
        { type: "Offset", offset: [0, 1.5, 0] },
        { type: "BoomArm", pitch: 0, length: 0.2 },
      ];
      const scoped = cameras.push({ rigs: { scope: { nodes: [...scope, { type: "Occlusion" }] } } }, { target: hero });
      await look();
      scoped.remove();
      await look();
      cameras.obstacles.set(hero, { opacity: 0 });
      await look();
      return covers;
    });
    expect(covers).toEqual([about(0.3), 0, about(0.3), 0]);
  });

  test.each(["mesh", "instance", "thin instance"])(
    "in split screen, the %s on one player's arm is whole for the others",
    async (kind) => {
      const covers = await inPage(async (kind) => {
        const { box, follow, draw, cover, Matrix, Vector3 } = window.fixture;
        const views = [-1, 0, 1].map((side, index) =>
          follow(new Vector3(side * 0.7, 0, 0), { viewport: { x: 0, y: index / 3, width: 1, height: 1 / 3 } }),
        );
        const source = box(kind === "instance" ? 50 : 0, -2);
        const tree = kind === "instance" ? source.createInstance("tree") : source;
        tree.position.x = 0;
        if (kind === "thin instance") tree.thinInstanceAdd(Matrix.Identity());
        views.forEach((cameras) => cameras.obstacles.set(tree, { arm: "fade" }));
        await draw();
        return views.map((cameras) => cover(cameras, 0, 1.5, -2));
      }, kind);
      expect(covers).toEqual([1, about(0.3), 1]);
    },
  );

  test("a material that cannot dither is hidden instead, and comes back when it moves off", async () => {
    const result = await inPage(async () => {
      const { box, follow, draw, cover, redShader, catchWarnings } = window.fixture;
      const warnings = catchWarnings();
      const cameras = follow();
      const wall = Object.assign(box(100, -2), { material: redShader() });
      cameras.obstacles.set(wall, { arm: "fade" });
      const covers = [];
      for (const x of [1.2, 0, 1.2]) {
        wall.position.x = x;
        await draw();
        covers.push(cover(cameras, x, 1.5, -2), wall.isVisible, wall.visibility);
      }
      return [...covers, ...warnings];
    });
    expect(result).toEqual([1, true, 1, 0, true, 1, 1, true, 1, expect.stringMatching(/"box".*takes no plugins/)]);
  });

  test("a target that leaps is faded in the very frame that it lands before the camera", async () => {
    const covers = await inPage(async () => {
      const { box, follow, draw, render, cover, scene, TransformNode } = window.fixture;
      const hero = new TransformNode("hero", scene);
      box(0, 0).parent = hero;
      // The arm stops 0.255 m short of this wall's face, and so 0.475 m from the hero's back: half way through the fade.
      box(100, -0.83, { size: [5, 5, 0.1], body: true });
      const cameras = follow(hero);
      await draw();
      const before = cover(cameras, 0, 1.5, 0);
      hero.position.x = 100;
      render();
      const landed = cover(cameras, 100, 1.5, 0);
      for (const x of [0, 100]) {
        hero.position.x = x;
        cameras.enabled = x > 0;
        render();
      }
      return [before, landed, cover(cameras, 100, 1.5, 0)];
    });
    expect(covers).toEqual([1, about(0.5), about(0.5)]);
  });

  test("a mesh that the game has dithered fades from there, and comes back to there", async () => {
    const covers = await inPage(async () => {
      const { box, follow, draw, cover, red } = window.fixture;
      const cameras = follow();
      const ghost = box(0, -2);
      cameras.obstacles.set(ghost, { arm: "fade", opacity: 0.5 });
      await draw();
      window.fixture.ditherOf(red).setFadeBounds(ghost, 0.25, 0.75);
      await draw();
      const faded = cover(cameras, 0, 1.5, -2);
      cameras.obstacles.remove(ghost);
      await draw();
      return [faded, cover(cameras, 0, 1.5, -2)];
    });
    expect(covers).toEqual([about(0.25), about(0.5)]);
  });

  test.each(["source", "instance", "both"])(
    "an instance follows its source's dithering after a fade of: %s",
    async (kind) => {
      const covers = await inPage(async (kind) => {
        const { box, follow, draw, cover, red } = window.fixture;
        const cameras = follow();
        const source = box(kind === "instance" ? 1.2 : 0, -2);
        const instance = source.createInstance("copy");
        instance.position.set(kind === "source" ? 1.2 : 0, 1.5, -2.5);
        const meshes = [source, instance];
        meshes.forEach((mesh) => cameras.obstacles.set(mesh, { arm: "fade" }));
        await draw();
        meshes.forEach((mesh) => cameras.obstacles.remove(mesh));
        [source.position.x, instance.position.x] = [-1.2, 0];
        window.fixture.ditherOf(red).setFadeBounds(source, 0, 0.5);
        await draw();
        return [cover(cameras, -1.2, 1.5, -2), cover(cameras, 0, 1.5, -2.5)];
      }, kind);
      expect(covers).toEqual([about(0.5), about(0.5)]);
    },
  );

  test.each([7, 8])(
    "an instance with %i vertex buffers is dithered, though WebGPU allows no more than 8",
    async (count) => {
      const covers = await inPage(async (count) => {
        const { box, follow, draw, cover, useVertexBuffers } = window.fixture;
        const source = box(1.2, -2);
        useVertexBuffers(source, count);
        const instance = source.createInstance("copy");
        instance.position.x = 0;
        const cameras = follow();
        cameras.obstacles.set(instance, { arm: "fade" });
        await draw();
        await draw();
        return [0, 1.2].map((x) => cover(cameras, x, 1.5, -2));
      }, count);
      expect(covers).toEqual([about(0.3), 1]);
    },
  );

  test("a faded mesh's shadow stays whole", async () => {
    const covers = await inPage(async () => {
      const { box, follow, draw, cover, shadeWall } = window.fixture;
      const cameras = follow();
      const caster = box(0, -2);
      shadeWall(caster);
      cameras.obstacles.set(caster, { arm: "fade" });
      await draw();
      await draw();
      return { caster: cover(cameras, 0, 1.5, -2), shade: cover(cameras, 2, 1.5, 2), lit: cover(cameras, 3.2, 1.5, 2) };
    });
    expect(covers).toEqual({ caster: about(0.3), shade: 0, lit: 1 });
  });
});
