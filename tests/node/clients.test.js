// The DOMs and libraries that look for a canvas, and the names that they call.
'use strict';

const assert = require('node:assert/strict');
const test = require('node:test');
const { Image, ImageData, OffscreenCanvas, createCanvas, createImageBitmap, loadImage } = require('@napi-rs/canvas');
const { commandOf, context, filled, pixel, project } = require('./support');

const RED = [255, 0, 0, 255], BLUE = [0, 0, 255, 255], CLEAR = [0, 0, 0, 0];

function drawn(image) {
  const ctx = context(image.width, image.height);
  ctx.drawImage(image, 0, 0);
  return ctx;
}

const PAGE_TEST = `test('a page draws', async () => {
  const canvas = Object.assign(document.createElement('canvas'), { width: 8, height: 4 }), ctx = canvas.getContext('2d');
  const at = (x, from = ctx) => [...from.getImageData(x, 0, 1, 1).data].join();
  ctx.fillRect(0, 0, 8, 4);
  canvas.setAttribute('width', '8');
  expect(at(0)).toBe('0,0,0,0');
  ctx.fillStyle = 'red';
  ctx.fill(new Path2D('M0 0h2v4h-2z'));
  ctx.putImageData(new ImageData(new Uint8ClampedArray([0, 0, 255, 255]), 1), 3, 0);
  const blob = await new Promise((take) => canvas.toBlob(take));
  ctx.setTransform(new DOMMatrix().translate(4, 0));
  ctx.drawImage(await createImageBitmap(blob), 0, 0);
  const other = new OffscreenCanvas(8, 4).getContext('2d');
  other.drawImage(canvas, 0, 0);
  other.drawImage(Object.assign(new Image(), { src: canvas.toDataURL() }), 2, 0);
  expect([ctx.canvas === canvas, at(4), at(7), at(4, other), at(2, other)]).toEqual([true, '255,0,0,255', '0,0,255,255', '255,0,0,255', '255,0,0,255']);
  expect(canvas).toMatchGolden();
  expect(ctx).toMatchGolden();
});`;

const PAGES = {
  'Vitest and jsdom': [commandOf('vitest', 'vitest.mjs'), 'run', '--environment=jsdom'],
  'Vitest and happy-dom': [commandOf('vitest', 'vitest.mjs'), 'run', '--environment=happy-dom'],
  'Jest and jsdom': [commandOf('jest', 'bin/jest.js'), '--no-watchman', '--env=jsdom', '--setupFilesAfterEnv=celtree/setup'],
};

for (const [name, command] of Object.entries(PAGES)) {
  test(`one import sets up ${name}`, { skip: name.includes('happy') && !commandOf('happy-dom', '') }, (t) => {
    const config = "export default { test: { globals: true, setupFiles: ['./setup.js'] } };";
    const { list, node } = project(t, { 'vitest.config.mjs': config, 'setup.js': "import 'celtree/setup';", 'page.test.js': PAGE_TEST });
    const { status, output } = node([...command, '-u']);
    assert.equal(status, 0, output);
    assert.equal(list('page.test.js-goldens').length, 4);
  });
}

test("jsdom's images load, and any context draws them", async () => {
  const { document } = new (require('jsdom').JSDOM)('', { resources: 'usable', loadSubresources: true }).window, image = document.createElement('img');
  await new Promise((onload, onerror) => { Object.assign(image, { onload, onerror, src: filled('red').canvas.toDataURL() }); });
  for (const ctx of [document.createElement('canvas').getContext('2d'), context()]) {
    ctx.drawImage(image, 0, 0);
    assert.deepEqual(pixel(ctx), RED);
  }
});

test('pdf.js draws a page, on canvases that it makes itself', { skip: !commandOf('pdfjs-dist', '') }, async () => {
  const source = context(40, 20, 'pdf');
  source.drawImage(filled('blue').canvas, 20, 0, 20, 20);
  source.fillStyle = 'red';
  source.fillRect(0, 0, 10, 20);
  const { getDocument } = await import('pdfjs-dist/legacy/build/pdf.mjs');
  const pdf = await getDocument({ data: new Uint8Array(source.canvas.toBuffer()) }).promise, page = await pdf.getPage(1);
  const { canvas, context: ctx } = pdf.canvasFactory.create(80, 40);
  await page.render({ canvas, canvasContext: ctx, viewport: page.getViewport({ scale: 2 }) }).promise;
  assert.deepEqual([19, 20, 60].map((x) => pixel(ctx, x, 20)), [RED, [255, 255, 255, 255], BLUE]);
});

test("a canvas and an image have a browser's class names", () => {
  assert.deepEqual([`${createCanvas(1, 1)}`, `${new Image()}`], ['[object HTMLCanvasElement]', '[object HTMLImageElement]']);
});

test('encode, toBlob and convertToBlob give the file that toBuffer does', async () => {
  const { canvas } = filled('red'), bytes = async (blob) => Buffer.from(await blob.arrayBuffer());
  const jpeg = canvas.toBuffer('image/jpeg', { quality: 0.3 }), blob = await new Promise((take) => { canvas.toBlob(take, 'image/jpeg', 0.3); });
  for (const file of [await canvas.encode('jpeg', 30), canvas.encodeSync('jpeg', 30), canvas.toBuffer('image/jpeg', 30), await bytes(blob)]) {
    assert.deepEqual(file, jpeg);
  }
  assert.equal(blob.type, 'image/jpeg');
  assert.equal(await canvas.toDataURLAsync(), canvas.toDataURL());
  assert.equal(await new Promise((take) => { createCanvas(0, 0).toBlob(take); }), null);
  const png = await canvas.convertToBlob();
  for (const source of [png, URL.createObjectURL(png), canvas.createPNGStream()]) assert.deepEqual(pixel(drawn(await loadImage(source))), RED);
});

test('an OffscreenCanvas hands over its pixels, and keeps its state', () => {
  const canvas = new OffscreenCanvas(2, 2), ctx = canvas.getContext('2d');
  ctx.fillStyle = '#ff0000';
  ctx.fillRect(0, 0, 2, 2);
  const bitmap = canvas.transferToImageBitmap();
  assert.deepEqual([pixel(drawn(bitmap)), pixel(ctx), ctx.fillStyle, ctx.canvas], [RED, CLEAR, '#ff0000', canvas]);
  bitmap.close();
  assert.throws(() => ctx.drawImage(bitmap, 0, 0), { name: 'InvalidStateError' });
  assert.throws(() => new OffscreenCanvas(-1, 1), TypeError);
});

test('createImageBitmap cuts, flips and resizes', async () => {
  const column = new ImageData(new Uint8ClampedArray([...CLEAR, ...RED, ...BLUE]), 1);
  const bitmap = await createImageBitmap(column, 0, 1, 1, 2, { imageOrientation: 'flipY', resizeWidth: 2, resizeQuality: 'pixelated' });
  assert.deepEqual([bitmap.width, bitmap.height, pixel(drawn(bitmap), 1, 1), pixel(drawn(bitmap), 1, 2)], [2, 4, BLUE, RED]);
  await assert.rejects(createImageBitmap(column, 0, 0, 0, 1), RangeError);
  await assert.rejects(createImageBitmap(new Blob(['no image'])), { name: 'InvalidStateError' });
});

test("antialias = 'none' gives fills, strokes, text and clips hard edges, until it is restored", () => {
  const alphas = (ctx) => [...new Set(ctx.getImageData(0, 0, 40, 40).data.filter((_, i) => i % 4 === 3))].sort();
  const circle = (ctx) => { ctx.arc(20, 20, 15, 0, 7); return ctx; };
  const draws = [
    (ctx) => circle(ctx).fill(), (ctx) => circle(ctx).stroke(), (ctx) => ctx.fillRect(1.3, 1.3, 9, 9), (ctx) => ctx.fillText('Os', 5, 20),
    (ctx) => { circle(ctx).clip(); ctx.antialias = 'gray'; ctx.fillRect(0, 0, 40, 40); },
  ];
  for (const draw of draws) {
    const ctx = context(40, 40);
    ctx.save();
    ctx.antialias = 'none';
    draw(ctx);
    assert.deepEqual(alphas(ctx), [0, 255], `${draw}`);
    ctx.restore();
    ctx.clearRect(0, 0, 40, 40);
    draw(ctx);
    assert.ok(alphas(ctx).length > 2, `${draw}`);
  }
});
