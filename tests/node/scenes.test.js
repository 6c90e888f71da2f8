// Scenes, sheets and the command, from the package.
'use strict';

const assert = require('node:assert/strict');
const test = require('node:test');
const { loadImage, loadScene } = require('celtree');
const { context, filled, pixel, project } = require('./support');

const COMMAND = require.resolve('celtree/package.json').replace('package.json', require('celtree/package.json').bin.celtree);
const RED = [255, 0, 0, 255], BLUE = [0, 0, 255, 255], CLEAR = [0, 0, 0, 0];
const SCENE = JSON.stringify({
  width: 40, height: 20,
  root: { children: [{ name: 'box', type: 'rect', width: 4, height: 4, fill: 'red' }, { name: 'dot', type: 'ellipse', x: 30, y: 10, width: 9, height: 9, fill: 'lime' }] },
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
