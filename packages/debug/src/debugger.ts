import type { Observer } from "@babylonjs/core/Misc/observable.js";
import type { Scene } from "@babylonjs/core/scene.js";
import type { CameraSystem } from "../../babylon/src/full/cameraSystem.js";
import { driverOf } from "../../babylon/src/host/driver.js";
import type { Host } from "../../babylon/src/host/host.js";
import { Cleanup } from "../../babylon/src/support/cleanup.js";
import { Evaluator } from "../../core/src/api/evaluator.js";
import { checkKeys } from "../../core/src/support/options.js";
import { inspect } from "../../core/src/tooling/inspect.js";
import type { CameraSnapshot } from "../../core/src/tooling/snapshot.js";
import { whyPicked } from "../../core/src/tooling/why.js";
import { drawGizmos } from "./gizmos.js";
import { type History, recent, record } from "./history.js";
import { Orbit } from "./orbit.js";
import { type OutsideView, outsideViews } from "./outsideView.js";
import { Overlay } from "./overlay.js";
import { Panel } from "./panel.js";
import { PastPicture } from "./pastPicture.js";
import { Sketch } from "./sketch.js";
import { StandIn } from "./standIn.js";
import { type Viewpoint, viewpointOf } from "./viewpoint.js";
import { drawZones } from "./zones.js";

export interface DebuggerOptions {
  /** Starts in the free view. Default: false. */
  freeView?: boolean;
  /** How far back the plots and the trail reach, in seconds. Default: 5. */
  historyTime?: number;
}

export interface CameraDebugger {
  /** Whether the scene is seen from outside, by a camera that the mouse orbits. The gameplay camera runs on. */
  freeView: boolean;
  /** Shows the last of these snapshots, which are oldest first, in place of live data. Null goes back to live. */
  show(snapshots: readonly CameraSnapshot[] | null): void;
  /** Takes away all that the debugger added. It also goes by itself with its camera system. */
  dispose(): void;
  /** @internal For the editor, which may want a recorded view with nothing over it. */
  _hideOverlay(isHidden: boolean): void;
}

/** Lays a debugger over a camera system's view. */
export function showDebugger(cameras: CameraSystem, options: DebuggerOptions = {}): CameraDebugger {
  checkKeys("showDebugger", options, ["freeView", "historyTime"]);
  const { freeView = false, historyTime = 5 } = options;
  const refuse = (reason: string): Error => new Error(`showDebugger: ${reason}.`);
  if (!(cameras instanceof Evaluator && cameras._host)) throw refuse("the first argument must be a CameraSystem");
  if (driverOf(cameras.camera) !== cameras) throw refuse("the camera system is disposed");
  if (!(Number.isFinite(historyTime) && historyTime > 0)) throw refuse("historyTime must be a number above 0");
  const engine = cameras.camera.getEngine();
  // An engine with several views draws off screen, and takes input from the canvas that is seen.
  const canvas = [engine.getRenderingCanvas(), engine.getInputElement()].find((each) => each?.isConnected);
  if (!canvas) throw refuse("the engine's canvas must be in a page");
  return new Debugger(cameras, canvas, historyTime, freeView);
}

class Debugger implements CameraDebugger {
  private readonly cleanup = new Cleanup();
  private readonly overlay: Overlay;
  private readonly panel: Panel;
  private readonly orbit: Orbit;
  private readonly standIn: StandIn;
  private readonly past: PastPicture;
  private viewObserver: Observer<Scene> | undefined;
  private readonly live: CameraSnapshot[] = [];
  private given: History | null = null;
  private isFree = false;
  private hasUpdated = false;

  constructor(
    private readonly cameras: CameraSystem,
    canvas: HTMLElement,
    private readonly historyTime: number,
    freeView: boolean,
  ) {
    const { cleanup, live } = this;
    const { camera } = cameras;
    const scene = camera.getScene();
    this.overlay = new Overlay(canvas, cleanup);
    this.panel = new Panel(this.overlay.frame, historyTime, () => (this.freeView = !this.isFree), cleanup);
    this.orbit = new Orbit(this.overlay.surface, canvas);
    this.standIn = new StandIn(camera, cleanup);
    this.past = new PastPicture(cameras._host as Host);
    const outside: OutsideView = {
      standIn: () => this.standIn.camera,
      surface: this.overlay.surface,
      freeView: () => (this.isFree ? this.viewpoint() : undefined),
      holdStill: () => (this.orbit.heldFrames = 2),
      centreOn: (clearArea) => (this.orbit.clearArea = clearArea),
      bringIntoView: (points) => this.orbit.bringIntoView(points, this.panel.boxOver(this.overlay.surface).right),
    };
    outsideViews.set(cameras, outside);
    cleanup.add(() => outsideViews.get(cameras) === outside && outsideViews.delete(cameras));

    cleanup.observe(cameras.onPoseUpdatedObservable, () => {
      record(live, inspect(cameras._pipeline, whyPicked), historyTime);
      this.hasUpdated = true;
    });
    this.enterViewLast();
    cleanup.add(() => [this.viewObserver?.remove(), this.past.leave()]);
    cleanup.observe(scene.onAfterRenderObservable, () => [this.standIn.leave(), this.past.leave()], undefined, true);
    cleanup.observe(scene.onAfterRenderObservable, () => this.draw());
    cleanup.observe(scene.onDisposeObservable, () => this.dispose());
    cleanup.observe(camera.onDisposeObservable, () => this.dispose());

    record(live, inspect(cameras._pipeline, whyPicked), historyTime);
    this.freeView = freeView;
    this.draw();
  }

  get freeView(): boolean {
    return this.isFree;
  }

  set freeView(value: boolean) {
    if (value && !this.isFree) this.orbit.reset();
    this.isFree = value;
    this.overlay.frame.classList.toggle("free", value);
    this.updatePanel();
  }

  show(snapshots: readonly CameraSnapshot[] | null): void {
    const last = snapshots?.at?.(-1);
    if (snapshots !== null && !(last?.pose && last.layers && Number.isFinite(last.time))) {
      throw new TypeError("show: give a list of one or more snapshots from inspect(), or null.");
    }
    if (snapshots && !this.given && !this.cleanup.hasRun) this.enterViewLast();
    this.given = snapshots && recent(snapshots, this.historyTime);
    this.updatePanel();
  }

  dispose(): void {
    this.cleanup.run();
    this.live.length = 0;
    this.given = null;
  }

  _hideOverlay(isHidden: boolean): void {
    this.overlay.frame.style.visibility = isHidden ? "hidden" : "";
  }

  private get history(): History {
    return this.given ?? this.live;
  }

  /** Snapshots from before there was an `appearance` give the pose alone. */
  private get showsPastPicture(): boolean {
    return !this.isFree && !!this.given?.[0].appearance && (this.cameras._host as Host).isShown();
  }

  /** Older observers run first, so the frame's pose is ready, and a tool has put its figures where they were. */
  private enterViewLast(): void {
    this.viewObserver?.remove();
    this.viewObserver = this.cameras.camera.getScene().onBeforeRenderTargetsRenderObservable.add(() => {
      if (this.showsPastPicture) this.past.enter(this.history);
      else if (this.isFree || this.given) return this.standIn.enter(this.viewpoint());
      this.standIn.dismiss();
    });
  }

  private viewpoint(): Viewpoint {
    const { history } = this;
    const now = history[history.length - 1];
    return this.isFree ? this.orbit.viewpoint(now) : viewpointOf(now);
  }

  private updatePanel(): void {
    if (!this.cleanup.hasRun) this.panel.update({ history: this.history, isLive: !this.given, isFree: this.isFree });
  }

  private draw(): void {
    const { cameras, overlay } = this;
    if (driverOf(cameras.camera) !== cameras) return this.dispose();
    // A system that is disabled, or has no context, reports no poses.
    if (!this.hasUpdated) record(this.live, inspect(cameras._pipeline, whyPicked), this.historyTime);
    this.hasUpdated = false;

    const { history } = this;
    const now = history[history.length - 1];
    const livePicture = this.isFree ? undefined : (cameras._host as Host).picture;
    const picture = this.showsPastPicture ? this.past.area : livePicture;
    const sheet = overlay.follow(picture ?? cameras.camera.viewport);
    const sketch = new Sketch(sheet, this.viewpoint(), now.handedness, this.panel.boxOver(overlay.surface));
    if (this.isFree) drawGizmos(sketch, history);
    else drawZones(sketch, now);
    sketch.finish();
    if (this.orbit.heldFrames > 0) this.orbit.heldFrames--;
    this.updatePanel();
  }
}
