import { Engine } from "@babylonjs/core/Engines/engine.js";
import { Scene } from "@babylonjs/core/scene.js";
import { CameraSystem, type CameraContext } from "babylon-gameplay-cameras";
import { Character } from "./character/character.js";
import { KeyboardControls } from "./keyboardControls.js";
import type { Level } from "./levels/level.js";
import { enableHavok } from "./physics.js";
import { Daylight } from "./scenery/daylight.js";
import { LevelKit } from "./scenery/levelKit.js";

/** A longer frame, as after a stall, slows the game instead. Babylon's physics has the same limit. */
const LONGEST_FRAME = 0.1;
const OUT_OF_WORLD_HEIGHT = -20;

/** One level being played: the engine, the scene, the character and the camera system. */
export class Game {
  readonly character: Character;
  readonly cameras: CameraSystem;
  readonly player: CameraContext;
  private readonly controls: KeyboardControls;
  private readonly resizeObserver: ResizeObserver;
  private frameTime = 0;

  static async create(canvas: HTMLCanvasElement, level: Level): Promise<Game> {
    const engine = new Engine(canvas, true, { stencil: false }, true);
    try {
      const scene = new Scene(engine);
      await enableHavok(scene);
      const game = new Game(engine, scene, level, canvas);
      await scene.whenReadyAsync(true);
      return game;
    } catch (error) {
      engine.dispose();
      throw error;
    }
  }

  private constructor(
    readonly engine: Engine,
    readonly scene: Scene,
    readonly level: Level,
    canvas: HTMLCanvasElement,
  ) {
    // Physics, animations and the camera system all read this, so `step` is the one clock.
    engine.getDeltaTime = () => this.frameTime * 1000;
    scene.skipPointerMovePicking = scene.skipPointerDownPicking = scene.skipPointerUpPicking = true;

    const kit = new LevelKit(scene, new Daylight(scene));
    level.build(kit);
    this.character = new Character(kit, level.start);

    this.cameras = new CameraSystem(scene);
    this.player = this.cameras.push(level.cameraAsset, {
      target: { controller: this.character.motor.controller, facing: this.character.figure.root },
    });

    this.controls = new KeyboardControls(canvas);
    this.resizeObserver = new ResizeObserver(() => engine.resize());
    this.resizeObserver.observe(canvas);
  }

  /** Plays in real time. */
  run(): void {
    let previous = performance.now();
    this.engine.runRenderLoop(() => {
      // The frame's own timestamp is even, where the time at which this callback runs is not.
      const now = Number(document.timeline.currentTime ?? performance.now());
      this.step(Math.min(Math.max(now - previous, 0) / 1000, LONGEST_FRAME));
      previous = now;
    });
  }

  /** Plays and draws one frame of `dt` seconds. The camera system updates itself as the scene renders. */
  step(dt: number): void {
    this.play(dt);
    this.scene.render();
  }

  /** Plays for `seconds` in equal frames and draws only the last, which is quick even without a GPU. */
  advance(seconds: number, framesPerSecond = 60): void {
    const frames = Math.max(1, Math.round(seconds * framesPerSecond));
    const dt = seconds / frames;
    for (let frame = 1; frame < frames; frame++) {
      this.play(dt);
      this.scene.animate();
      this.cameras.update(dt);
    }
    this.step(dt);
  }

  dispose(): void {
    this.resizeObserver.disconnect();
    this.controls.dispose();
    this.engine.dispose();
  }

  private play(dt: number): void {
    this.frameTime = dt;
    if (dt === 0) return;

    const intent = this.controls.read();
    this.player.set("aiming", intent.aim);
    this.character.update(dt, intent, this.cameras.controlYaw);

    if (this.character.position.y < OUT_OF_WORLD_HEIGHT) {
      this.character.teleport(this.level.start);
      this.cameras.cut();
    }
  }
}
