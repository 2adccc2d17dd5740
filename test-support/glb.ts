/**
 * Writes a .glb of boxes. A node is `{ name, translation, scale, extras, children }`, and has a unit cube with an
 * opaque, unlit red PBR material unless it has children. Loaders make instances of all cubes but the first.
 */
export function createGlb(roots) {
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((at) => [at & 1, (at >> 1) & 1, at >> 2].map((bit) => bit - 0.5));
  const quads = [
    [0, 2, 3, 1],
    [4, 5, 7, 6],
    [0, 1, 5, 4],
    [2, 6, 7, 3],
    [0, 4, 6, 2],
    [1, 3, 7, 5],
  ];
  const positions = new Uint8Array(new Float32Array(corners).buffer);
  const indices = new Uint8Array(new Uint16Array(quads.flatMap(([a, b, c, d]) => [a, b, c, a, c, d])).buffer);
  const nodes = [];
  const add = ({ children, ...node }) =>
    nodes.push(children ? { ...node, children: children.map(add) } : { ...node, mesh: 0 }) - 1;
  const json = JSON.stringify({
    asset: { version: "2.0" },
    scene: 0,
    scenes: [{ nodes: roots.map(add) }],
    nodes,
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1, material: 0 }] }],
    materials: [{ pbrMetallicRoughness: { baseColorFactor: [0, 0, 0, 1] }, emissiveFactor: [1, 0, 0] }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: 8, type: "VEC3", min: [-0.5, -0.5, -0.5], max: [0.5, 0.5, 0.5] },
      { bufferView: 1, componentType: 5123, count: 36, type: "SCALAR" },
    ],
    bufferViews: [
      { buffer: 0, byteLength: positions.length },
      { buffer: 0, byteOffset: positions.length, byteLength: indices.length },
    ],
    buffers: [{ byteLength: positions.length + indices.length }],
  });
  const encoded = new TextEncoder().encode(json);
  const text = [...encoded, ...new Array(-encoded.length & 3).fill(32)];
  const words = (...values) => new Uint8Array(new Uint32Array(values).buffer);
  const binary = [...positions, ...indices];
  const header = words(0x46546c67, 2, 28 + text.length + binary.length, text.length, 0x4e4f534a);
  return new Uint8Array([...header, ...text, ...words(binary.length, 0x004e4942), ...binary]);
}
