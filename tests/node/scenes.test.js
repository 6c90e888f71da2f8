// Scenes, sheets and the command, from the package.
'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const test = require('node:test');
const { loadImage, loadScene, packSheet } = require('celtree');
const { context, filled, pixel, project } = require('./support');

const COMMAND = require.resolve('celtree/package.json').replace('package.json', require('celtree/package.json').bin.celtree);
const RED = [255, 0, 0, 255], BLUE = [0, 0, 255, 255], CLEAR = [0, 0, 0, 0];
const SCENE = JSON.stringify({
  width: 40, height: 20,
  root: { children: [
    { name: 'box', type: 'rect', width: 4, height: 4, fill: 'red' },
    { name: 'dot', type: 'ellipse', x: 30, y: 10, width: 9, height: 9, fill: 'lime' },
  ] },
  animations: { slide: { duration: 1, tracks: [{ node: 'box', property: 'x', keys: [[0, 0], [1, 20]] }] } },
});
const pixels = (ctx) => ctx.getImageData(0, 0, ctx.canvas.width, ctx.canvas.height).data;

test('a scene is set and drawn at a time as the command draws it, and is left at rest', async (t) => {
  const { at, node } = project(t, { 's.json': SCENE }), scene = loadScene(at('s.json')), ctx = context(40, 20), expected = context(40, 20);
  assert.deepEqual({ ...scene }, { width: 40, height: 20, animations: [{ name: 'slide', duration: 1, loop: false }] });
  scene.set('box', { fill: 'blue', y: 3 }).draw(ctx, { animation: 'slide', time: 0.5 });
  const rendered = node([COMMAND, 'render', 's.json', '--set', 'box.fill=blue', '--set', 'box.y=3', '--animation', 'slide', '--time', '0.5', '-o', 's.png']);
  assert.equal(rendered.status, 0, rendered.output);
  expected.drawImage(await loadImage(at('s.png')), 0, 0);
  assert.deepEqual([pixels(ctx), pixel(ctx, 10, 3), pixel(ctx, 0, 3)], [pixels(expected), BLUE, CLEAR]);
  scene.draw(ctx, { x: 1 });
  assert.deepEqual([pixel(ctx, 0, 3), pixel(ctx, 1, 3)], [CLEAR, BLUE]);
  assert.throws(() => scene.set('box', { colour: 'red' }), /colour/);
  assert.throws(() => scene.set('box', { x: NaN }), TypeError);
  assert.throws(() => scene.draw(ctx, { animation: 'fly' }), /fly/);
  assert.throws(() => scene.draw(ctx, { time: 1 }), /needs an animation/);
  assert.equal(node([COMMAND, 'render', 'absent.json']).status, 2);
});

test('a scene is sharp under any transform, and is kept as it was drawn', (t) => {
  const scene = loadScene(project(t, { 's.json': SCENE }).at('s.json'));
  for (const type of ['image', 'svg']) {
    const ctx = context(20, 20, type);
    ctx.setTransform(0, 100, -100, 0, 410, -390);
    scene.set('box', { fill: 'red' }).draw(ctx);
    scene.set('box', { fill: 'blue' });
    assert.deepEqual([pixel(ctx, 10, 9), pixel(ctx, 9, 9), pixel(ctx, 10, 10)], [RED, CLEAR, CLEAR], type);
  }
  const svg = context(40, 20, 'svg');
  scene.draw(svg);
  assert.match(`${svg.canvas.toBuffer()}`, /<path[^>]* C /);
  assert.doesNotMatch(`${svg.canvas.toBuffer()}`, /<image/);
});

test('canvases, pixels and files pack to the sheet that the command makes of their files', (t) => {
  const red = filled('red', 3, 5), blue = filled('blue', 4, 2), lime = filled('lime', 2, 2).canvas.toBuffer();
  const { at, node } = project(t, { 'art/run_1.png': red.canvas.toBuffer(), 'art/run_2.png': blue.canvas.toBuffer(), 'art/z.png': lime });
  assert.equal(node([COMMAND, 'pack', 'art', '--padding', '1', '--format', 'phaser', '-o', 'want/s.png']).status, 0);
  const images = { 'run_1.png': red.canvas, 'run_2.png': blue.getImageData(0, 0, 4, 2) };
  const ways = { files: { inputs: at('art') }, memory: { images: { ...images, 'z.png': lime } }, both: { images, inputs: [at('art/z.png')] } };
  for (const [name, sources] of Object.entries(ways)) {
    const options = { ...sources, output: at(`${name}/s.png`), padding: 1, format: 'phaser' };
    assert.throws(() => packSheet({ ...options, check: true }), /missing/);
    assert.deepEqual(packSheet(options), [at(`${name}/s.png`), at(`${name}/s.json`)]);
    for (const file of ['s.png', 's.json']) assert.deepEqual(fs.readFileSync(at(`${name}/${file}`)), fs.readFileSync(at(`want/${file}`)), name);
    packSheet({ ...options, check: true });
  }
  assert.throws(() => packSheet({ images, output: at('x.png'), paddng: 1 }), { name: 'TypeError', message: /paddng/ });
  assert.throws(() => packSheet({ images: { bad: Buffer.from('no image') }, output: at('x.png') }), /bad: /);
});
