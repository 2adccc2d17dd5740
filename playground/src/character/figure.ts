import { Lerp } from "@babylonjs/core/Maths/math.scalar.functions.js";
import { CreateCapsule } from "@babylonjs/core/Meshes/Builders/capsuleBuilder.js";
import { TransformNode } from "@babylonjs/core/Meshes/transformNode.js";
import type { LevelKit, Point } from "../scenery/levelKit.js";
import type { Colour } from "../scenery/palette.js";
import { easeShare } from "./ease.js";

const HIP_HEIGHT = 0.78;
/** Metres covered by a step of each foot. */
const STRIDE = 2.6;
const FULL_SWING_SPEED = 5;
const POSTURE_TIME = 0.08;

export interface Build {
  readonly height: number;
  readonly suit: Colour;
}

export const STANDARD_BUILD: Build = { height: 1.8, suit: "coral" };
/** The height of a figure's eyes, as a share of its own. */
export const EYES = 0.89;

/** A little robot made of capsules. Its root is at its feet and it faces +Z. */
export class Figure {
  readonly root: TransformNode;
  private readonly hips: TransformNode;
  private readonly leftLeg: TransformNode;
  private readonly rightLeg: TransformNode;
  private readonly leftArm: TransformNode;
  private readonly rightArm: TransformNode;
  private phase = 0;
  private swing = 0;
  private airborne = 0;
  private aiming = 0;

  constructor(
    private readonly kit: LevelKit,
    { height, suit }: Build = STANDARD_BUILD,
  ) {
    this.root = new TransformNode("figure", kit.scene);
    this.root.scaling.setAll(height / STANDARD_BUILD.height);
    const hips = (this.hips = this.joint("hips", this.root, [0, HIP_HEIGHT, 0]));
    this.part("torso", hips, [0, 0.29, 0], [0.46, 0.72, 0.34], suit);
    this.part("pack", hips, [0, 0.36, -0.18], [0.3, 0.42, 0.2], "gold");
    this.part("head", hips, [0, 0.82, 0], [0.38, 0.39, 0.38], "chalk");
    this.part("visor", hips, [0, 0.83, 0.1], [0.3, 0.17, 0.22], "navy");
    this.leftLeg = this.leg(-1);
    this.rightLeg = this.leg(1);
    this.leftArm = this.arm(-1, suit);
    this.rightArm = this.arm(1, suit);
  }

  animate(dt: number, speed: number, grounded: boolean, aiming: boolean): void {
    const share = easeShare(dt, POSTURE_TIME);
    this.phase += (2 * Math.PI * speed * dt) / (STRIDE * this.root.scaling.y);
    this.swing = Lerp(this.swing, Math.min(1, speed / FULL_SWING_SPEED), share);
    this.airborne = Lerp(this.airborne, Number(!grounded), share);
    this.aiming = Lerp(this.aiming, Number(aiming), share);

    const angle = Lerp(0.85 * this.swing * Math.sin(this.phase), 0.6, this.airborne);
    this.leftLeg.rotation.x = angle;
    this.rightLeg.rotation.x = -angle;
    this.leftArm.rotation.x = -angle;
    this.rightArm.rotation.x = Lerp(angle, -Math.PI / 2, this.aiming);
    this.hips.rotation.x = 0.14 * this.swing;
    this.hips.position.y = HIP_HEIGHT - 0.09 * angle * angle;
  }

  private leg(side: number): TransformNode {
    const hip = this.joint("hip", this.hips, [0.11 * side, 0, 0]);
    this.part("leg", hip, [0, -0.33, 0], [0.18, 0.82, 0.18], "navy");
    this.part("boot", hip, [0, -0.7, 0.04], [0.19, 0.16, 0.3], "chalk");
    return hip;
  }

  private arm(side: number, suit: Colour): TransformNode {
    const shoulder = this.joint("shoulder", this.hips, [0.26 * side, 0.5, 0]);
    shoulder.rotation.z = 0.14 * side;
    this.part("arm", shoulder, [0, -0.22, 0], [0.14, 0.58, 0.14], suit);
    this.part("glove", shoulder, [0, -0.52, 0], [0.15, 0.16, 0.15], "chalk");
    return shoulder;
  }

  private joint(name: string, parent: TransformNode, at: Point): TransformNode {
    const joint = new TransformNode(name, this.kit.scene);
    joint.parent = parent;
    joint.position.fromArray(at);
    return joint;
  }

  private part(name: string, parent: TransformNode, at: Point, [width, height, depth]: Point, colour: Colour): void {
    const diameter = Math.min(width, 0.99 * height);
    const mesh = CreateCapsule(
      name,
      { height, radius: diameter / 2, tessellation: 20, capSubdivisions: 8 },
      this.kit.scene,
    );
    mesh.scaling.set(width / diameter, 1, depth / diameter);
    mesh.parent = parent;
    mesh.position.fromArray(at);
    mesh.material = this.kit.material(colour);
    this.kit.daylight.castShadow(mesh);
  }
}
