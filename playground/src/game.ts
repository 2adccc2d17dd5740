import { Engine } from "@babylonjs/core/Engines/engine.js";
import { Scene } from "@babylonjs/core/scene.js";
import { CameraSystem, parseCameraAsset } from "babylon-gameplay-cameras";
import { CHARACTER_GROUP } from "./character/motor.js";
import { Clock } from "./clock.js";
import { Controls } from "./controls/controls.js";
import { GamepadReader } from "./controls/gamepad.js";
import { listenToKeyboard } from "./controls/keyboard.js";
import type { Level, Play } from "./levels/level.js";
import { enableHavok } from "./physics.js";
import { Daylight } from "./scenery/daylight.js";
import { LevelKit } from "./scenery/levelKit.js";

/** A longer frame, as after a stall, slows the game instead. Babylon's physics has the same limit. */
const LONGEST_FRAME = 0.1;

/** One level being played: the engine, the scene, the controls and the camera system. */
export class Game {
  readonly cameras: CameraSystem;
  readonly controls: Controls;
  play!: Play;
  clock: Clock = new Clock();
  /** While this is set, it takes each frame's time, and the game stands still. */
  divertTime: ((dt: number) => void) | undefined;
  private readonly gamepad: GamepadReader;
  private readonly listeners = new AbortController();
  private readonly resizeObserver: ResizeObserver;
  private frameTime = 0;

  /** `assetText` stands in for the level's own camera asset. */
  static async create(canvas: HTMLCanvasElement, level: Level, assetText: string = level.cameraAsset): Promise<Game> {
    const engine = new Engine(canvas, true, { stencil: false }, true);
    let game: Game | undefined;
    try {
      const scene = new Scene(engine);
      await enableHavok(scene);
      game = new Game(engine, scene, level, canvas);
      const { cameras, controls } = game;
      const kit = new LevelKit(scene, new Daylight(scene));
      game.play = await level.start({ scene, kit, cameras, controls, asset: parseCameraAsset(assetText) });
      await scene.whenReadyAsync(true);
      return game;
    } catch (error) {
      (game ?? engine).dispose();
      throw error;
    }
  }

  private constructor(
    readonly engine: Engine,
    readonly scene: Scene,
    readonly level: Level,
    readonly canvas: HTMLCanvasElement,
  ) {
    // Physics, animations and the camera system all read this, so `step` is the one clock.
    engine.getDeltaTime = () => this.frameTime * 1000;
    // Babylon would stretch the short frames of slow motion to a millisecond, for physics alone.
    Scene.MinDeltaTime = 0;
    scene.skipPointerMovePicking = scene.skipPointerDownPicking = scene.skipPointerUpPicking = true;

    const cameras = (this.cameras = new CameraSystem(scene));
    cameras.obstacles.collideWith = ~CHARACTER_GROUP;

    const controls = (this.controls = new Controls(level.actions));
    this.gamepad = new GamepadReader(controls);
    listenToKeyboard(controls, canvas, this.listeners.signal);
    this.resizeObserver = new ResizeObserver(() => this.resize());
    this.resizeObserver.observe(canvas);
  }

  /** Swaps the level's camera asset as it plays. A bad asset throws, and the old one runs on. */
  reload(assetText: string): void {
    const asset = parseCameraAsset(assetText);
    for (const context of this.play.contexts ?? [this.play.context]) context.reload(asset);
  }

  /** Plays in real time. */
  run(): void {
    let previous = performance.now();
    this.engine.runRenderLoop(() => {
      // The frame's own timestamp is even, where the time at which this callback runs is not.
      const now = Number(document.timeline.currentTime ?? performance.now());
      this.tick(Math.min(Math.max(now - previous, 0) / 1000, LONGEST_FRAME));
      previous = now;
    });
  }

  /** One refresh of the display, `seconds` after the last: plays the frames that the clock has due, and draws the last. */
  tick(seconds: number): void {
    const { clock } = this;
    if (this.divertTime) return this.step(seconds * clock.speed);
    if (clock.isPaused || seconds === 0) return this.step(0);

    clock.add(seconds);
    let dt = clock.takeDueFrame();
    while (dt > 0) {
      const next = clock.takeDueFrame();
      if (next > 0) this.stepUndrawn(dt);
      else this.step(dt);
      dt = next;
    }
  }

  /** Plays and draws one frame of `dt` seconds. The camera system updates itself as the scene renders. */
  step(dt: number): void {
    this.simulate(dt);
    this.scene.render();
  }

  /** Plays for `seconds` in equal frames and draws only the last, which is quick even without a GPU. */
  advance(seconds: number, framesPerSecond = 60): void {
    const frames = Math.max(1, Math.round(seconds * framesPerSecond));
    const dt = seconds / frames;
    for (let frame = 1; frame < frames; frame++) this.stepUndrawn(dt);
    this.step(dt);
  }

  /** Shows a change at once, unless a render loop is about to. */
  redraw(): void {
    if (!this.scene.isDisposed && this.engine.activeRenderLoops.length === 0) this.step(0);
  }

  dispose(): void {
    this.resizeObserver.disconnect();
    this.listeners.abort();
    this.engine.dispose();
  }

  private resize(): void {
    const { canvas } = this;
    const { width, height } = canvas;
    this.engine.resize();
    // A new size clears the canvas, after this refresh's frame was drawn.
    if ((canvas.width !== width || canvas.height !== height) && this.scene.getFrameId() > 0) this.step(0);
  }

  private stepUndrawn(dt: number): void {
    this.simulate(dt);
    this.scene.animate();
    this.cameras.update(this.frameTime);
  }

  private simulate(seconds: number): void {
    this.divertTime?.(seconds);
    const dt = (this.frameTime = this.divertTime ? 0 : seconds);
    // Babylon's physics takes a step of no time to mean a sixtieth of a second.
    this.scene.physicsEnabled = dt > 0;
    if (dt === 0) return;

    this.gamepad.poll();
    this.controls.beginFrame();
    this.play.update(dt);
  }
}
