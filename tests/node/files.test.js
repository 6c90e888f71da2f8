'use strict';

const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const http = require('node:http');
const { buffer } = require('node:stream/consumers');
const test = require('node:test');
const { pathToFileURL } = require('node:url');
const { Image, createCanvas, deregisterAllFonts, loadImage, registerFont } = require('canvas');
const { JSDOM } = require('jsdom');
const { context, filled, pixel, project } = require('./support');

const COLOR = [200, 100, 50, 255];
const sample = () => filled('rgb(200, 100, 50)').canvas;

async function pixelsOf(src) {
  const image = await loadImage(src), ctx = context(image.width, image.height);
  ctx.drawImage(image, 0, 0);
  return ctx.getImageData(0, 0, image.width, image.height).data;
}

async function assertIsSample(src, levels = 0) {
  const data = await pixelsOf(src);
  assert.equal(data.length, 800);
  assert.ok(data.every((level, i) => Math.abs(level - COLOR[i % 4]) <= levels), `${data.slice(0, 4)}`);
}

test('each format reads back, from a buffer, a callback and a data URL', async () => {
  for (const [type, mark, levels] of [['image/png', 'PNG', 0], ['image/jpeg', 'JFIF', 2], ['image/webp', 'WEBP', 0], ['image/svg+xml', '<svg', 0]]) {
    const canvas = sample(), bytes = canvas.toBuffer(type);
    const later = new Promise((resolve, reject) => canvas.toBuffer((error, result) => (error ? reject(error) : resolve(result)), type));
    assert.ok(bytes.includes(mark), type);
    await assertIsSample(canvas.toDataURL(type), levels);
    canvas.width = 1;
    await assertIsSample(await later, levels);
  }
  await assertIsSample(await buffer(sample().createPNGStream({ resolution: 300 })));
  await assertIsSample(await buffer(sample().createJPEGStream({ quality: 0.95 })), 2);
  assert.equal(new Uint32Array(filled('rgba(255, 0, 0, 0.2)').canvas.toBuffer('raw').buffer)[0], 0x33330000);
  assert.equal(createCanvas(0, 5).toDataURL(), 'data:,');
});

test('a PDF has its pages, their sizes and its title', () => {
  const ctx = context(200, 100, 'pdf');
  ctx.font = '30px serif';
  ctx.fillText('One', 10, 50);
  ctx.addPage(300, 400);
  assert.equal(ctx.font, '30px serif');
  const text = ctx.canvas.toBuffer('application/pdf', { title: 'Two pages' }).toString('latin1');
  assert.deepEqual(text.match(/MediaBox \[[^\]]*\]/g), ['MediaBox [ 0 0 200 100 ]', 'MediaBox [ 0 0 300 400 ]']);
  assert.ok(text.includes('(Two pages)') && !text.includes('/Subtype /Image'));
});

test('an image loads from a path, a file URL and a server, and a failure names its source', async (t) => {
  const { at } = project(t, { 'a b.png': sample().toBuffer(), 'bad.png': 'no picture' });
  const server = http.createServer((request, response) => response.writeHead(request.url === '/a' ? 200 : 404).end(sample().toBuffer()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => { server.close(); server.closeAllConnections(); });
  const origin = `http://127.0.0.1:${server.address().port}`;
  for (const src of [at('a b.png'), pathToFileURL(at('a b.png')), `${origin}/a`]) await assertIsSample(src);
  for (const src of [at('bad.png'), at('none.png'), at('.'), `${origin}/b`]) await assert.rejects(loadImage(src), ({ message }) => message.includes(src));
});

test('an SVG is sharp at any size', async () => {
  const image = await loadImage(Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="2" height="1"><rect width="1" height="1"/></svg>'));
  const draws = [(ctx) => ctx.drawImage(image, 0, 0, 20, 10), (ctx) => ctx.scale(10, 10) ?? ctx.drawImage(image, 0, 0),
    (ctx) => ctx.drawImage(image, 0.5, 0, 1, 1, 0, 0, 20, 10), (ctx) => ctx.drawImage(Object.assign(image, { width: 20, height: 10 }), 0, 0)];
  for (const draw of draws) {
    const ctx = context();
    draw(ctx);
    assert.deepEqual([pixel(ctx, 9, 5)[3], pixel(ctx, 10, 5)[3]], [255, 0], `${draw}`);
  }
});

test('a handler hears of a load whether it is set before the source or after', async () => {
  let heard = 0;
  Object.assign(new Image(), { onload: () => heard++, src: sample().toBuffer() });
  assert.equal(heard, 1);
  await new Promise((resolve) => Object.assign(new Image(), { src: sample().toBuffer(), onload: resolve }));
  assert.throws(() => context().drawImage(Object.assign(new Image(), { src: Buffer.from('bad') }), 0, 0), { name: 'InvalidStateError' });
});

test('a font is registered under any family, also after a canvas exists, and a bad one throws', (t) => {
  const ctx = context(), width = (font) => Object.assign(ctx, { font }).measureText('iii').width;
  const before = width('20px Mine');
  registerFont(execFileSync('fc-match', ['-f', '%{file}', 'DejaVu Sans Mono'], { encoding: 'utf8' }), { family: 'Mine' });
  assert.equal(width('20px Mine'), width('20px "DejaVu Sans Mono"'));
  assert.notEqual(width('20px Mine'), before);
  deregisterAllFonts();
  assert.equal(width('20px Mine'), before);
  assert.throws(() => registerFont(project(t, { 'bad.ttf': 'no font' }).at('bad.ttf'), { family: 'Bad' }), /bad\.ttf/);
});

test('the command draws a saved scene to the same pixels, at any scale', async (t) => {
  const { at } = project(t), image = await loadImage(sample().toBuffer());
  function draw(scale) {
    const ctx = context(80 * scale, 60 * scale);
    ctx.scale(scale, scale);
    ctx.drawImage(image, 4, 4, 40, 20);
    ctx.rotate(0.2);
    ctx.arc(40, 25, 22, 0, 5);
    ctx.clip();
    Object.assign(ctx, { fillStyle: '#28c8', font: '20px "DejaVu Sans"' }).fill();
    ctx.strokeText('Hi', 24, 34);
    return ctx;
  }
  draw(1).canvas.saveScene(at('x.json'));
  for (const scale of [1, 3]) {
    execFileSync(process.env.CELTREE, ['render', at('x.json'), '--strict', '--scale', scale, '-o', at('x.png')]);
    assert.deepEqual(await pixelsOf(fs.readFileSync(at('x.png'))), await pixelsOf(draw(scale).canvas.toBuffer()));
  }
});

test("jsdom's elements draw through it", async () => {
  const { document } = new JSDOM('', { resources: 'usable' }).window;
  const element = document.createElement('canvas'), ctx = element.getContext('2d'), image = document.createElement('img');
  await new Promise((resolve) => Object.assign(image, { onload: resolve, src: sample().toDataURL() }));
  Object.assign(element, { width: 20, height: 10 });
  ctx.drawImage(image, 0, 0);
  assert.equal(ctx.canvas, element);
  await assertIsSample(element.toDataURL());
  const own = context();
  own.drawImage(element, 0, 0);
  assert.deepEqual(pixel(own), COLOR);
});

test('import finds every name', async () => {
  assert.deepEqual(Object.keys(await import('canvas')).filter((name) => !/^(default|module\.exports)$/.test(name)), Object.keys(require('canvas')).sort());
});
