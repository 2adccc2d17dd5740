import type { Stage } from "../levels/level.js";
import type { Point } from "../scenery/levelKit.js";
import { Figure, type Build } from "./figure.js";

const SPEED = 1.2;

/** Strolls round a circle. The camera passes through it, and it thins out as the camera nears. */
export class Bystander {
  readonly figure: Figure;
  private angle = 0;

  constructor(
    { kit, cameras }: Stage,
    private readonly centre: Point,
    private readonly radius: number,
    build: Build,
  ) {
    this.figure = new Figure(kit, build);
    this.figure.root.name = "bystander";
    this.update(0);
    cameras.obstacles.set(this.figure.root, { arm: "ignore", near: "fade", fadeStart: 2, fadeEnd: 0.5 });
  }

  update(dt: number): void {
    const { centre, radius, figure } = this;
    const angle = (this.angle += (SPEED * dt) / radius);
    figure.root.position.set(centre[0] - radius * Math.cos(angle), centre[1], centre[2] + radius * Math.sin(angle));
    figure.root.rotation.y = angle;
    figure.animate(dt, SPEED, true, false);
  }
}
