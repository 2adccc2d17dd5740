import { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Viewport } from "@babylonjs/core/Maths/math.viewport.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { EvaluatorHost } from "../../../core/src/api/evaluator.js";
import type { InputWishes } from "../../../core/src/asset/grammar.js";
import type { Target } from "../../../core/src/contracts/world.js";
import { SteadyAspectRatio } from "../camera/aspectRatio.js";
import { createBars, type SetBars } from "../camera/bars.js";
import { CameraControls } from "../camera/cameraControls.js";
import { CameraWriter } from "../camera/cameraWriter.js";
import { onEachFrame } from "../camera/frameHook.js";
import { sessionOf } from "../camera/headset.js";
import { SceneViews } from "../camera/sceneViews.js";
import { Obstacles } from "../obstacles/obstacles.js";
import { Cleanup } from "../support/cleanup.js";
import { type CameraTarget, SceneTargets } from "../targets/targets.js";
import { driverOf, type SceneEvaluator, setDriver } from "./driver.js";
import type { CameraFeature, FeatureHooks, FeatureHost } from "./feature.js";
import { type CameraInputSettings, createInputSettings } from "./inputSettings.js";
import type { CameraSystemOptions } from "./options.js";

/** Joins an evaluator to a scene: its camera, targets and obstacles, and the features that it was given. */
export class Host implements EvaluatorHost<CameraTarget>, FeatureHost {
  readonly cleanup: Cleanup = new Cleanup();
  readonly camera: TargetCamera;
  readonly controls: CameraControls;
  readonly input: CameraInputSettings;
  readonly obstacles: Obstacles;
  readonly hooks: readonly FeatureHooks[];
  readonly isShown = (): boolean => this.system._isRunning && !this.isInHeadset;
  readonly setting = <TName extends keyof InputWishes>(name: TName): InputWishes[TName] => {
    // Several are asked for in every frame, and a getter that is found by a name is slow.
    const own = this.hasInputSettings ? this.input[name] : "auto";
    const { main, top } = this.system._pipeline;
    return (own === "auto" ? (main.viewer ?? top)?.definition.input?.[name] : own) as InputWishes[TName];
  };
  hasInputSettings: boolean;
  picture: Viewport | undefined;
  private readonly targets = new SceneTargets();
  private readonly writer: CameraWriter;
  private readonly aspectRatio: SteadyAspectRatio;
  private setBars: SetBars | undefined;
  private isInHeadset = false;

  constructor(
    readonly system: SceneEvaluator,
    readonly scene: Scene,
    options: CameraSystemOptions,
    features: readonly CameraFeature[],
  ) {
    // These may be refused, so they come before the scene is touched.
    this.hasInputSettings = options.input === true;
    this.input = createInputSettings(options.input, () => (this.hasInputSettings = true));

    const { cleanup } = this;
    const camera = options.camera ?? new TargetCamera("gameplayCamera", Vector3.Zero(), scene, false);
    this.camera = camera;
    this.controls = new CameraControls(camera, cleanup);
    this.writer = new CameraWriter(camera, cleanup, this.controls);
    if (!options.camera) cleanup.add(() => camera.isDisposed() || camera.dispose());
    setDriver(camera, system, cleanup);
    this.show(options);
    this.aspectRatio = new SteadyAspectRatio(camera);
    system.aspectRatio = this.aspectRatio.read();

    this.obstacles = new Obstacles(scene, cleanup);
    this.hooks = features.map((feature) => feature._start(this));
    this.followMotionPreference();
    if (options.autoUpdate !== false) onEachFrame(camera, (dt) => system.update(dt), cleanup);
    cleanup.observe(scene.onDisposeObservable, () => system.dispose());
    cleanup.observe(camera.onDisposeObservable, () => system.dispose());
  }

  toTarget(source: CameraTarget): Target | null {
    return this.targets.resolve(source);
  }

  beforeFrame(dt: number): void {
    const { hooks, system, camera, isInHeadset: wasInHeadset } = this;
    this.targets.beginFrame();
    // A camera that draws to a texture is a screen in the world, and goes on. A headset's own may have a texture too.
    this.isInHeadset = !!sessionOf(this.scene) && !(camera.outputRenderTarget && !camera.rigCameras.length);
    if (!this.isInHeadset) {
      if (wasInHeadset) system.cut();
      system.aspectRatio = this.aspectRatio.read();
    }
    this.obstacles._update();
    for (let index = 0; index < hooks.length; index++) hooks[index].beforeFrame?.(dt);
  }

  afterFrame(): void {
    // The user's code runs during a frame, and may have disposed the system.
    if (this.cleanup.hasRun) return;
    const { hooks, system, camera } = this;
    if (!this.isInHeadset) {
      // A stereo camera's eyes have viewports of their own.
      const bars = camera.rigCameras.length ? 0 : system._pipeline.pose._effects.bars;
      if (bars) this.setBars ??= createBars(camera, this.isShown, this.cleanup);
      this.picture = this.setBars?.(bars);
      const isNarrowed = camera.viewport === this.picture;
      const overscan = isNarrowed ? 1 : Math.exp(Math.max(bars, 0));
      this.writer.write(system.pose, system.aspectRatio * (isNarrowed ? Math.exp(bars) : 1), overscan);
    }
    for (let index = 0; index < hooks.length; index++) hooks[index].afterFrame?.();
  }

  dispose(): void {
    this.cleanup.run();
  }

  private show({ viewport, camera: given }: CameraSystemOptions): void {
    const { camera, cleanup } = this;
    if (viewport) {
      const { x, y, width, height } = viewport;
      cleanup.override(camera, { viewport: new Viewport(x, y, width, height) });
    }
    if (viewport || !given) SceneViews.of(this.scene, driverOf).show(camera, !!viewport, cleanup);
  }

  private followMotionPreference(): void {
    if (typeof matchMedia !== "function") return;
    const query = matchMedia("(prefers-reduced-motion: reduce)");
    const follow = (): unknown => (this.system._autoMotionScale = query.matches ? 0 : 1);
    follow();
    query.addEventListener("change", follow);
    this.cleanup.add(() => query.removeEventListener("change", follow));
  }
}
