// What tools say of each key of the grammar. It stands apart so that a game does not download it.
import * as grammar from "../asset/grammar.js";
import type { GrammarField, GrammarFields } from "../asset/grammar.js";

const HELP = new Map<GrammarField, string>();
/** A field that stands in several places stays one object. */
const copies = new Map<GrammarField, GrammarField>();

function describe<TFields extends GrammarFields>(fields: TFields, texts: { [Key in keyof TFields]?: string }): void {
  for (const [key, text] of Object.entries(texts)) HELP.set(fields[key], text as string);
}

describe(grammar.curveValueFields, { of: "The curve's input.", curve: "The value for each input." });

describe(grammar.parameterFields, {
  type: "By default, the type of the default.",
  time: "Smooths changes.",
  description: "A note for the reader.",
});

describe(grammar.blendFields, {
  type: "How the new rig's weight rises.",
  duration: "How long it takes.",
  exponent: "How strong the easing is.",
  curve: "For type Curve: the weight over the share of the duration, from [0, 0] to [1, 1].",
  path: "Swings round the subject, goes in a line, or finds a way round walls and cuts if there is none.",
  freeze: "Holds the outgoing picture still.",
});

describe(grammar.changeFields, {
  blend: "How the weight shifts.",
  orientation: "How the new rig's arm is aimed.",
  merge: "The new rig carries on with the old one's lag, recovery, direction and zoom.",
});

describe(grammar.transitionFields, {
  from: "The old rig's name or tag.",
  to: "The new rig's name or tag.",
  when: "A boolean expression.",
});

describe(grammar.directorFields, { type: "Its type." });

describe(grammar.nodeFields, {
  when: "The node runs only while this holds.",
  id: "Keeps the node's state through a reload.",
});

describe(grammar.rigFields, {
  nodes: "They run in order.",
  tags: "Its other names, for transitions and weight().",
  enter: "How this rig blends in.",
  exit: "How this rig blends out.",
  duration: "How long it stays in a layer.",
});

describe(grammar.layerFields, {
  base: "They run before the Main rigs.",
  global: "They run after the Main rigs, for shakes.",
  visual: "They run last, for looks.",
  muteGlobal: "Silences Global and impulses while this asset is on top.",
});

describe(grammar.zoneFields, {
  center: "The middle of the zone.",
  size: "Makes it a box of this size.",
  yaw: "Turns the box about the scene's Y axis.",
  radius: "Makes it a sphere.",
});

describe(grammar.inputFields, {
  lookButtons: "The mouse buttons that drag to look. By default, any.",
  panButtons: "The mouse buttons that drag the ground. With left, fingers do too.",
  keys: "WASD and the arrows move, E rises and Q sinks.",
  moveStick: "The left stick moves, and the triggers rise and sink.",
  edges: "The mouse moves the view when it is this near an edge. 0 is off.",
  stickCurve: "The power that the right stick's tilt is raised to. Over 1 gives finer aim.",
  stickAcceleration: "How long the right stick takes to reach full speed.",
  stickPitchScale: "A factor on the right stick's speed in pitch.",
});

describe(grammar.assetFields, {
  version: "The version of the format.",
  parameters: "Values that the game sets.",
  director: "Picks the Main rig.",
  rigs: "The rigs, by name.",
  transitions: "How one rig gives way to another.",
  enter: "How this context blends in.",
  exit: "How this context blends out.",
  layers: "Rigs that the asset turns on.",
  overlay: "Keeps the rig under it running, unseen and without input, so that its view comes back as it was.",
  zones: "Boxes and spheres, for inside('name'), depth('name', metres) and distance('name').",
  input: "Input settings for while this asset directs. A game's own win.",
});

describe(grammar.aimFields, { heading: "A target to face as.", lookAt: "A target to look at." });

describe(grammar.besideFields.pick ?? {}, { director: "Picks in place of a rig." });
describe(grammar.besideFields.rig ?? {}, { parameters: "Overrides that rig's parameters." });

/** Of a key of the grammar, or of a field that a node or a director declares. */
export function descriptionOf(field: GrammarField): string {
  return HELP.get(field) ?? field.description;
}

/** A copy of some fields in which each, at any depth, has its description. */
export function withHelp(fields: GrammarFields): GrammarFields {
  return Object.fromEntries(Object.entries(fields).map(([key, field]) => [key, fieldWithHelp(field)]));
}

function fieldWithHelp(field: GrammarField): GrammarField {
  const { item, fields, forms } = field;
  const copy = copies.get(field) ?? {
    ...field,
    description: descriptionOf(field),
    ...(item && { item: fieldWithHelp(item) }),
    ...(fields && { fields: withHelp(fields) }),
    ...(forms && { forms: forms.map(fieldWithHelp) }),
  };
  copies.set(field, copy);
  return copy;
}
