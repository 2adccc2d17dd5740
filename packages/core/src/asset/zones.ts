import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import type { FieldValues } from "../contracts/field.js";
import type { Zone, ZoneShape } from "../contracts/world.js";
import { Faults, type JsonNode, readValue } from "../json/jsonNode.js";
import { RADIANS } from "../maths/scalars.js";
import { FieldCompiler } from "./fieldCompiler.js";
import { zoneFields } from "./grammar.js";

/** So that feet on a floor are inside a box that stands on it. */
export const ZONE_TOLERANCE = 0.001;
/** Feet sink into a floor, so this many metres under a zone count as inside when it is measured. */
export const FLOOR_TOLERANCE = 0.1;

export function readZone(compiler: FieldCompiler, node: JsonNode): Zone {
  const { center, size, yaw, radius } = compiler.object<FieldValues<typeof zoneFields>>(node, zoneFields)();
  if (node.value instanceof Map && !size === (radius === undefined)) {
    compiler.faults.add(node, 'Give either "size" for a box, or "radius" for a sphere.');
  }
  const [sin, cos] = [Math.sin(yaw * RADIANS), Math.cos(yaw * RADIANS)];
  const measure = (point: Vector3, isExact?: boolean): number => {
    if (!size) return Vector3.Distance(point, center) - (radius ?? 0);
    const x = point.x - center.x;
    const z = point.z - center.z;
    const across = Math.abs(x * cos - z * sin) - size.x / 2;
    const along = Math.abs(x * sin + z * cos) - size.z / 2;
    const up = Math.abs(point.y - center.y) - size.y / 2;
    const beyond = Math.max(across, along, isExact && point.y < center.y ? up - FLOOR_TOLERANCE : up);
    if (!isExact) return beyond;
    // Inside, only the sides count, or one who stands on the floor would always be at the edge.
    if (beyond <= 0) return Math.max(across, along);
    return Math.sqrt(Math.max(across, 0) ** 2 + Math.max(along, 0) ** 2 + Math.max(up, 0) ** 2);
  };
  return { contains: (point) => measure(point) <= ZONE_TOLERANCE, signedDistance: (point) => measure(point, true) };
}

/** Checks a zone that a program gives, by the rules that an asset's follow. */
export function checkZone(zone: Zone | ZoneShape): Zone {
  if (typeof (zone as Partial<Zone>).contains === "function") return zone as Zone;
  const compiler = new FieldCompiler(new Faults());
  const plain = Object.entries(zone).map(([key, value]) => [key, value instanceof Vector3 ? value.asArray() : value]);
  const checked = readZone(compiler, readValue(Object.fromEntries(plain), compiler.faults));
  compiler.faults.throwIfAny();
  return checked;
}
