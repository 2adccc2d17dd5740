import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { CreateCylinder } from "@babylonjs/core/Meshes/Builders/cylinderBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { LevelKit, Point } from "../scenery/levelKit.js";
import type { Colour } from "../scenery/palette.js";
import { WHEELS } from "./chassis.js";

const WHEEL_RADIUS = 0.45;
const WHEEL_LOCK = 0.45;
/** Radians of lean for each m/s at full lock. */
const LEAN = 0.003;

/** An open car made of boxes. Its root is on the ground and it faces +Z. */
export class Buggy {
  readonly root: TransformNode;
  /** What leans on the springs. */
  readonly shell: TransformNode;
  private readonly wheels: TransformNode[];

  constructor(private readonly kit: LevelKit) {
    this.root = new TransformNode("car", kit.scene);
    this.shell = new TransformNode("shell", kit.scene);
    this.shell.parent = this.root;
    this.panel("floor", [0, 0.4, 0], [1.3, 0.24, 3.5], "navy");
    this.panel("tub", [0, 0.72, -0.1], [1.4, 0.46, 3.1], "teal");
    this.panel("bonnet", [0, 0.88, 1.05], [1.2, 0.24, 1.3], "chalk").rotation.x = 0.16;
    this.panel("windscreen", [0, 1.12, 0.42], [1.2, 0.36, 0.05], "navy").rotation.x = -0.5;
    this.panel("seat", [0, 1.05, -0.65], [0.7, 0.4, 0.16], "navy");
    this.panel("wing", [0, 1.22, -1.55], [1.8, 0.06, 0.45], "gold").rotation.x = 0.15;
    for (const side of [-1, 1]) {
      this.panel("strut", [0.5 * side, 1.05, -1.5], [0.07, 0.3, 0.2], "navy");
      this.panel("headlamp", [0.45 * side, 0.68, 1.47], [0.3, 0.16, 0.08], "gold");
      this.panel("tail lamp", [0.48 * side, 0.78, -1.66], [0.3, 0.14, 0.06], "coral");
    }
    this.wheels = WHEELS.map(([right, forward]) => this.wheel([right, WHEEL_RADIUS, forward]));
  }

  animate(dt: number, speed: number, steer: number): void {
    this.shell.rotation.z = LEAN * steer * speed;
    for (let index = 0; index < this.wheels.length; index++) {
      const { rotation } = this.wheels[index];
      rotation.x += (speed * dt) / WHEEL_RADIUS;
      if (WHEELS[index][1] > 0) rotation.y = WHEEL_LOCK * steer;
    }
  }

  private panel(name: string, at: Point, [width, height, depth]: Point, colour: Colour): Mesh {
    const mesh = this.paint(CreateBox(name, { width, height, depth }, this.kit.scene), this.shell, colour);
    mesh.position.fromArray(at);
    return mesh;
  }

  private wheel(at: Point): TransformNode {
    const { scene } = this.kit;
    const axle = new TransformNode("wheel", scene);
    axle.parent = this.root;
    axle.position.fromArray(at);
    const tyre = CreateCylinder("tyre", { height: 0.36, diameter: 2 * WHEEL_RADIUS, tessellation: 18 }, scene);
    const hub = CreateCylinder("hub", { height: 0.4, diameter: WHEEL_RADIUS, tessellation: 5 }, scene);
    this.paint(tyre, axle, "navy").rotation.z = this.paint(hub, axle, "chalk").rotation.z = Math.PI / 2;
    return axle;
  }

  private paint(mesh: Mesh, parent: TransformNode, colour: Colour): Mesh {
    mesh.parent = parent;
    mesh.material = this.kit.material(colour);
    this.kit.daylight.castShadow(mesh);
    return mesh;
  }
}
