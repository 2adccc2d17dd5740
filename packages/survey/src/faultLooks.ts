import type { Fault } from "./result.js";

export interface FaultLook {
  label: string;
  meaning: string;
  /** From Okabe and Ito's palette, whose colours stay apart for the colour-blind. */
  colour: string;
  /** For text on that colour. */
  ink: string;
  /** An SVG path round the origin, about 24 wide, so that colour is never the only sign. */
  shape: string;
}

/** How each fault is named and drawn, in the report and in the playground. */
export const FAULT_LOOKS: Record<Fault, FaultLook> = {
  inWall: {
    label: "In a wall",
    meaning: "The near plane cuts a mesh.",
    colour: "#d55e00",
    ink: "#000000",
    shape: "M-11-11h22v22h-22z",
  },
  crowded: {
    label: "Crowded",
    meaning: "The camera is too near the subject's head.",
    colour: "#e69f00",
    ink: "#000000",
    shape: "M-12 0a12 12 0 1 0 24 0a12 12 0 1 0-24 0z",
  },
  hidden: {
    label: "Hidden",
    meaning: "A mesh hides the subject's head and chest.",
    colour: "#0072b2",
    ink: "#ffffff",
    shape: "M0-15L15 0L0 15L-15 0z",
  },
  offScreen: {
    label: "Off screen",
    meaning: "The subject is out of the picture.",
    colour: "#56b4e9",
    ink: "#000000",
    shape: "M-13-10h18l10 10l-10 10h-18z",
  },
  pop: {
    label: "Pop",
    meaning: "The camera jumps in one frame.",
    colour: "#cc79a7",
    ink: "#000000",
    shape: "M0-17L16 10H-16z",
  },
  flicker: {
    label: "Flicker",
    meaning: "The director leaves a rig and comes straight back.",
    colour: "#009e73",
    ink: "#000000",
    shape: "M-7-12H7L14 0L7 12H-7L-14 0z",
  },
};
