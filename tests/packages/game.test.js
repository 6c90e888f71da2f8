// What a user of the npm package does, on any system. test_npm.py runs it in a project that has just installed it.
'use strict';

const assert = require('node:assert/strict');
const { readFileSync, writeFileSync } = require('node:fs');
const { test } = require('node:test');
const { Worker } = require('node:worker_threads');
const { once } = require('node:events');
const { createCanvas, loadImage } = require('celtree');
const { assertGolden } = require('celtree/test');

function drawScore(colour) {
  const canvas = createCanvas(320, 200), ctx = canvas.getContext('2d'), glow = ctx.createRadialGradient(160, 100, 5, 160, 100, 180);
  glow.addColorStop(0, 'gold');
  glow.addColorStop(1, 'navy');
  ctx.fillStyle = glow;
  ctx.fillRect(0, 0, 320, 200);
  Object.assign(ctx, { font: 'bold 28px sans-serif', fillStyle: colour, shadowBlur: 6, shadowColor: 'black' });
  ctx.rotate(0.1);
  ctx.fillText('Größe שלום 42', 40, 90);
  ctx.arc(160, 100, 70, 0, 5);
  ctx.stroke();
  return canvas;
}

test('a canvas matches its golden', () => {
  assertGolden(drawScore('#112233'), 'golden/größe.png');
});

test('a change names its draw', { skip: Boolean(process.env.CELTREE_UPDATE) }, () => {
  assert.throws(() => assertGolden(drawScore('#cc2233'), 'golden/größe.png'), /at game\.test\.js:\d+: fillStyle #112233 → #cc2233/);
});

test('a picture is read back from a file whose name is not ASCII', async () => {
  const canvas = drawScore('white'), copy = createCanvas(320, 200);
  writeFileSync('絵.png', canvas.toBuffer('image/png'));
  copy.getContext('2d').drawImage(await loadImage('絵.png'), 0, 0);
  assert.deepEqual(copy.toBuffer('image/png'), readFileSync('絵.png'));
});

test('a worker draws, and ends', async () => {
  const script = `const ctx = require('celtree').createCanvas(900, 900).getContext('2d'); ctx.fillRect(0, 0, 900, 900);
    process.exitCode = 255 - ctx.getImageData(0, 0, 900, 900).data[3];`;
  assert.deepEqual(await once(new Worker(script, { eval: true }), 'exit'), [0]);
});
