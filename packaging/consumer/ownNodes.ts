// A user's own shake and mix, with public imports only. It prints what they do.
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CameraSystemEvaluator, defineNode, field, parseCameraAsset } from "babylon-gameplay-cameras/core";

const offset = new Vector3();
const angles = new Vector3();

const nod = defineNode({
  type: "Nod",
  description: "Nods the picture, and leaves the aim alone.",
  fields: { angle: field.number("How far.", { default: 10, unit: "°" }) },
  update(pose, { angle }, { time }) {
    pose.addShake(offset, angles.set(0, angle * Math.sin(Math.PI * time), 0));
  },
});

const between = defineNode({
  type: "Between",
  description: "Mixes two rigs.",
  fields: {
    rigs: field.list("The two.", field.object("A rig.", { rig: field.rig("Its name.", { required: true }) }), {
      required: true,
      min: 2,
    }),
    amount: field.number("The second one's share.", { default: 0.5, min: 0, max: 1 }),
  },
  start: (pose) => ({ other: pose.clone() }),
  update(pose, { rigs, amount }, frame, { other }) {
    rigs[1].rig.run(other.copyFrom(pose));
    rigs[0].rig.run(pose);
    frame.mix(pose, other, amount);
  },
});

const arm = (length: number, yaw: number) => ({ nodes: [{ type: "BoomArm", length, yaw, pitch: 0 }] });
const main = { nodes: [{ type: "Between", rigs: [{ rig: "near" }, { rig: "far" }] }, { type: "Nod" }] };
const cameras = new CameraSystemEvaluator();
const asset = parseCameraAsset({ rigs: { main, near: arm(2, 0), far: arm(6, 120) } }, { nodes: [nod, between] });
cameras.push(asset, { target: Vector3.Zero() });
cameras.update(0.5);

const round = (value: number): number => Math.round(value * 1000) / 1000;
const pitchOf = (rotation: typeof cameras.controlRotation): number =>
  round((rotation.toEulerAngles().x * 180) / Math.PI);
console.log(
  JSON.stringify({
    distance: round(cameras.pose.position.length()),
    yaw: round(cameras.controlYaw),
    picturePitch: pitchOf(cameras.pose.rotation),
    aimPitch: pitchOf(cameras.controlRotation),
  }),
);
