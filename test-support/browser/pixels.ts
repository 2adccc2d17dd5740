import type { Page } from "playwright-core";

export type Rgb = [red: number, green: number, blue: number];

/** The colours on screen, from 0 to 255, at points given in CSS pixels from the top left. */
export async function readPixels(page: Page, points: [x: number, y: number][]): Promise<Rgb[]> {
  const png = (await page.screenshot({ scale: "css" })).toString("base64");
  return page.evaluate(
    async ({ png, points }) => {
      const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob());
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d", { willReadFrequently: true })!;
      context.drawImage(image, 0, 0);
      return points.map(([x, y]) => [...context.getImageData(x, y, 1, 1).data.slice(0, 3)] as Rgb);
    },
    { png, points },
  );
}
