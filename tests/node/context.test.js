'use strict';

const assert = require('node:assert/strict');
const test = require('node:test');
const { CanvasRenderingContext2D, DOMMatrix, DOMPoint, ImageData, Path2D, createCanvas } = require('canvas');
const { context, filled, pixel } = require('./support');

const RED = [255, 0, 0, 255], BLUE = [0, 0, 255, 255], CLEAR = [0, 0, 0, 0];

test('a draw takes a canvas, a path and a gradient as they are at the call', () => {
  const source = filled('red', 4, 4), ctx = context(), shape = new Path2D('M4 0h4v4h-4z'), ramp = ctx.createLinearGradient(0, 0, 1, 0);
  ramp.addColorStop(0, 'red');
  ctx.drawImage(source.canvas, 0, 0);
  ctx.fillStyle = ramp;
  ctx.fill(shape);
  source.clearRect(0, 0, 4, 4);
  shape.rect(8, 0, 4, 4);
  ramp.addColorStop(1, 'blue');
  ctx.fillRect(12, 0, 4, 4);
  assert.deepEqual([1, 5, 9, 13].map((x) => pixel(ctx, x, 1)), [RED, RED, CLEAR, BLUE]);
});

test('calls keep their order across many batches and canvases', () => {
  const contexts = [context(256, 1), context(256, 1)];
  for (let i = 0; i < 256 * 41; i++) {
    const ctx = contexts[(i >> 8) % 2];
    ctx.fillStyle = `rgb(${i >> 8}, ${i % 256}, 0)`;
    ctx.fillRect(i % 256, 0, 1, 1);
  }
  contexts.forEach((ctx, side) => assert.deepEqual([...ctx.getImageData(0, 0, 256, 1).data],
    Array.from({ length: 256 }, (_, x) => [40 - side, x, 0, 255]).flat()));
});

test('an argument that draws while it is converted does not tear the call', () => {
  const ctx = filled('red');
  ctx.clearRect(0, 0, { valueOf() { ctx.fillStyle = 'blue'; ctx.fillRect(0, 0, 20, 10); pixel(ctx); return 5; } }, 10);
  assert.deepEqual([pixel(ctx, 4), pixel(ctx, 5)], [CLEAR, BLUE]);
});

test('a style keeps its identity through save, a bad colour and restore', () => {
  const ctx = context(), ramp = ctx.createConicGradient(0, 5, 5), tiles = ctx.createPattern(filled('red').canvas, 'repeat');
  ctx.fillStyle = ramp;
  ctx.save();
  ctx.fillStyle = tiles;
  ctx.fillStyle = 'no colour';
  assert.equal(ctx.fillStyle, tiles);
  ctx.fillStyle = 'lime';
  assert.equal(ctx.fillStyle, '#00ff00');
  ctx.restore();
  assert.equal(ctx.fillStyle, ramp);
  ctx.canvas.width = 20;
  assert.equal(ctx.fillStyle, '#000000');
});

test('text of any length arrives whole, and a NUL does not end it', () => {
  const ctx = context();
  ctx.font = '10px monospace';
  const one = ctx.measureText('é').width;
  for (let count = 55; count < 70; count++) assert.ok(Math.abs(ctx.measureText('é'.repeat(count)).width - count * one) < 0.01, `${count}`);
  ctx.lineCap = 'round\0';
  assert.equal(ctx.lineCap, 'butt');
});

test('each error has the name that the standard gives', () => {
  const ctx = context();
  const cases = {
    TypeError: [() => ctx.fillRect(0, 0, 1), () => ctx.fill('odd'), () => ctx.fill(undefined, 'nonzero'), () => ctx.drawImage({}, 0, 0),
      () => ctx.createLinearGradient(0, 0, NaN, 0), () => ctx.getImageData(0, 0, Infinity, 1), () => ctx.moveTo(1n, 0),
      () => ctx.setTransform({ a: 1, m11: 2 }), () => new CanvasRenderingContext2D(), () => ctx.lineTo.call({}, 0, 0)],
    IndexSizeError: [() => ctx.arc(0, 0, -1, 0, 1), () => ctx.createRadialGradient(0, 0, -1, 0, 0, 1), () => ctx.getImageData(0, 0, 0, 1),
      () => new ImageData(new Uint8ClampedArray(12), 2)],
    RangeError: [() => ctx.roundRect(0, 0, 1, 1, []), () => ctx.roundRect(0, 0, 1, 1, [new DOMPoint(-1, 1)])],
    SyntaxError: [() => ctx.createLinearGradient(0, 0, 1, 1).addColorStop(0, 'no'), () => ctx.createPattern(ctx.canvas, 'no'),
      () => new DOMMatrix('scale(1px)')],
    InvalidStateError: [() => ctx.drawImage(createCanvas(0, 1), 0, 0), () => new ImageData(new Uint8ClampedArray(3), 1)],
  };
  for (const [name, calls] of Object.entries(cases)) for (const call of calls) assert.throws(call, { name }, `${call}`);
});

test('roundRect spreads its radii as CSS does', () => {
  const path = new Path2D(), ctx = context();
  path.roundRect(0, 0, 100, 100, [40, { x: 0, y: 0 }]);
  assert.deepEqual([[2, 2], [98, 2], [98, 98], [2, 98]].map((point) => ctx.isPointInPath(path, ...point)), [false, true, false, true]);
});

test('image data goes out and in by any rectangle, and between colour spaces', () => {
  const ctx = filled('red', 200, 200), data = ctx.getImageData(201, 201, -201, -201);
  assert.deepEqual([data.width, [...data.data.slice(0, 4)], [...data.data.slice(-4)]], [201, RED, CLEAR]);
  ctx.putImageData(new ImageData(4, 4), 10, 10, 1, 1, 1, 1);
  assert.deepEqual([pixel(ctx, 10, 10), pixel(ctx, 11, 11)], [RED, CLEAR]);
  assert.deepEqual([...ctx.getImageData(0, 0, 1, 1, { colorSpace: 'display-p3' }).data], [234, 51, 35, 255]);
});

test('an opaque context starts black, and patternQuality turns smoothing off', () => {
  assert.deepEqual(pixel(createCanvas(1, 1).getContext('2d', { alpha: false })), [0, 0, 0, 255]);
  const source = filled('red', 2, 1), ctx = context();
  source.clearRect(1, 0, 1, 1);
  ctx.patternQuality = 'nearest';
  ctx.drawImage(source.canvas, 0, 0, 20, 10);
  assert.deepEqual([pixel(ctx, 9), pixel(ctx, 10)], [RED, CLEAR]);
});

test('DOMMatrix composes, inverts and reads CSS', () => {
  const matrix = new DOMMatrix().translate(10, 20).rotate(90).scale(2);
  assert.equal(`${matrix}`, 'matrix(0, 2, -2, 0, 10, 20)');
  assert.equal(`${new DOMMatrix('translate(10px, 20px) rotate(0.25turn) scale(200%)')}`, `${matrix}`);
  assert.deepEqual(matrix.inverse().transformPoint({ x: 8, y: 22 }).toJSON(), { x: 1, y: 1, z: 0, w: 1 });
  assert.deepEqual([matrix.is2D, matrix.rotate(90, 0, 0).is2D, matrix.scale(0).inverse().a], [true, false, NaN]);
  const ctx = context();
  ctx.setTransform(matrix);
  assert.equal(`${ctx.getTransform()}`, `${matrix}`);
});

test('a NUL takes no room in text, and spoils a keyword', () => {
  const ctx = context();
  ctx.textAlign = 'end\0';
  assert.deepEqual([ctx.measureText('\0').width, ctx.textAlign], [0, 'start']);
  assert.equal(ctx.measureText('1\x002').width, ctx.measureText('12').width);
});

test('each path call, on a context or a Path2D, draws what its SVG data does', () => {
  const quarter = Math.PI / 2, calls = [
    ['lineTo', [30, 9], 'L30 9'],
    ['quadraticCurveTo', [35, 3, 28, 30], 'Q35 3 28 30'],
    ['bezierCurveTo', [35, 3, 9, 20, 28, 30], 'C35 3 9 20 28 30'],
    ['rect', [9, 12, 20, 7], 'M9 12h20v7h-20z'],
    ['roundRect', [9, 8, 24, 20, [0, { x: 9, y: 4 }, 0, 6]], 'M9 8h15a9 4 0 0 1 9 4v16h-18a6 6 0 0 1-6-6z'],
    ['arc', [20, 18, 12, 0, quarter, true], 'L32 18A12 12 0 1 0 20 30'],
    ['ellipse', [20, 18, 12, 6, quarter, 0, quarter, true], 'L20 30A6 12 0 1 0 14 18'],
    ['arcTo', [30, 2, 30, 30, 12], 'L18 2A12 12 0 0 1 30 14'],
  ];
  function filledWith(draw) {
    const ctx = context(40, 40);
    draw(ctx);
    return ctx.getImageData(0, 0, 40, 40).data;
  }
  for (const [name, values, data] of calls) {
    const build = (path) => path.moveTo(2, 2) ?? path[name](...values) ?? path.lineTo(2, 38) ?? path;
    const want = filledWith((ctx) => ctx.fill(new Path2D(`M2 2${data}L2 38`)));
    for (const draw of [(ctx) => build(ctx).fill(), (ctx) => ctx.fill(build(new Path2D()))]) {
      assert.ok(filledWith(draw).every((level, i) => Math.abs(level - want[i]) < 32), name);
    }
  }
});
