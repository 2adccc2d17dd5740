import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import { contextsOf, outsideViewOf } from "../../internals.js";
import { Refusal } from "../../model/commands/edit.js";
import type { Place } from "../../model/places.js";
import type { Workspace } from "../../model/workspace.js";
import { button, element } from "../../ui/dom.js";
import { Mount } from "../../ui/mount.js";
import { dragInText } from "./drag.js";
import { HandleLayer } from "./handleLayer.js";
import style from "./handles.css?inline";
import type { Moment } from "./nodeReader.js";
import { routePointer, type Shown } from "./pointer.js";
import { selectedPlaces, selectedShot, type Shapes, shapesOf } from "./selected.js";
import { setShot } from "./setShot.js";
import { Sight } from "./sight.js";

/** Handles in the scene for what is selected. They outlast a change of level. */
export function mountHandles(workspace: Workspace, mount: Mount, showFreeView: () => void): void {
  const handles = new Handles(workspace, mount, showFreeView);
  mount.listen(workspace.host.inputArea, "keydown", (event) => isFindKey(event) && handles.find());
  mount.observe(workspace.onSelected, () => handles.select());
  mount.observe(workspace.document.onChanged, () => handles.read());
  mount.observe(workspace.onRestarted, () => handles.enterScene());
  handles.enterScene();
  handles.read();
}

/** Not while typing, nor while the game has the keyboard. */
function isFindKey({ key, ctrlKey, metaKey, altKey, target }: KeyboardEvent): boolean {
  if (!/^f$/i.test(key) || ctrlKey || metaKey || altKey || !(target instanceof Element)) return false;
  return !!target.closest(".editor") && !target.closest("input, textarea, select, dialog, [contenteditable]");
}

class Handles {
  private readonly toggle = button("Handles", "Show handles in the scene for what is selected", () => {
    this.toggle.ariaPressed = String(!this.isOn);
    this.workspace.focusGame();
    this.workspace.host.redraw?.();
  });
  private readonly shotButton = button("Set shot", "Set this shot from the free view", () => this.setShot());
  private readonly findButton = button("Find", "Bring the handles into the free view (F)", () => {
    this.find();
    this.workspace.focusGame();
  });
  private inScene: Mount | undefined;
  /** Made when there is first something to show. */
  private layer: HandleLayer | undefined;
  private shown: Shown | undefined;
  private places: Place[] = [];
  private shot: Place | undefined;
  /** Unset when they have to be read again. */
  private shapes: Shapes | undefined;
  private isHeld = false;

  constructor(
    private readonly workspace: Workspace,
    mount: Mount,
    private readonly showFreeView: () => void,
  ) {
    this.toggle.ariaPressed = "true";
    mount.style(style);
    mount.fill(
      "view",
      element("div", { className: "editor handle-tools" }, this.shotButton, this.findButton, this.toggle),
    );
    mount.onDispose(() => this.inScene?.dispose());
    routePointer(
      mount,
      () => this.shown,
      (isHeld) => this.hold(isHeld),
    );
  }

  enterScene(): void {
    this.inScene?.dispose();
    const { host } = this.workspace;
    const scene = host.cameras.camera.getScene();
    this.inScene = new Mount(host);
    this.inScene.observe(scene.onAfterRenderCameraObservable, (camera) => this.draw(camera));
    // Ahead of the layer's own observer, since the gizmos must go before their scene.
    this.inScene.observe(scene.onDisposeObservable, () => this.inScene?.dispose(), true);
    this.inScene.onDispose(() => {
      this.layer?.dispose();
      this.layer = this.shown = this.shapes = undefined;
    });
  }

  select(): void {
    const wasShown = this.shown !== undefined;
    this.read();
    const notes = this.places.length > 0 ? shapesOf(this.places, this.moment()).notes : [];
    if (notes.length > 0) this.workspace.tell(notes.join(" "));
    if (wasShown || this.places.length > 0) this.workspace.host.redraw?.();
  }

  /** A text with faults has no handles, since the game does not run it. */
  read(): void {
    const { document, selection } = this.workspace;
    const path = document.issues.length === 0 ? selection : undefined;
    this.places = path ? selectedPlaces(document.text, path) : [];
    this.shot = path && selectedShot(document.text, path);
    this.shapes = undefined;
    // Until the next frame, a press would edit what the handles were made from.
    if (!this.isHeld) this.shown = undefined;
    this.toggle.hidden = this.findButton.hidden = this.places.length === 0;
    this.shotButton.hidden = !this.shot;
  }

  find(): void {
    if (this.places.length === 0) return;
    const { workspace } = this;
    const { shapes, notes } = shapesOf(this.places, this.moment());
    const points = shapes.flatMap(({ handles, lines, space }) =>
      [...handles.map(({ position }) => position), ...lines.flat()].map((point) => space.toScene(point)),
    );
    if (points.length === 0) return workspace.tell(notes.join(" ") || "This has no place in the scene now.");
    this.toggle.ariaPressed = "true";
    this.showFreeView();
    outsideViewOf(workspace.host.cameras)?.bringIntoView(points);
    workspace.host.redraw?.();
  }

  private get isOn(): boolean {
    return this.toggle.ariaPressed === "true";
  }

  private moment(): Moment {
    const { workspace } = this;
    const snapshot = workspace.inspect();
    return { snapshot, context: snapshot.contexts[contextsOf(workspace.host.cameras).indexOf(workspace.context!)] };
  }

  private draw(camera: Camera): void {
    const { workspace } = this;
    const { cameras } = workspace.host;
    const outside = outsideViewOf(cameras);
    if (camera !== (outside?.standIn ?? cameras.camera)) return;
    this.shown = undefined;
    const canvas = camera.getEngine().getInputElement();
    // The switch is out of sight when the editor is folded away.
    if (this.places.length === 0 || !this.isOn || !canvas || !this.toggle.offsetParent) return;

    const layer = (this.layer ??= new HandleLayer(camera.getScene(), (handle) => dragInText(workspace, handle)));
    if (!this.shapes || this.shapes.isLive) {
      this.shapes = shapesOf(this.places, this.moment());
      layer.show(this.shapes.shapes);
    }
    const sight = new Sight(camera, canvas);
    layer.render(camera, sight);
    if (this.isHeld) outside?.holdStill();
    this.shown = { layer, sight, surfaces: outside ? [canvas, outside.surface] : [canvas] };
  }

  private hold(isHeld: boolean): void {
    const { workspace } = this;
    this.isHeld = isHeld;
    outsideViewOf(workspace.host.cameras)?.holdStill();
    // A docked editor hears the key for undo only while it has the keyboard.
    const dock = workspace.host.place("debugging").closest<HTMLElement>("[tabindex]");
    if (dock) dock.focus({ preventScroll: true });
    else workspace.focusGame();
  }

  private setShot(): void {
    const { workspace } = this;
    const outside = outsideViewOf(workspace.host.cameras);
    const view = outside?.freeView();
    if (!view) return workspace.tell("Turn on Free view, and move it to where the shot should be. Then press again.");
    try {
      const { text, message } = setShot(workspace.document.text, this.shot!, view, this.moment());
      outside?.holdStill();
      workspace.document.replace(text);
      workspace.tell(message);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      workspace.warn(error.message);
    }
  }
}
