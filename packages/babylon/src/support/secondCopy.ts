import { Quaternion, Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { Node } from "@babylonjs/core/node.js";

/** Throws if a node, vector or rotation was made by another copy of Babylon than the one that this library imports. */
export function refuseSecondCopy(call: string, value: unknown): void {
  const thing = value as Partial<Node> | null | undefined;
  const name = thing?.getClassName?.();
  const isOfBabylon = (name && thing?.getWorldMatrix) || name === "Vector3" || name === "Quaternion";
  if (!isOfBabylon || value instanceof Node || value instanceof Vector3 || value instanceof Quaternion) return;
  throw new TypeError(
    `${call}: this ${name} comes from a second copy of Babylon.js. With the "babylonjs" package, use the script build, ` +
      '"babylon-gameplay-cameras/script". Otherwise make sure that only one "@babylonjs/core" is installed.',
  );
}
