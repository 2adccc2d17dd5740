import { Lerp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateSphere } from "@babylonjs/core/Meshes/Builders/sphereBuilder.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import { easeShare } from "../character/ease.js";
import type { Stick } from "../controls/controls.js";
import type { LevelKit, Point } from "../scenery/levelKit.js";
import type { Colour } from "../scenery/palette.js";

export const SPEEDS = { slow: 16, cruise: 32, fast: 60 } as const;
/** In radians a second. The last is how fast it turns with one wing straight down. */
const PITCH_RATE = Math.PI / 2.5;
const ROLL_RATE = Math.PI / 1.25;
const BANK_TURN_RATE = 0.55;
const STICK_TIME = 0.15;
const THROTTLE_TIME = 1.2;

const way = new Vector3();
const turn = new Quaternion();

/** A stunt plane that goes where its nose points, and never stalls. It faces +Z. */
export class Aircraft {
  readonly root: TransformNode;
  /** Its last move. */
  readonly step: Vector3 = Vector3.Zero();
  private readonly rotation = Quaternion.Identity();
  private readonly propeller: Mesh;
  private speed = 0;
  private pitchRate = 0;
  private rollRate = 0;

  constructor(private readonly kit: LevelKit) {
    this.root = new TransformNode("aircraft", kit.scene);
    this.root.rotationQuaternion = this.rotation;
    this.part("fuselage", [0, 0, -0.3], [0.95, 1, 5], "coral");
    this.part("canopy", [0, 0.42, 0.2], [0.6, 0.6, 1.4], "navy");
    this.part("wing", [0, -0.12, 0.5], [6.6, 0.2, 1.5], "chalk");
    this.part("tailplane", [0, 0.1, -2.3], [2.5, 0.12, 0.8], "gold");
    this.part("fin", [0, 0.55, -2.35], [0.12, 1.3, 0.8], "coral");
    for (const side of [-1, 1]) this.part("wing tip", [3.2 * side, -0.12, 0.5], [0.3, 0.3, 1.2], "coral");
    this.propeller = this.part("propeller", [0, 0, 2.2], [2, 0.16, 0.06], "navy");
  }

  /** Starts level, along +Z. */
  launch(at: Point): void {
    this.root.position.fromArray(at);
    this.rotation.set(0, 0, 0, 1);
    this.speed = SPEEDS.cruise;
    this.pitchRate = this.rollRate = 0;
  }

  /** A stick that is pushed forward lowers the nose. */
  update(dt: number, stick: Stick, wantedSpeed: number): void {
    const { rotation } = this;
    const share = easeShare(dt, STICK_TIME);
    this.pitchRate = Lerp(this.pitchRate, PITCH_RATE * stick.forward, share);
    this.rollRate = Lerp(this.rollRate, -ROLL_RATE * stick.right, share);
    this.speed = Lerp(this.speed, wantedSpeed, easeShare(dt, THROTTLE_TIME));

    rotation.multiplyInPlace(Quaternion.RotationYawPitchRollToRef(0, this.pitchRate * dt, this.rollRate * dt, turn));
    const bank = -Vector3.RightReadOnly.applyRotationQuaternionToRef(rotation, way).y;
    Quaternion.RotationYawPitchRollToRef(BANK_TURN_RATE * bank * dt, 0, 0, turn).multiplyToRef(rotation, rotation);
    rotation.normalize();
    this.root.position.addInPlace(this.step.set(0, 0, this.speed * dt).applyRotationQuaternionInPlace(rotation));
    this.propeller.rotation.z += this.speed * dt;
  }

  private part(name: string, at: Point, size: Point, colour: Colour): Mesh {
    const [diameterX, diameterY, diameterZ] = size;
    const mesh = CreateSphere(name, { diameterX, diameterY, diameterZ, segments: 10 }, this.kit.scene);
    mesh.parent = this.root;
    mesh.position.fromArray(at);
    mesh.material = this.kit.material(colour);
    this.kit.daylight.castShadow(mesh);
    return mesh;
  }
}
