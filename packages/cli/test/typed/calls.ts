// Compiled by types.test.ts, beside the assets that it writes. Each line that is marked must fail, and no other.
import type { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import {
  type AddRigOptions,
  type CameraAsset,
  type CameraAssetSource,
  type CameraContext,
  CameraSystemEvaluator,
  lintCameraAsset,
  parseCameraAsset,
  type PushOptions,
  type TypedCameraContext,
} from "babylon-gameplay-cameras/core";
import bare from "./bare.camera.jsonc";
import hero, { type Names } from "./hero.camera.json";
import odd from "./odd.camera.json";

const cameras = new CameraSystemEvaluator();

export function typed(point: Vector3, text: string, options: AddRigOptions): unknown[] {
  const player = cameras.push(hero, { target: point, parameters: { aiming: true, reach: 3, lean: point } });
  player.set("mood", "calm");
  player.set("lean", [1, 2, 3]);
  player.set("ramp", [[0, 1]]);
  player.fire("hit");
  player.addRig(["follow", "aim"], "main", { parameters: { reach: 2 }, blend: { duration: 1 } });
  player.addRig("only", "global", { asset: bare });
  player.addRig("any", "global", { asset: text, parameters: { any: 1 } });
  player.addRig("any", "global", { asset: { rigs: {} } });
  player.addRig("aim", "global", options);
  player.addRig("aim", "main", { targets: { target: point, victims: [point] }, parameters: { reach: 2 } });
  player.setTarget("party", [point]);
  player.reload(hero);
  cameras.push(bare, { parent: player });
  cameras.push(text ? hero : bare, { target: point });
  cameras.push(parseCameraAsset(hero)).set("reach", 1);
  cameras.push(text as typeof hero).set("reach", 1);
  lintCameraAsset(hero);
  const reach: number = player.get("reach");
  const lean: readonly [number, number, number] = player.get("lean");
  const plain: CameraContext = player;
  const named: TypedCameraContext<Names> = player;
  const asset: CameraAsset = parseCameraAsset(hero);
  const source: CameraAssetSource = hero;

  cameras.push(hero, { parameters: { aimng: true } }); // refused
  cameras.push(hero, { parameters: { aiming: true, raech: 1 } }); // refused
  cameras.push(hero, { parameters: { aiming: 1 } }); // refused
  cameras.push(hero, { parameters: { hit: true } }); // refused
  cameras.push(hero, { tagret: point }); // refused
  cameras.push(bare, { parameters: { aiming: true } }); // refused
  player.set("aimng", true); // refused
  player.set("aiming", 1); // refused
  player.set("lean", 1); // refused
  player.set("hit", true); // refused
  player.get("raech"); // refused
  player.get("reach").toUpperCase(); // refused
  player.fire("hti"); // refused
  player.fire("aiming"); // refused
  player.addRig("ami", "main"); // refused
  player.addRig("ami", "main", { targets: { victim: point } }); // refused
  player.addRig("aim", "main", { targets: { victim: "ogre" } }); // refused
  player.addRig(["aim", "folow"], "main"); // refused
  player.addRig("aim", "main", { parameters: { reach: "far" } }); // refused
  player.addRig("aim", "main", { asset: bare }); // refused
  plain.addRig("aim", "main", { asset: bare }); // refused
  plain.addRig("aim", "main", { asset: hero, parameters: { raech: 1 } }); // refused
  named.set("aimng", true); // refused
  cameras.push(parseCameraAsset(hero)).set("raech", 1); // refused
  cameras.push(text as typeof hero).fire("hti"); // refused

  cameras.push(odd).addRig(['a"; export const b = 1; //', "*/ `${c}` \\ \n \u2028", "__proto__"], "main");
  cameras.push(odd).addRig("a", "main"); // refused
  return [reach, lean, player.get("hit"), asset, source];
}

export function untyped<T extends CameraAssetSource>(some: T, text: string, name: string, options: PushOptions): void {
  const player = cameras.push(text, options);
  cameras.push(JSON.parse(text), { parameters: { [name]: 1 } }).set(name, 1);
  cameras.push({ rigs: {} }).set(name, 1);
  cameras.push(parseCameraAsset(some)).set(name, 1);
  player.set(name, player.get(name));
  player.addRig([name], "main", { asset: some, parameters: { any: 1 } });
  cameras.push(some).fire(name);
  cameras.push(JSON.parse(text)).fire(name);
  const same: ReturnType<typeof cameras.push> = player;
  const all: Parameters<typeof cameras.push> = [text, options];
  const standIn: Pick<CameraContext, "get" | "addRig"> = {
    get: () => 1,
    addRig: (rig: string | readonly string[], layer, more?: AddRigOptions) => same.addRig(rig, layer, more),
  };
  const parse: typeof parseCameraAsset = (source: CameraAssetSource): CameraAsset => parseCameraAsset(source);
  standIn.get(name);
  cameras.push(...all).reload([text].map((each) => parse(each))[0]);
  const push = cameras.push.bind(cameras);
  cameras.push = (asset, more) => push(asset, more);
  cameras.push(42); // refused
}

export class Logged extends CameraSystemEvaluator<Vector3> {
  override push(asset: CameraAssetSource, options?: PushOptions<Vector3>): CameraContext<Vector3> {
    return super.push(asset, options);
  }
}
