'use strict';

const assert = require('node:assert/strict');
const { once } = require('node:events');
const test = require('node:test');
const { Worker } = require('node:worker_threads');
const api = require('canvas');
const { context, filled, pixel, project, seeded } = require('./support');

const ROUNDS = Number(process.env.ROUNDS ?? 60);

function oddValues(ctx) {
  const detached = new api.ImageData(2, 2);
  structuredClone(detached.data.buffer, { transfer: [detached.data.buffer] });
  return [
    undefined, null, true, NaN, Infinity, -Infinity, 1e308, -1e308, 5e-324, 2 ** 31, -(2 ** 31), 2 ** 31 - 1, 1e9, 1e-9, 40000, 1n, Symbol('x'),
    '', '\0', '\ud800', 'x'.repeat(3000), 'evenodd', 'red', 'copy', 'round', 'blur(1e30px)', '1e30px serif', '1e9px', 'M0 0L1e300 5z', 'repeat',
    [], [1e-30, 1e-30], [1, NaN], {}, { a: 1e300, d: 1e-300 }, Object.create(null), () => {}, new Uint8ClampedArray(16), detached,
    new api.ImageData(3, 3), new api.Path2D('M1 1h9v9z'), new api.Image(), ctx, ctx.canvas, api.createCanvas(0, 0), filled('red').canvas,
    ctx.createLinearGradient(0, 0, 5, 5), ctx.createPattern(filled('blue').canvas, 'repeat'),
  ];
}

test('no value, given to any member, does more than throw', () => {
  for (let round = 1; round <= ROUNDS; round++) {
    const random = seeded(round * 7919), pick = (list) => list[Math.floor(random() * list.length)];
    const ctx = context(24, 24), odd = oddValues(ctx), value = () => (random() < 0.6 ? 30 * random() - 3 : pick(odd));
    const argument = (_, at) => (at === 0 && random() < 0.4 ? pick(odd) : value());
    const objects = [ctx, ctx, ctx, ctx, ctx, ctx, ...odd.filter((item) => /^\[object (Canvas[GP]|Path2D|Image\])/.test(Object.prototype.toString.call(item)))];
    for (let i = 0; i < 350; i++) {
      const object = pick(objects), members = Object.getOwnPropertyDescriptors(Object.getPrototypeOf(object));
      const name = pick(Object.keys(members).filter((key) => key !== 'decode')), { value: method } = members[name];
      try {
        if (method) object[name](...Array.from({ length: method.length + pick([0, 0, 0, 1, 2, 6]) }, argument));
        else object[name] = pick([value(), pick(odd)]);
      } catch (error) {
        assert.match(error.name, /Error$/);
      }
    }
    ctx.canvas.width = 24;
    ctx.fillRect(0, 0, 1, 1);
    assert.deepEqual(pixel(ctx), [0, 0, 0, 255], `round ${round}`);
  }
});

test('limits throw, and leave the canvas usable', () => {
  const ctx = context();
  assert.throws(() => api.createCanvas(1e6, 1), { name: 'RangeError', message: /32,?766/ });
  assert.throws(() => ctx.getImageData(0, 0, 1e5, 1e5), RangeError);
  assert.throws(() => ctx.setLineDash((function* () { for (;;) yield 1; })()), RangeError);
  assert.throws(() => { for (;;) ctx.save(); }, RangeError);
  ctx.canvas.width = 1e9;
  assert.equal(ctx.canvas.width, 1e9);
  assert.throws(() => ctx.canvas.toBuffer(), RangeError);
  ctx.canvas.width = 5;
  ctx.fillRect(0, 0, 1, 1);
  assert.deepEqual(pixel(ctx), [0, 0, 0, 255]);
});

test('worker threads draw the same as this one, and may be ended at any time', async () => {
  const draw = ({ createCanvas }) => {
    const ctx = createCanvas(200, 200).getContext('2d');
    for (let i = 0; i < 50; i++) ctx.strokeText(`Line ${i}`, i, 4 * i);
    ctx.canvas.toBuffer(() => {});
    return ctx.canvas.toDataURL();
  };
  const start = (code) => new Worker(`const api = require(${JSON.stringify(require.resolve('canvas'))}), draw = ${draw};
    require('node:worker_threads').parentPort.postMessage(draw(api)); ${code}`, { eval: true });
  await Promise.all(['', '', 'for (let i = 0; i < 500; i++) draw(api);'].map(async (code) => {
    const worker = start(code);
    const [url] = await once(worker, 'message').finally(() => worker.terminate());
    assert.equal(url, draw(api));
  }));
});

test('memory stays flat in a loop that never yields', (t) => {
  const { status, output } = project(t).node(['-e', `
    const { createCanvas } = require('canvas'), game = createCanvas(64, 64).getContext('2d');
    for (let i = 0; i < 150; i++) {
      const ctx = createCanvas(1024, 1024).getContext('2d');
      ctx.fillRect(0, 0, 1024, 1024);
      game.drawImage(ctx.canvas, 0, 0);
    }
    console.log(process.resourceUsage().maxRSS / 1024);`]);
  assert.equal(status, 0, output);
  assert.ok(Number(output) < 350, `${output} MB of the 1,200 that were used`);
});
