import { VertexBuffer } from "@babylonjs/core/Buffers/buffer.js";
import { DynamicTexture } from "@babylonjs/core/Materials/Textures/dynamicTexture.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import type { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene } from "@babylonjs/core/scene.js";

const PIXELS_PER_METRE = 128;
const TILE_METRES = 2;

/** A faint chequer of one-metre squares, for a material to tint. It makes distance and motion easy to judge. */
export function createGridTexture(scene: Scene): Texture {
  const size = PIXELS_PER_METRE * TILE_METRES;
  const texture = new DynamicTexture("grid", size, scene, true);
  const context = texture.getContext();
  for (let row = 0; row < TILE_METRES; row++) {
    for (let column = 0; column < TILE_METRES; column++) {
      const [x, y] = [column * PIXELS_PER_METRE, row * PIXELS_PER_METRE];
      context.fillStyle = (row + column) % 2 ? "#f4f4f4" : "#ffffff";
      context.fillRect(x, y, PIXELS_PER_METRE, PIXELS_PER_METRE);
      context.strokeStyle = "#dadada";
      context.lineWidth = 2;
      context.strokeRect(x, y, PIXELS_PER_METRE, PIXELS_PER_METRE);
    }
  }
  texture.update();
  texture.wrapU = texture.wrapV = Texture.WRAP_ADDRESSMODE;
  return texture;
}

/** Lays the grid on each flat face at its true scale, counting from the mesh's lowest corner. */
export function mapGrid(mesh: Mesh): void {
  const positions = mesh.getVerticesData(VertexBuffer.PositionKind)!;
  const normals = mesh.getVerticesData(VertexBuffer.NormalKind)!;
  const corner = mesh.getBoundingInfo().minimum.asArray();
  const uvs: number[] = [];
  for (let vertex = 0; vertex < positions.length; vertex += 3) {
    const facing = [0, 1, 2].map((axis) => Math.abs(normals[vertex + axis]));
    const normalAxis = facing.indexOf(Math.max(...facing));
    for (let axis = 0; axis < 3; axis++) {
      if (axis !== normalAxis) uvs.push((positions[vertex + axis] - corner[axis]) / TILE_METRES);
    }
  }
  mesh.setVerticesData(VertexBuffer.UVKind, uvs);
}
