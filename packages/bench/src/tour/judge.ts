import type { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { angleBetween, type Block, isClear, touches, wrap, yawOf } from "./geometry.js";

const HEAD = 1.6;
const CHEST = 1.2;
const CROWDED = 1;
const POP = 0.5;
/** That step at 60 fps. In a longer frame a pop must be as fast, or the player's own orbiting would count. */
const POP_SPEED = 30;
const DELIBERATE_TURN = 30;

export type Fault = "inWall" | "crowded" | "hidden" | "pop" | "resisted";

/** What the Babylon camera shows, in one frame. */
export class View {
  readonly position: Vector3;
  readonly forward: Vector3;
  private readonly near: number;
  /** From the middle to the edges of the picture, 1 m ahead. */
  private readonly right: Vector3;
  private readonly up: Vector3;

  constructor({ position, rotationQuaternion, fov, minZ }: TargetCamera, aspectRatio: number) {
    const turned = (x: number, y: number, z: number): Vector3 =>
      new Vector3(x, y, z).applyRotationQuaternionInPlace(rotationQuaternion!);
    this.position = position.clone();
    this.forward = turned(0, 0, 1);
    this.near = minZ;
    this.right = turned(Math.tan(fov / 2) * aspectRatio, 0, 0);
    this.up = turned(0, Math.tan(fov / 2), 0);
  }

  isInWall(blocks: readonly Block[]): boolean {
    const { position, forward, right, up, near } = this;
    return touches(blocks, forward.scale(near).addInPlace(position), right.scale(near), up.scale(near));
  }

  shows(blocks: readonly Block[], point: Vector3): boolean {
    const way = point.subtract(this.position);
    const depth = way.dot(this.forward);
    const isWithin = (edge: Vector3): boolean => Math.abs(way.dot(edge)) <= depth * edge.lengthSquared();
    return isWithin(this.right) && isWithin(this.up) && isClear(blocks, this.position, point);
  }
}

export interface Figures {
  readonly minutes: number;
  /** Frames. */
  readonly inWall: number;
  /** Percentages. */
  readonly crowded: number;
  readonly hidden: number;
  readonly resisted: number;
  /** A minute. */
  readonly pops: number;
  /** Metres. */
  readonly reach: number;
  /** Degrees a second. */
  readonly turning: number;
}

/** Adds up the frames of any number of plays. */
export class Judge {
  private readonly counts = { inWall: 0, crowded: 0, hidden: 0, pop: 0, resisted: 0 };
  private readonly sums = { frames: 0, turns: 0, reach: 0, turning: 0 };
  private last?: { view: View; offset: Vector3 };

  constructor(private readonly rate: number) {}

  get figures(): Figures {
    const { counts, sums } = this;
    const seconds = sums.frames / this.rate;
    return {
      minutes: seconds / 60,
      inWall: counts.inWall,
      crowded: (100 * counts.crowded) / sums.frames,
      hidden: (100 * counts.hidden) / sums.frames,
      resisted: (100 * counts.resisted) / Math.max(sums.turns, 1),
      pops: (60 * counts.pop) / seconds,
      reach: sums.reach / sums.frames,
      turning: sums.turning / seconds,
    };
  }

  startPlay(): void {
    this.last = undefined;
  }

  /** Counts a frame in which the player asked for `turn` degrees to the right, and gives its faults. */
  see(blocks: readonly Block[], view: View, feet: Vector3, turn: number): Fault[] {
    const [head, chest] = [HEAD, CHEST].map((height) => new Vector3(feet.x, feet.y + height, feet.z));
    const offset = view.position.subtract(head);
    const { last, sums } = this;
    const faults: Fault[] = [];
    if (view.isInWall(blocks)) faults.push("inWall");
    if (offset.length() < CROWDED) faults.push("crowded");
    else if (!view.shows(blocks, head) && !view.shows(blocks, chest)) faults.push("hidden");
    if (last && Vector3.Distance(offset, last.offset) > Math.max(POP, POP_SPEED / this.rate)) faults.push("pop");
    if (last && Math.abs(turn) * this.rate >= DELIBERATE_TURN) {
      sums.turns++;
      if (wrap(yawOf(view.forward) - yawOf(last.view.forward)) / turn < 0.25) faults.push("resisted");
    }
    for (const fault of faults) this.counts[fault]++;
    sums.frames++;
    sums.reach += offset.length();
    if (last) sums.turning += angleBetween(view.forward, last.view.forward);
    this.last = { view, offset };
    return faults;
  }
}
