import { expect, test } from "@jest/globals";
import { onEachEngine } from "../../../../test-support/browser/index.js";

/** Dithering has 64 steps. */
const about = (share) => expect.closeTo(share, 1.4);
/** Red at 0.3, before a blue sky. */
const FADED = "0.3 0 0.7";
const RED = "1 0 0";
const forEachKind = (value) => ({ mesh: value, instance: value, "thin instance": value });

onEachEngine(new URL("rendering.fixture.ts", import.meta.url), {}, (inPage) => {
  test("every pass that draws a mesh into the picture fades with it, and leaves its neighbour whole", async () => {
    const result = await inPage(async () => {
      const f = window.fixture;
      const { KINDS, withPair, settle, colorAt, scene, Color3, Matrix } = f;
      const features = {
        levels: ({ sources, material }) =>
          sources.forEach((source) => {
            const level = Object.assign(f.box(0, 0), { material: material.clone("far") });
            if (source.hasThinInstances) level.thinInstanceAdd([Matrix.Translation(1.2, 0, 0), Matrix.Identity()]);
            source.addLODLevel(0.1, level);
          }),
        outline: ({ sources }) =>
          sources.forEach((mesh) => Object.assign(mesh, { renderOutline: true, outlineColor: Color3.Black() })),
        overlay: ({ sources }) =>
          sources.forEach((mesh) => Object.assign(mesh, { renderOverlay: true, overlayColor: Color3.Green() })),
        // So wide that they cover the faces.
        edges: ({ sources }) =>
          sources.forEach((mesh) => {
            mesh.enableEdgesRendering();
            Object.assign(mesh, {
              edgesWidth: 100,
              edgesColor: new f.Color4(0, 1, 0, 1),
              edgesShareWithInstances: true,
            });
          }),
        highlight({ sources }) {
          const layer = new f.HighlightLayer("highlight", scene, { mainTextureRatio: 1 });
          sources.forEach((mesh) => layer.addMesh(mesh, Color3.Green()));
        },
        depthPrePass: ({ material }) => (material.needDepthPrePass = true),
        async openPbr({ sources }) {
          const material = Object.assign(new f.OpenPBRMaterial("open", scene), {
            emissionColor: Color3.Red(),
            emissionLuminance: 1000,
            baseColor: Color3.Black(),
          });
          sources.forEach((mesh) => (mesh.material = material));
          await settle();
          // A material can still be cloned once it has been made ready to fade.
          sources[0].material = Object.assign(material.clone("twin"), {
            emissionColor: Color3.Red(),
            emissionLuminance: 1000,
          });
        },
        frameGraph: ({ cameras }) => f.useFrameGraph(cameras),
      };
      const result = {};
      for (const [name, add] of Object.entries(features)) {
        result[name] = {};
        for (const kind of KINDS) {
          result[name][kind] = await withPair(kind, async (pair) => {
            await settle();
            const undo = await add(pair);
            await settle();
            const colors = [colorAt(pair.cameras, 0), colorAt(pair.cameras, 1.2)];
            if (typeof undo === "function") undo();
            return colors;
          });
        }
      }
      return result;
    });
    const usual = forEachKind([FADED, RED]);
    expect(result).toEqual({
      ...{ levels: usual, outline: usual, highlight: usual },
      ...{ depthPrePass: usual, openPbr: usual, frameGraph: usual },
      edges: forEachKind(["0 0.3 0.7", "0 1 0"]),
      overlay: forEachKind(["0.15 0.15 0.7", "0.5 0.5 0"]),
    });
  }, 120_000);

  test("the camera's glow, depth and geometry buffer fade, and a mirror and other textures see it whole", async () => {
    const result = await inPage(async () => {
      const f = window.fixture;
      const { KINDS, withPair, settle, shareIn, scene } = f;
      const isRed = (value) => value > 128;
      const result = {};
      for (const kind of KINDS) {
        result[kind] = await withPair(kind, async ({ cameras, meshes, sources, material }) => {
          const glow = new f.GlowLayer("glow", scene, { mainTextureFixedSize: 128 });
          const depth = scene.enableDepthRenderer(cameras.camera, false, true);
          const geometry = scene.enableGeometryBufferRenderer();
          const mirror = new f.MirrorTexture("mirror", 256, scene);
          mirror.mirrorPlane = new f.Plane(0, 0, 1, 0);
          const [other, output] = ["other", "output"].map((name) => new f.RenderTargetTexture(name, 64, scene));
          mirror.renderList = other.renderList = meshes;
          scene.customRenderTargets.push(mirror);
          cameras.camera.customRenderTargets.push(other);
          await settle();
          const shares = {
            glow: await shareIn(glow.mainTexture, isRed),
            depth: await shareIn(depth.getDepthMap(), (value) => value < 0.5),
            geometry: await shareIn(geometry.getGBuffer().textures[0], (value) => value > 1 && value < 3),
            mirror: await shareIn(mirror, isRed),
            other: await shareIn(other, isRed),
          };
          sources.forEach((mesh) => glow.referenceMeshToUseItsOwnMaterial(mesh));
          await settle();
          shares.ownGlow = await shareIn(glow.mainTexture, isRed);
          glow.dispose();
          scene.disableDepthRenderer(cameras.camera);
          scene.disableGeometryBufferRenderer();
          cameras.camera.outputRenderTarget = output;
          await settle();
          shares.output = await shareIn(output, isRed);
          for (const thing of [mirror, other, output, material]) thing.dispose();
          return shares;
        });
      }
      return result;
    });
    const faded = about(0.3);
    expect(result).toEqual(
      forEachKind({ glow: faded, ownGlow: faded, depth: faded, geometry: faded, output: faded, mirror: 1, other: 1 }),
    );
  }, 120_000);

  test("only what is in the way fades, however the drawn instances change, and for both eyes of a rig", async () => {
    const result = await inPage(async () => {
      const f = window.fixture;
      const { withPair, settle, render, colorAt, scene, Matrix } = f;
      const leaving = await withPair("instance", async ({ cameras, source, meshes: [, tree] }) => {
        const bystander = source.createInstance("bystander");
        bystander.position.x = -1.2;
        await settle();
        const before = [colorAt(cameras, 0), colorAt(cameras, -1.2)];
        tree.position.x = 100;
        await settle();
        return [...before, colorAt(cameras, -1.2)];
      });
      // The second panel has the first one's origin, and is turned to the other side of it.
      const sharingOrigin = await withPair("instance", async ({ cameras, source, meshes: [, panel] }) => {
        source.bakeTransformIntoVertices(Matrix.Translation(0.6, 0, 0));
        source.position.x = 50;
        panel.position.x = -0.6;
        panel.refreshBoundingInfo();
        const turned = source.createInstance("turned");
        turned.position.x = -0.6;
        turned.rotation.y = Math.PI;
        await settle();
        return [colorAt(cameras, 0), colorAt(cameras, -1.2)];
      });
      const mirrored = await withPair("instance", async ({ cameras, meshes: [, tree] }) => {
        tree.scaling.x = -1;
        await settle();
        return [colorAt(cameras, 0), colorAt(cameras, 1.2)];
      });
      // 300 upright strips side by side, all on the arm. One that stayed whole, or was drawn by no slice, would show.
      const grass = await withPair("thin instance", async ({ cameras, source }) => {
        const strips = Array.from({ length: 300 }, (_, at) =>
          Matrix.Scaling(1 / 600, 1, 0.001).setTranslationFromFloats((at - 150) / 750, 0, 0),
        );
        source.thinInstanceSetBuffer(
          "matrix",
          new Float32Array([...strips, Matrix.Translation(1.2, 0, 0)].flatMap(({ m }) => [...m])),
        );
        await settle();
        await settle();
        return [-0.1, 0, 0.1, 1.2].map((x) => colorAt(cameras, x));
      });
      // The game dithers one of two like materials to a half.
      const ghost = await withPair("mesh", async ({ cameras, source, meshes: [, tree], material }) => {
        tree.material = material.clone("ghost");
        f.ditherOf(tree.material).setFadeBounds(tree, 0, 0.5);
        await settle();
        return [colorAt(cameras, 0), colorAt(cameras, source.position.x)];
      });
      const frozen = {};
      for (const kind of f.KINDS) {
        frozen[kind] = await withPair(kind, async ({ cameras, meshes, material }) => {
          meshes.forEach((mesh) => cameras.obstacles.remove(mesh));
          await settle();
          material.freeze();
          await new Promise((done) => scene.freezeActiveMeshes(true, done));
          render();
          meshes.forEach((mesh) => cameras.obstacles.set(mesh, { arm: "fade" }));
          await settle();
          scene.unfreezeActiveMeshes();
          return [colorAt(cameras, 0), colorAt(cameras, 1.2)];
        });
      }
      const eyes = await withPair("mesh", async ({ cameras: { camera } }) => {
        camera._setRigMode = () => f.setStereoscopicRigMode(camera);
        camera.setCameraRigMode(f.Camera.RIG_MODE_STEREOSCOPIC_SIDEBYSIDE_PARALLEL, { interaxialDistance: 0.06 });
        await settle();
        return camera.rigCameras.map((eye) => colorAt({ camera: eye }, 0));
      });
      return { leaving, sharingOrigin, mirrored, grass, ghost, frozen, eyes };
    });
    expect(result).toEqual({
      leaving: [FADED, RED, RED],
      sharingOrigin: [FADED, RED],
      mirrored: [FADED, RED],
      grass: [FADED, FADED, FADED, RED],
      ghost: ["0.15 0 0.85", RED],
      frozen: forEachKind([FADED, RED]),
      eyes: [FADED, FADED],
    });
  });

  test("a thing that has a collider is measured by it", async () => {
    const result = await inPage(async () => {
      const f = window.fixture;
      const { box, follow, settle, cover, scene, Mesh, Quaternion, TransformNode, Vector3 } = f;
      const cameras = follow();
      const measure = async (node, options, ...point) => {
        cameras.obstacles.set(node, options);
        await settle();
        return cover(cameras, ...point);
      };
      const result = {};
      // The arm passes between two posts, which are meshes of one model.
      const gate = new TransformNode("gate", scene);
      const posts = [-1.2, 1.2].map((x) => Object.assign(box(x, -2), { parent: gate }));
      result.gate = [];
      for (const collider of ["mesh", "box", "hull"]) {
        result.gate.push(await measure(gate, { arm: "fade", collider }, 1.2, 1.5, -2));
      }
      // The hull now slopes away above the arm, which still crosses the box round it.
      posts[0].position.set(-1.2, 4.5, -2);
      result.slope = [await measure(gate, {}, 1.2, 1.5, -2), await measure(gate, { collider: "box" }, 1.2, 1.5, -2)];
      posts[0].dispose();
      result.lonePost = await measure(posts[1], {}, 1.2, 1.5, -2);
      gate.dispose();

      const shapeAt = (x, z) =>
        new f.PhysicsShapeBox(new Vector3(x, 0, z), Quaternion.Identity(), Vector3.One().scale(0.4), scene);
      const wall = box(0, -2, { size: [0.4, 0.4, 0.05] });
      wall.scaling.setAll(2);
      result.shape = [await measure(wall, { arm: "fade", collider: shapeAt(0.6, 0) }, 0, 1.5, -2)];
      result.shape.push(await measure(wall, { collider: shapeAt(0.4, 0) }, 0, 1.5, -2));
      // The shape's face is 0.8 m from the camera, half way through the fade, and the mesh is 2 m off.
      result.near = await measure(wall, { arm: "ignore", near: "fade", collider: shapeAt(0, -1) }, 0, 1.5, -2);
      wall.dispose();

      // The camera is inside this arch's box, and 1.5 m from its triangles.
      const arch = Mesh.MergeMeshes([box(-1.9, -4), box(1.9, -4), box(0, -2)]);
      result.arch = [await measure(arch, { arm: "ignore", near: "hide", collider: "mesh" }, 0, 1.5, -2)];
      result.arch.push(await measure(arch, { collider: "box" }, 0, 1.5, -2));
      return result;
    });
    const faded = about(0.3);
    expect(result).toEqual({
      gate: [1, faded, faded],
      slope: [1, faded],
      lonePost: 1,
      shape: [1, faded],
      near: about(0.5),
      arch: [1, 0],
    });
  });
});
