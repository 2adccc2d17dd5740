import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { PhysicsMotionType } from "@babylonjs/core/Physics/v2/IPhysicsEnginePlugin.js";
import { PhysicsBody } from "@babylonjs/core/Physics/v2/physicsBody.js";
import { PhysicsShapeBox } from "@babylonjs/core/Physics/v2/physicsShape.js";
import type { Character } from "../character/character.js";
import type { LevelKit, Point } from "../scenery/levelKit.js";
import { Buggy } from "./buggy.js";
import { CAR_GROUP, Chassis, STEP, type Pedals } from "./chassis.js";

const SEAT: Point = [0, 0.3, -0.25];
/** The figure cannot bend its knees, so it is made smaller to fit. */
const SEATED_SCALE = 0.75;
/** Where a driver may step out, in order: left, right, behind and in front. */
// prettier-ignore
const DOORS: readonly Point[] = [[-1.7, 0, 0], [1.7, 0, 0], [0, 0, -2.5], [0, 0, 2.5]];
const ROOF: Point = [0, 1.1, 0];

/** A car that a character can drive. It is drawn between its last two steps, so it is smooth at any frame rate. */
export class Car {
  readonly chassis: Chassis;
  /** What a camera context follows. */
  readonly root: TransformNode;
  private readonly buggy: Buggy;
  private readonly lastPosition = Vector3.Zero();
  private readonly lastRotation = Quaternion.Identity();
  private unspentTime = 0;

  constructor(kit: LevelKit, at: Point) {
    const { scene } = kit;
    this.chassis = new Chassis(scene);
    this.buggy = new Buggy(kit);
    this.root = this.buggy.root;
    this.root.rotationQuaternion = Quaternion.Identity();
    this.root.position.copyFrom(this.chassis.position.fromArray(at));
    this.lastPosition.fromArray(at);

    // The body is only for others to bump into.
    const body = new PhysicsBody(this.root, PhysicsMotionType.ANIMATED, false, scene);
    body.shape = new PhysicsShapeBox(new Vector3(0, 0.5, 0), Quaternion.Identity(), new Vector3(2, 1, 3.5), scene);
    body.shape.filterMembershipMask = CAR_GROUP;
    body.disablePreStep = false;
    body.disableSync = true;
  }

  update(dt: number, pedals: Pedals): void {
    const { chassis, root } = this;
    for (this.unspentTime += dt; this.unspentTime >= STEP; this.unspentTime -= STEP) {
      this.lastPosition.copyFrom(chassis.position);
      this.lastRotation.copyFrom(chassis.rotation);
      chassis.step(pedals);
    }
    const share = this.unspentTime / STEP;
    Vector3.LerpToRef(this.lastPosition, chassis.position, share, root.position);
    Quaternion.SlerpToRef(this.lastRotation, chassis.rotation, share, root.rotationQuaternion!);
    this.buggy.animate(dt, chassis.speed, chassis.steer);
  }

  seat({ figure }: Character): void {
    figure.root.parent = this.buggy.shell;
    figure.root.position.fromArray(SEAT);
    figure.root.rotation.y = 0;
    figure.root.scaling.scaleInPlace(SEATED_SCALE);
    // A second of standing still and aiming puts its legs straight and a hand on the wheel.
    figure.animate(1, 0, true, true);
  }

  /** Puts a figure in the seat or takes it out, for the picture alone. Returns the way to undo that. */
  showSeated({ figure: { root } }: Character, isSeated: boolean): () => void {
    const { parent, position, rotation, scaling } = root;
    if (isSeated === (parent !== null)) return () => undefined;
    root.parent = isSeated ? this.buggy.shell : null;
    root.position = Vector3.FromArray(SEAT);
    root.rotation = Vector3.Zero();
    root.scaling = scaling.scale(isSeated ? SEATED_SCALE : 1 / SEATED_SCALE);
    return () => void Object.assign(root, { parent, position, rotation, scaling });
  }

  /** Stands the driver at the first door that has room. */
  unseat(driver: Character): void {
    const { root } = driver.figure;
    root.parent = null;
    root.rotation.y = this.chassis.yaw;
    root.scaling.scaleInPlace(1 / SEATED_SCALE);
    const middle = this.toWorld([0, 0.6, 0]);
    const door = DOORS.find(([x, , z]) => this.chassis.isClear(middle, this.toWorld([1.25 * x, 0.6, 1.25 * z])));
    driver.teleport(this.toWorld(door ?? ROOF).asArray());
  }

  private toWorld(point: Point): Vector3 {
    return Vector3.FromArray(point).applyRotationQuaternion(this.chassis.rotation).addInPlace(this.chassis.position);
  }
}
