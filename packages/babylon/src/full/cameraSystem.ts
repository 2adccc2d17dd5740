import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import { Ray } from "@babylonjs/core/Culling/ray.core.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Viewport } from "@babylonjs/core/Maths/math.viewport.js";
import type { AbstractMesh } from "@babylonjs/core/Meshes/abstractMesh.js";
import { Node } from "@babylonjs/core/node.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { CollisionQueries, Target, Zone, ZoneShape } from "../../../core/src/contracts/world.js";
import { CameraSystemEvaluator } from "../../../core/src/full/cameraSystemEvaluator.js";
import { checkKeys } from "../../../core/src/support/options.js";
import { SteadyAspectRatio } from "../camera/aspectRatio.js";
import { CameraControls } from "../camera/cameraControls.js";
import { CameraWriter, verticalFovOf } from "../camera/cameraWriter.js";
import { onEachFrame } from "../camera/frameHook.js";
import { SceneViews } from "../camera/sceneViews.js";
import { aspectRatioOf } from "../camera/view.js";
import { Fading } from "../features/fading/fading.js";
import { watchForMissingWalls } from "../features/havok/missingWalls.js";
import { canQuery, findHavok, type HavokPluginInternals } from "../features/havok/plugin.js";
import { HavokQueries } from "../features/havok/queries.js";
import { listenToDevices } from "../features/input/devices.js";
import { PostProcessing } from "../features/postProcess/postProcessing.js";
import { type CameraInputSettings, createInputSettings } from "../host/inputSettings.js";
import { Obstacles } from "../obstacles/obstacles.js";
import { Cleanup } from "../support/cleanup.js";
import { refuseSecondCopy } from "../support/secondCopy.js";
import { MeshZone } from "../targets/meshZone.js";
import { type CameraTarget, SceneTargets } from "../targets/targets.js";

export interface CameraSystemOptions {
  /**
   * The camera to drive; by default the system makes one and activates it. From the first frame that is written until
   * `dispose`, the camera's own controls, limits, parent and locked target are suspended.
   */
  camera?: TargetCamera;
  /** The part of the canvas to draw in, as fractions from its bottom left. The camera joins `scene.activeCameras`. */
  viewport?: Pick<Viewport, "x" | "y" | "width" | "height">;
  /** The first values of `input`; false starts with it disabled. */
  input?: boolean | Partial<CameraInputSettings>;
  /** With false, call `update` yourself. Default: true. */
  autoUpdate?: boolean;
  /** Queries to use instead of the scene's Havok plugin, or false to let nothing block the camera. */
  collision?: CollisionQueries | false;
  /** How long the arm takes to ease back out after a wall, in seconds. Default: 0.3. */
  recoveryTime?: number;
}

// Kept on the camera itself, so that the link goes when the camera does.
const driver = /* @__PURE__ */ Symbol("CameraSystem");
type DrivenCamera = Camera & { [driver]?: CameraSystem };

const emptySpace: CollisionQueries = { castSphere: () => false, overlapSphere: () => false };

/** Drives one Babylon camera from camera assets, with the scene's input and Havok bodies. */
export class CameraSystem extends CameraSystemEvaluator<CameraTarget> {
  /** The Babylon camera that is driven. */
  readonly camera: TargetCamera;
  /** Input settings. Changes apply at once. */
  readonly input: CameraInputSettings;
  /** What blocks this camera, and what fades for it. */
  readonly obstacles: Obstacles;
  /** The line of sight without shake, for `scene.pickWithRay`. */
  override readonly aimRay: Ray = new Ray(Vector3.Zero(), Vector3.Forward());

  /** @internal */
  readonly _controls: CameraControls;
  private readonly _scene: Scene;
  private readonly _aspectRatio: SteadyAspectRatio;
  private readonly _checkWalls: () => void;
  private readonly _cleanup = new Cleanup();
  private readonly _sceneTargets = new SceneTargets();
  private readonly _writer: CameraWriter;
  private readonly _pollDevices: (dt: number) => void;
  private readonly _fading: Fading;
  private readonly _postProcessing: PostProcessing;
  private _plugin: HavokPluginInternals | null = null;
  private _sceneQueries: CollisionQueries | null = null;
  private _havokQueries: HavokQueries | null = null;

  /** The system that drives a camera, if any does. */
  static for(camera: Camera | null | undefined): CameraSystem | undefined {
    return (camera as DrivenCamera | null | undefined)?.[driver];
  }

  constructor(scene: Scene, options: CameraSystemOptions = {}) {
    // Everything that can be refused is checked before the scene is touched.
    checkOptions(scene, options);
    super({
      collision: options.collision === false ? emptySpace : options.collision,
      recoveryTime: options.recoveryTime,
      rightHanded: scene.useRightHandedSystem,
      fov: options.camera && verticalFovOf(options.camera, aspectRatioOf(options.camera, options.viewport)),
      far: options.camera?.maxZ,
    });
    this.input = createInputSettings(options.input);
    this._scene = scene;

    const cleanup = this._cleanup;
    const camera = options.camera ?? new TargetCamera("gameplayCamera", Vector3.Zero(), scene, false);
    this.camera = camera;
    this._controls = new CameraControls(camera, cleanup);
    this._writer = new CameraWriter(camera, cleanup, this._controls);
    if (!options.camera) cleanup.add(() => camera.isDisposed() || camera.dispose());
    (camera as DrivenCamera)[driver] = this;
    cleanup.add(() => delete (camera as DrivenCamera)[driver]);

    const views = SceneViews.of(scene, CameraSystem.for);
    if (options.viewport) {
      const { x, y, width, height } = options.viewport;
      cleanup.override(camera, { viewport: new Viewport(x, y, width, height) });
      views.showInViewport(camera, cleanup);
    } else if (!options.camera) {
      views.showFull(camera, cleanup);
    }
    this._aspectRatio = new SteadyAspectRatio(camera);
    this.aspectRatio = this._aspectRatio.read();

    this._pollDevices = listenToDevices(this, cleanup);
    this.obstacles = new Obstacles(scene, cleanup);
    this._checkWalls = watchForMissingWalls(scene, this.obstacles);
    this._fading = new Fading(camera, this.obstacles, () => this._isRunning, cleanup);
    this._postProcessing = new PostProcessing(camera, () => this._isRunning, cleanup);
    this._followMotionPreference();
    if (options.autoUpdate !== false) onEachFrame(camera, (dt) => this.update(dt), cleanup);
    cleanup.observe(scene.onDisposeObservable, () => this.dispose());
    cleanup.observe(camera.onDisposeObservable, () => this.dispose());
    cleanup.add(() => this._usePlugin(null));
  }

  /** Names a zone for `inside('name')`: a box, a sphere, or a closed mesh, which may move. Null takes it away. */
  override setZone(name: string, zone: AbstractMesh | Zone | ZoneShape | null): void {
    refuseSecondCopy("setZone", zone);
    super.setZone(name, zone instanceof Node ? new MeshZone(zone) : zone);
  }

  /** Stops the system and puts back all that it changed. A camera that it made is disposed too. */
  override dispose(): void {
    super.dispose();
    this._cleanup.run();
  }

  /** @internal */
  override _toTarget(source: CameraTarget): Target {
    return this._sceneTargets.resolve(source) ?? super._toTarget(source);
  }

  /** @internal */
  _views(): (CameraSystem | undefined)[] {
    const { activeCameras, activeCamera } = this._scene;
    return (activeCameras?.length ? activeCameras : [activeCamera]).map(CameraSystem.for);
  }

  /** @internal */
  override _beforeFrame(dt: number): void {
    this._pollDevices(dt);
    this._sceneTargets.beginFrame();
    this.aspectRatio = this._aspectRatio.read();
    this.obstacles._update();
    // Queries of the user's own, from the options or assigned later, are left in place.
    if (this.collision === this._sceneQueries) this._usePlugin(findHavok(this._scene));
  }

  /** @internal */
  override _afterFrame(): void {
    // The user's code runs during a frame, and may have disposed the system.
    if (this._cleanup.hasRun) return;
    this._writer.write(this.pose, this.aspectRatio);
    if (this._pipeline.pose._walls.weight > 0 && this._havokQueries) this._checkWalls();
    this._fading.update(this._pipeline);
    this._postProcessing.update(this._pipeline.pose._effects.grade);
  }

  private _followMotionPreference(): void {
    if (typeof matchMedia !== "function") return;
    const query = matchMedia("(prefers-reduced-motion: reduce)");
    const follow = (): unknown => (this._autoMotionScale = query.matches ? 0 : 1);
    follow();
    query.addEventListener("change", follow);
    this._cleanup.add(() => query.removeEventListener("change", follow));
  }

  private _usePlugin(plugin: HavokPluginInternals | null): void {
    if (plugin === this._plugin) return;
    this._plugin = plugin;
    this._havokQueries?.dispose();
    this._havokQueries = plugin && canQuery(plugin) ? new HavokQueries(plugin, this.obstacles) : null;
    // A Havok that cannot be asked has been reported, and needs no warning that there is no physics.
    this.collision = this._sceneQueries = plugin && (this._havokQueries ?? { ...emptySpace });
  }
}

function checkOptions(scene: Scene, options: CameraSystemOptions): void {
  checkKeys("CameraSystem", options, ["camera", "viewport", "input", "autoUpdate", "collision", "recoveryTime"]);
  const { camera, viewport } = options;
  const refuse = (reason: string): never => {
    throw new Error(`CameraSystem: ${reason}.`);
  };
  if (!scene?.onBeforeRenderTargetsRenderObservable) refuse("the first argument must be a Scene");
  if (scene.isDisposed) refuse("the scene is disposed");
  if (camera) {
    refuseSecondCopy("CameraSystem", camera);
    if (!(camera instanceof TargetCamera)) refuse("camera must be a TargetCamera, such as a FreeCamera");
    if (camera.isDisposed()) refuse(`camera "${camera.name}" is disposed`);
    if (camera.getScene() !== scene) refuse(`camera "${camera.name}" belongs to another scene`);
    if (CameraSystem.for(camera)) refuse(`camera "${camera.name}" is already driven; see CameraSystem.for(camera)`);
  }
  if (viewport) {
    const { x, y, width, height } = viewport;
    if (![x, y, width, height].every(Number.isFinite) || width <= 0 || height <= 0) {
      refuse("viewport needs an x, a y, and a width and height above 0, as fractions of the canvas");
    }
  }
}
