import { PointerDragBehavior } from "@babylonjs/core/Behaviors/Meshes/pointerDragBehavior.js";
import type { Camera } from "@babylonjs/core/Cameras/camera.js";
import { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import type { PickingInfo } from "@babylonjs/core/Collisions/pickingInfo.js";
import type { Ray } from "@babylonjs/core/Culling/ray.js";
import { PointerInfo } from "@babylonjs/core/Events/pointerEvents.js";
import { AxisDragGizmo } from "@babylonjs/core/Gizmos/axisDragGizmo.js";
import { PlaneRotationGizmo } from "@babylonjs/core/Gizmos/planeRotationGizmo.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Color3 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateLineSystem } from "@babylonjs/core/Meshes/Builders/linesBuilder.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import type { LinesMesh } from "@babylonjs/core/Meshes/linesMesh.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { UtilityLayerRenderer } from "@babylonjs/core/Rendering/utilityLayerRenderer.js";
import type { Scene } from "@babylonjs/core/scene.js";
import { AXES, alongAxis, type Handle, type Shape, type Space } from "./shape.js";
import type { Sight } from "./sight.js";

const AXIS_COLOURS = ["#ff5a5a", "#4fd36b", "#4f9dff"].map((hex) => Color3.FromHexString(hex));
const GOLD = Color3.FromHexString("#ffc83d");
const GREY = Color3.FromHexString("#93a1b3");
/** In pixels. Babylon's arrow is about a ninth of its gizmo's size. */
const MARKER_SIZE = { point: 16, face: 12, ring: 0 };
const GIZMO_SIZE = 620;
/** In metres. A handle that is nearer, such as that of the shot that is looked through, is not shown. */
const LEAST_DEPTH = 0.2;
/** A point slides over the ground, unless the view is more level than this sine. */
const LEAST_TILT = 0.2;

export interface PlacedHandle {
  readonly handle: Handle;
  readonly space: Space;
}

export interface Dragging {
  /** Takes the place in the scene where the drag began, and where it is now. */
  move(from: Vector3, to: Vector3): void;
  /** Takes back all that it has changed. */
  cancel(): void;
}

/**
 * Draws shapes over a scene, with Babylon's gizmos on their handles. It has a camera of its own and is handed the
 * pointer, so it works through any view and touches nothing of the game's.
 */
export class HandleLayer {
  private readonly layer: UtilityLayerRenderer;
  private readonly scene: Scene;
  private readonly camera: TargetCamera;
  private readonly materials = new Map<Color3, StandardMaterial>();
  private readonly arrows: AxisDragGizmo[];
  private readonly ring: PlaneRotationGizmo;
  private readonly gizmoNodes = new Map<AxisDragGizmo | PlaneRotationGizmo, TransformNode>();
  private handles: PlacedHandle[] = [];
  private markers: { mesh: Mesh; behavior: PointerDragBehavior }[] = [];
  private outline: LinesMesh | undefined;
  /** What the meshes were made for. They are kept while that is the same, as it is through a drag. */
  private layout = "";
  /** The index of the point that has the arrows. */
  private chosen = 0;
  private dragging: Dragging | undefined;

  constructor(
    scene: Scene,
    private readonly beginDrag: (handle: PlacedHandle) => Dragging,
  ) {
    this.layer = new UtilityLayerRenderer(scene, false, true);
    this.scene = this.layer.utilityLayerScene;
    this.camera = new TargetCamera("handles", Vector3.Zero(), this.scene);
    this.camera.updateUpVectorFromRotation = true;
    this.layer.setRenderCamera(this.camera);
    this.arrows = AXES.map((axis) => new AxisDragGizmo(alongAxis(axis), AXIS_COLOURS[axis], this.layer, null, 3));
    this.ring = new PlaneRotationGizmo(Vector3.Up(), GOLD, this.layer, 48, null, false, 2);
    for (const gizmo of [...this.arrows, this.ring]) {
      this.gizmoNodes.set(gizmo, new TransformNode("handle", this.scene));
      this.follow(gizmo.dragBehavior, () => (gizmo === this.ring ? this.ringHandle : this.handles[this.chosen]));
    }
  }

  show(shapes: readonly Shape[]): void {
    this.handles = shapes.flatMap(({ handles, space }) => handles.map((handle) => ({ handle, space })));
    const lines = shapes.flatMap((shape) => shape.lines.map((line) => line.map((point) => shape.space.toScene(point))));
    const layout = JSON.stringify([
      this.handles.map(({ handle }) => [handle.kind, handle.axes]),
      lines.map(({ length }) => length),
    ]);
    if (layout !== this.layout) {
      this.layout = layout;
      this.chosen = 0;
      this.outline?.dispose();
      this.outline = undefined;
      for (const { mesh } of this.markers) mesh.dispose();
      this.markers = this.handles.map((_, at) => this.createMarker(at));
    }
    if (lines.length === 0) return;
    this.outline = CreateLineSystem("outline", { lines, updatable: true, instance: this.outline }, this.scene);
    Object.assign(this.outline, { color: GOLD, isPickable: false, alwaysSelectAsActiveMesh: true });
  }

  /** Draws over the picture that a camera has just drawn. */
  render(seenBy: Camera, sight: Sight): void {
    const { camera, handles } = this;
    camera.position.copyFrom(seenBy.globalPosition);
    camera.rotationQuaternion = seenBy.absoluteRotation.clone();
    camera.viewport = seenBy.viewport;
    camera.freezeProjectionMatrix(sight.projection);

    handles.forEach((placed, at) => {
      const { mesh } = this.markers[at];
      const size = MARKER_SIZE[placed.handle.kind] * put(mesh, placed, sight);
      mesh.scaling.setAll(size);
      mesh.setEnabled(size > 0);
    });
    const chosen = handles.at(this.chosen);
    for (const [gizmo, node] of this.gizmoNodes) {
      const axis = this.arrows.indexOf(gizmo as AxisDragGizmo);
      const placed = axis < 0 ? this.ringHandle : chosen?.handle.axes.includes(axis) ? chosen : undefined;
      const pixel = placed ? put(node, placed, sight) : 0;
      // A gizmo multiplies this by its depth.
      if (pixel > 0) gizmo.scaleRatio = ((axis < 0 ? 0.7 : 1) * GIZMO_SIZE * pixel) / sight.depthOf(node.position);
      // One that loses its node drops its drag.
      const wanted = pixel > 0 || gizmo.dragBehavior.dragging ? node : null;
      if (gizmo.attachedNode !== wanted) gizmo.attachedNode = wanted;
    }
    this.layer.render();
  }

  /** Tells the gizmos of a pointer event. Returns whether it was on a handle. */
  point(type: number, event: PointerEvent, ray: Ray): boolean {
    const { scene, markers } = this;
    const onMarker = scene.pickWithRay(ray, (mesh) => mesh.isEnabled() && markers.some((each) => each.mesh === mesh));
    const pick = (onMarker?.hit ? onMarker : scene.pickWithRay(ray)) as PickingInfo;
    pick.ray = ray;
    const at = markers.findIndex(({ mesh }) => mesh === pick.pickedMesh);
    if (at >= 0 && event.type === "pointerdown") this.take(at, ray);
    scene.onPointerObservable.notifyObservers(new PointerInfo(type, event, pick), type);
    return pick.hit;
  }

  endDrag(): void {
    for (const { dragBehavior } of this.gizmoNodes.keys()) dragBehavior.releaseDrag();
    for (const { behavior } of this.markers) behavior.releaseDrag();
    this.dragging = undefined;
  }

  cancelDrag(): void {
    this.dragging?.cancel();
    this.endDrag();
  }

  dispose(): void {
    for (const gizmo of this.gizmoNodes.keys()) gizmo.dispose();
    for (const { mesh } of this.markers) mesh.dispose();
    this.layer.dispose();
  }

  /** That of the chosen point's zone, which is listed after the point and before the next. */
  private get ringHandle(): PlacedHandle | undefined {
    const next = this.handles.find(({ handle }, at) => at > this.chosen && handle.kind !== "face");
    return next?.handle.kind === "ring" ? next : undefined;
  }

  /** Chooses a marker that is pressed, and the line or plane that it will slide in. */
  private take(at: number, { direction }: Ray): void {
    const { handle, space } = this.handles[at];
    const { kind, axes } = handle;
    if (kind === "point") this.chosen = at;
    const [x, y, z] = AXES.map((axis) => Math.abs(Vector3.Dot(space.direction(axis), direction)));
    const normal = AXES.find((axis) => !axes.includes(axis)) ?? (y > LEAST_TILT ? 1 : x > z ? 0 : 2);
    this.markers[at].behavior.options =
      axes.length === 1 ? { dragAxis: alongAxis(axes[0]) } : { dragPlaneNormal: alongAxis(normal) };
  }

  private createMarker(at: number): { mesh: Mesh; behavior: PointerDragBehavior } {
    const { kind, axes } = this.handles[at].handle;
    const mesh = kind === "face" ? CreateBox(kind, {}, this.scene) : CreateSphere(kind, { segments: 8 }, this.scene);
    mesh.material = this.materialOf(kind === "face" ? AXIS_COLOURS[axes[0]] : axes.length > 0 ? GOLD : GREY);
    mesh.setEnabled(false);
    const behavior = new PointerDragBehavior();
    behavior.moveAttached = false;
    mesh.addBehavior(behavior, true);
    this.follow(behavior, () => this.handles[at]);
    return { mesh, behavior };
  }

  private materialOf(colour: Color3): StandardMaterial {
    const material = this.materials.get(colour) ?? new StandardMaterial("marker", this.scene);
    this.materials.set(colour, Object.assign(material, { emissiveColor: colour, disableLighting: true }));
    return material;
  }

  private follow(behavior: PointerDragBehavior, handleOf: () => PlacedHandle | undefined): void {
    Object.assign(behavior, { detachCameraControls: false, updateDragPlane: false });
    let move: ((step: Vector3) => void) | undefined;
    behavior.onDragStartObservable.add(({ dragPlanePoint }) => {
      const placed = handleOf();
      const [from, to] = [dragPlanePoint.clone(), dragPlanePoint.clone()];
      this.dragging = placed && this.beginDrag(placed);
      move = (step) => this.dragging?.move(from, to.addInPlace(step));
    });
    behavior.onDragObservable.add(({ delta }) => move?.(delta));
  }
}

/** Puts a node at a handle, and gives the metres in a pixel there, or 0 if it cannot be seen. */
function put(node: TransformNode, { handle, space }: PlacedHandle, sight: Sight): number {
  node.position.copyFrom(space.toScene(handle.position));
  node.rotationQuaternion = space.rotation.clone();
  node.computeWorldMatrix(true);
  return sight.depthOf(node.position) > LEAST_DEPTH ? sight.metresPerPixel(node.position) : 0;
}
