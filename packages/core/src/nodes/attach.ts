import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { defineNode, type NodeDefinition } from "../contracts/defineNode.js";
import { field } from "../contracts/field.js";
import { fromAnchor } from "../maths/anchor.js";

const place = new Vector3();

export const attach: NodeDefinition = defineNode({
  type: "Attach",
  description: "Puts the pose on a target, such as a bone or another camera, or on a fixed point.",

  fields: {
    target: field.string("The target's name. While it has never been set, the node does nothing.", {
      default: "target",
    }),
    position: field.vector("A fixed point to go to instead, facing the scene's +Z.", { unit: "m" }),
    rotation: field.choice(
      "Takes the target's whole rotation, only its heading, the `world` axes, or keeps the pose's own.",
      ["target", "heading", "world", "keep"],
      { default: "target" },
    ),
    lens: field.boolean("Takes the lens too, if the target is a camera.", { default: true }),
  },

  check({ target, position }, report) {
    if (position && target !== "target") report.fault(["position"], 'Give "target" or "position", not both.');
  },

  update(pose, fields, frame) {
    const { position, rotation } = fields;
    if (position) {
      pose.jumpTo(fromAnchor(place.copyFrom(position), frame.scene, 1));
      if (rotation !== "keep") pose.rotation.copyFrom(frame.scene.rotation);
      return;
    }
    const target = frame.findTarget(fields.target);
    if (!target) return;
    pose.jumpTo(target.position, fields.target);
    if (rotation !== "keep")
      pose.rotation.copyFrom(
        rotation === "world" ? frame.axes("world") : rotation === "target" ? target.rotation : target.headingRotation,
      );
    if (target.lens && fields.lens) {
      pose.fov = target.lens.fov;
      pose.near = target.lens.near;
      pose.far = target.lens.far;
      pose.setOrtho(target.lens.orthoHeight);
    }
  },
});
