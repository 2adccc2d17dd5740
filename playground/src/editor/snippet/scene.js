/* eslint-disable-next-line @typescript-eslint/ban-ts-comment -- These globals have types only in the Playground. */
// @ts-nocheck
/* global BABYLON, GameplayCameras, asset, engine */
// The middle of every snippet, from the first blank line on.

export const createScene = function () {
  const { Color3, MeshBuilder, Vector3 } = BABYLON;
  const scene = new BABYLON.Scene(engine);
  const gravity = new Vector3(0, -9.81, 0);
  scene.enablePhysics(gravity, new BABYLON.HavokPlugin());
  scene.clearColor.set(0.62, 0.76, 0.9, 1);
  new BABYLON.HemisphericLight("sky", new Vector3(0.4, 1, -0.6), scene).groundColor.set(0.45, 0.45, 0.5);

  const paint = (mesh, color) => {
    mesh.material = new BABYLON.StandardMaterial(mesh.name, scene);
    mesh.material.diffuseColor = Color3.FromHexString(color);
    mesh.material.specularColor = Color3.Black();
    return mesh;
  };
  const block = (name, color, [width, height, depth], position) => {
    const mesh = paint(MeshBuilder.CreateBox(name, { width, height, depth }, scene), color);
    mesh.position.fromArray(position);
    new BABYLON.PhysicsAggregate(mesh, BABYLON.PhysicsShapeType.BOX, { mass: 0 }, scene);
    return mesh;
  };
  block("ground", "#8794a3", [60, 1, 60], [0, -0.5, 0]);
  block("wall", "#d9d4c7", [4, 4, 1], [4, 2, -6.5]);
  block("wall", "#d9d4c7", [1, 4, 10], [6.5, 2, -2]);
  for (const side of [-30, 30]) {
    block("fence", "#d9d4c7", [60, 1.5, 1], [0, 0.75, side]);
    block("fence", "#d9d4c7", [1, 1.5, 60], [side, 0.75, 0]);
  }
  for (const x of [-9, -3, 3, 9]) block("pillar", "#d9d4c7", [1, 4, 1], [x, 2, 10]);
  const hedge = block("hedge", "#3f9e5a", [0.5, 3, 3], [-2, 1.5, 0]);

  const size = { capsuleHeight: 1.8, capsuleRadius: 0.35 };
  const controller = new BABYLON.PhysicsCharacterController(new Vector3(0, 0.95, 0), size, scene);
  const hero = paint(MeshBuilder.CreateCapsule("hero", { height: 1.8, radius: 0.35 }, scene), "#f28c38");
  const visor = paint(MeshBuilder.CreateBox("visor", { width: 0.45, height: 0.15, depth: 0.3 }, scene), "#263040");
  visor.parent = hero;
  visor.position.set(0, 0.55, 0.22);

  // The camera. Solid bodies pull it in, except the hedge, which turns see-through.
  const cameras = new GameplayCameras.CameraSystem(scene);
  const player = cameras.push(asset, { target: { controller, facing: hero } });
  cameras.obstacles.set(hedge, { arm: "fade" });

  const held = new Set();
  const parameters = Object.entries(player.asset.parameters);
  const flag = parameters.find(([, { type }]) => type === "boolean");
  const trigger = parameters.find(([, { type }]) => type === "trigger");
  engine.onCanvasBlurObservable.add(() => held.clear());
  scene.onKeyboardObservable.add(({ type, event }) => {
    const isDown = type === BABYLON.KeyboardEventTypes.KEYDOWN;
    if (isDown) held.add(event.code);
    else held.delete(event.code);
    if (flag && event.key === "Shift") player.set(flag[0], isDown !== flag[1].default);
    if (trigger && isDown && event.code === "Space") player.fire(trigger[0]);
  });

  scene.onBeforeRenderObservable.add(() => {
    const dt = Math.min(engine.getDeltaTime() / 1000, 0.1);
    const right = held.has("KeyD") - held.has("KeyA");
    const forward = held.has("KeyW") - held.has("KeyS");
    const speed = right || forward ? 5 : 0;
    if (speed) hero.rotation.y = BABYLON.Tools.ToRadians(cameras.controlYaw) + Math.atan2(right, forward);
    if (dt > 0) {
      const fall = Math.min(controller.getVelocity().y, 0) + gravity.y * dt;
      controller.setVelocity(new Vector3(Math.sin(hero.rotation.y) * speed, fall, Math.cos(hero.rotation.y) * speed));
      controller.integrate(dt, controller.checkSupport(dt, Vector3.DownReadOnly), gravity);
    }
    hero.position.copyFrom(controller.getPosition());
  });

  return scene;
};
