// A user's library of types. To emit its declarations, tsc must be able to name every type that it infers here.
import { createAssetSchema, defineDirector, defineNode, field, WorldPoint } from "babylon-gameplay-cameras";
import * as core from "babylon-gameplay-cameras/core";

export const sharedFields = {
  number: field.number("A number.", { default: 1 }),
  boolean: field.boolean("A boolean."),
  string: field.string("A string.", { required: true }),
  choice: field.choice("A choice.", ["a", "b"]),
  space: field.space("A space."),
  vector: field.vector("A vector."),
  vector2: field.vector2("A pair."),
  perAxis: field.perAxis("One for each axis."),
  curve: field.curve("A curve."),
  list: field.list("A list.", field.object("An item.", { weight: field.number("A weight.") })),
  record: field.record("A record.", field.vector("An item.")),
  rig: field.rig("A rig."),
};

export const everyField = defineNode({
  type: "EveryField",
  description: "Has a field of each kind.",
  fields: sharedFields,
  start: (pose, _fields, frame) => ({ place: new WorldPoint(), from: pose.position.clone(), arm: frame.arm }),
  update(pose, fields) {
    pose.position.y += fields.number;
  },
});

export const always = defineDirector({
  type: "Always",
  description: "Picks one rig.",
  fields: { rig: field.pick("The rig.", { required: true }) },
  pick: (fields) => fields.rig,
});

export const still = core.defineNode({ type: "Still", description: "Does nothing.", fields: {}, update() {} });
export const { number, curve, choice, list } = field;
export const distance = <TOptions extends core.FieldOptions<number>>(options: TOptions) =>
  field.number("A distance.", options);
export const schema = createAssetSchema({ nodes: [everyField, still], directors: [always] });
