import type { Size } from '../../../core/model/geometry.ts';

/** Something to draw, and the display that it shows. Whoever has it last closes its image. */
export type Picture = { display: Size } & (
  { image: VideoFrame; file?: undefined } | { image: ImageBitmap; file: Blob }
);

export async function pictureOfFile(file: Blob): Promise<Picture> {
  const image = await createImageBitmap(file);
  return { image, file, display: { width: image.width, height: image.height } };
}

export function pixelSizeOf({ image, file }: Picture): Size {
  return file ? image : { width: image.displayWidth, height: image.displayHeight };
}
