import { Quaternion, Vector2, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { StoredNames } from "../support/stored.js";
import type { Move } from "./move.js";
import { type Handedness, WorldPoint } from "./space.js";

/** A ray that is flatter than this is bent down, or a drag near the horizon would throw the view far away. */
const LEAST_DIP = 0.1;
const RAY_LENGTH = 2000;
const RAY_RADIUS = 0.001;
const SAME_PLACE = 1e-5;

const origin = new Vector3();
const way = new Vector3();
const end = new Vector3();

interface Sight {
  readonly aspectRatio: number;
  readonly handedness: Handedness;
  cast(from: Vector3, to: Vector3, radius: number): number;
}

/** A point of the ground that is held at a place on screen. */
export class Grip {
  static readonly stored: StoredNames = {
    isHeld: "IsHeld",
    point: "Point",
    screen: "Screen",
    eye: "Eye",
    rotation: "Rotation",
    base: "Base",
    slope: "Slope",
  };

  isHeld = false;
  readonly point: Vector3 = new WorldPoint();
  readonly screen: Vector2 = new Vector2();
  /** The view, as `see` last gave it. Half its height is `base` at the eye, and grows by `slope` a metre. */
  readonly eye: Vector3 = new WorldPoint();
  readonly rotation: Quaternion = new Quaternion();
  private base = 0;
  private slope = 0;

  turnWith(move: Move): void {
    move.turn(this.rotation);
  }

  see(view: { position: Vector3; rotation: Quaternion; halfHeightAt(depth: number): number }): void {
    this.eye.copyFrom(view.position);
    this.rotation.copyFrom(view.rotation);
    this.base = view.halfHeightAt(0);
    this.slope = view.halfHeightAt(1) - this.base;
  }

  /** Takes what the view has at a place, unless it holds that already. Where no body is, the ground is at `height`. */
  take(place: Vector2, height: number, sight: Sight): void {
    if (this.isHeld && Vector2.Distance(place, this.screen) < SAME_PLACE) return;
    this.isHeld = true;
    this.screen.copyFrom(place);
    this.aim(sight);
    const share = sight.cast(origin, way.scaleToRef(RAY_LENGTH, end).addInPlace(origin), RAY_RADIUS);
    way.scaleToRef(share < 1 ? share * RAY_LENGTH : (height - origin.y) / way.y, this.point).addInPlace(origin);
  }

  /** The level step of the view that brings the point to `screen`. It is good until the next call. */
  pull(sight: Sight): Vector3 {
    this.aim(sight);
    this.point.subtractToRef(origin, end);
    return way.scaleAndAddToRef(-end.y / way.y, end);
  }

  private aim({ aspectRatio, handedness }: Sight): void {
    const { screen, rotation, base, slope } = this;
    const x = screen.x * aspectRatio * handedness;
    origin
      .set(x * base, screen.y * base, 0)
      .applyRotationQuaternionInPlace(rotation)
      .addInPlace(this.eye);
    way
      .set(x * slope, screen.y * slope, 1)
      .applyRotationQuaternionInPlace(rotation)
      .normalize();
    way.y = Math.min(way.y, -LEAST_DIP);
  }
}
