import { Material, type Document, type GLTF, type Texture } from "@gltf-transform/core";
import { listed } from "./faults.js";

const GREY = 0.25;

/** Whether the host can draw an image with these bytes. */
export type CanShow = (image: Uint8Array<ArrayBuffer>) => Promise<boolean>;

/** With these gone, no fault in them can stop the triangles from being read. */
export function removeLooks(json: GLTF.IGLTF): void {
  json.images = json.textures = json.materials = [];
  for (const { primitives } of json.meshes ?? []) for (const primitive of primitives) delete primitive.material;
}

/** WebP, AVIF and KTX2 images are named by an extension, where the texture has no plain one to fall back on. */
export function nameImagesPlainly({ textures = [] }: GLTF.IGLTF): void {
  for (const texture of textures) {
    texture.source ??= (Object.values(texture.extensions ?? {})[0] as { source?: number } | undefined)?.source;
  }
}

/** Takes out the textures that are missing or cannot be drawn, and notes them. */
export async function removeBadTextures(document: Document, canShow: CanShow, notes: string[]): Promise<void> {
  const missing: string[] = [];
  const unreadable: string[] = [];
  const root = document.getRoot();
  for (const texture of root.listTextures()) {
    const image = texture.getImage();
    if (texture.listParents().some((parent) => parent !== root)) {
      if (image?.length && (await canShow(image))) continue;
      (image?.length ? unreadable : missing).push(texture.getName());
    }
    dimWithout(texture);
    texture.dispose();
  }
  if (missing.length > 0) notes.push(`Missing textures are left out: ${listed(missing)}.`);
  if (unreadable.length > 0) notes.push(`Textures that are KTX2 or damaged are left out: ${listed(unreadable)}.`);
}

/** A texture multiplies a colour that is usually pure white, which alone would glare. */
function dimWithout(texture: Texture): void {
  for (const material of texture.listParents()) {
    if (!(material instanceof Material)) continue;
    if (material.getEmissiveTexture() === texture) material.setEmissiveFactor([0, 0, 0]);
    if (material.getBaseColorTexture() !== texture) continue;
    const [red, green, blue, alpha] = material.getBaseColorFactor();
    material.setBaseColorFactor([red * GREY, green * GREY, blue * GREY, alpha]);
  }
}
