// Boxes for `createGlb`, in the scene's coordinates. A glTF file has x the other way.
export const box = (name, [x, y, z], scale, rest = {}) => ({ name, translation: [-x, y, z], scale, ...rest });

export const floor = (width, depth) => box("floor", [0, -0.5, 0], [width, 1, depth]);

export const spawn = (x, z) => ({ name: "spawn", translation: [-x, 0, z], children: [] });

/** A block too high to climb or to see over, which crowds a camera when the character backs up to it. */
export const block = (name, x, rest = {}) => box(name, [x, 3, 0], [2, 6, 2], rest);

/** A strip 30 m long, with a block at each x. */
export const strip = (...blocks) => [floor(30, 5), spawn(0, 0), ...blocks];

export const SPRING_ARM = {
  rigs: {
    arm: { nodes: [{ type: "Offset", offset: [0, 1.6, 0] }, { type: "BoomArm", length: 4 }, { type: "Occlusion" }] },
  },
};
