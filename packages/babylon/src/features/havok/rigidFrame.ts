import { Matrix, Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";

/** The turn and shift of a world matrix, which are all that a Havok body has. Scale, mirror and shear go in its shape. */
export class RigidFrame {
  readonly position: Vector3 = new Vector3();
  readonly rotation: Quaternion = new Quaternion();
  private readonly _axes = [new Vector3(), new Vector3(), new Vector3()];
  private readonly _unturn = new Matrix();
  private readonly _local = new Matrix();

  /** `decompose` will not do: under shear its quaternion is not a rotation. */
  set(world: Matrix): void {
    const { 0: x, 1: y, 2: z } = this._axes;
    world.getTranslationToRef(this.position);
    Vector3.CrossToRef(x.fromArray(world.m).normalize(), y.fromArray(world.m, 4), z).normalize();
    Vector3.CrossToRef(z, x, y);
    if (y.lengthSquared() > 0.5) Quaternion.RotationQuaternionFromAxisToRef(x, y, z, this.rotation).normalize();
    else this.rotation.set(0, 0, 0, 1);
    this.rotation.toRotationMatrix(this._local).transposeToRef(this._unturn);
  }

  /** A world matrix as seen from this frame. Good until the next call. */
  localOf(world: Matrix): Matrix {
    const { x, y, z } = this.position;
    return this._local.copyFrom(world).addTranslationFromFloats(-x, -y, -z).multiplyToRef(this._unturn, this._local);
  }

  /** Whether two results of `localOf` differ by no more than rounding, which grows with the distance from the origin. */
  isSame({ m: a }: Matrix, { m: b }: Matrix): boolean {
    for (let row = 0; row < 16; row += 4) {
      const size = Math.abs(a[row]) + Math.abs(a[row + 1]) + Math.abs(a[row + 2]);
      const slack = row < 12 ? size * 1e-4 : 1e-3 + (size + this.position.length()) * 3e-7;
      for (let at = row; at < row + 3; at++) if (!(Math.abs(a[at] - b[at]) <= slack)) return false;
    }
    return true;
  }
}
