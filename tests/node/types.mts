// tsc checks this; it is never run.
import { DOMMatrix, DOMMatrixReadOnly, ImageData, Path2D, createCanvas, loadImage, loadScene, registerFont } from 'canvas';
import { assertGolden } from 'canvas/test';
import { expect as jestExpect } from '@jest/globals';
import { expect } from 'vitest';

export async function draw(): Promise<Buffer> {
  const canvas = createCanvas(10, 10), ctx = canvas.getContext('2d'), path = new Path2D('M0 0h5v5z');
  const matrix: DOMMatrixReadOnly = Object.assign(new DOMMatrix().rotate(3), { e: 4 });
  registerFont('a.ttf', { family: 'A', weight: 'bold' });
  path.roundRect(0, 0, 5, 5, [1, { x: 1, y: 2 }]);
  ctx.setTransform(matrix);
  ctx.fillStyle = ctx.createPattern(await loadImage('a.png'), 'repeat');
  ctx.fill(path, 'evenodd');
  ctx.putImageData(new ImageData(2, 2), 0, ctx.measureText('a').width);
  // @ts-expect-error There is no such cap.
  ctx.lineCap = 'pointed';
  // @ts-expect-error A draw takes 3, 5 or 9 arguments.
  ctx.drawImage(canvas, 0, 0, 1);
  assertGolden(canvas, 'golden/a.png');
  expect(canvas).toMatchGolden('golden/a.png');
  expect(canvas.toBuffer()).toMatchGolden({ maxPixels: '1%', ignore: [[0, 0, 2, 2]] });
  jestExpect(ctx).toMatchGolden();
  // @ts-expect-error There is no such option.
  jestExpect(ctx).toMatchGolden({ tolerence: 1 });
  loadScene('a.json').set('hero', { x: 1 }).draw(ctx, { time: 1 });
  canvas.createPNGStream().pipe(process.stdout);
  return canvas.toBuffer('image/webp', { quality: 0.8 });
}
