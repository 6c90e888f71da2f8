'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const test = require('node:test');
const { createCanvas } = require('canvas');
const { assertGolden } = require('canvas/test');
const dashboards = require('./dashboards');
const { project } = require('./support');

/** Records `draw()`, and gives a function from an edit to the causes of its failure, without their places. */
function recorded(t, draw) {
  const { at } = project(t), golden = at('g.png');
  process.env.CELTREE_UPDATE = '1';
  try {
    assertGolden(draw(), golden);
  } finally {
    delete process.env.CELTREE_UPDATE;
  }
  assertGolden(draw(), golden);
  const causes = (edit) => {
    let message = '';
    assert.throws(() => assertGolden(draw(edit), golden), (error) => Boolean(message = error.message));
    const whole = Number(/differs in (\d+) px/.exec(message)[1]);
    return [...message.matchAll(/^ {2}(.*) \((\d+) px\)$/gm)].map(([, cause, pixels]) => {
      assert.ok(Number(pixels) <= whole, message);
      return cause.replace(/ at \S+:\d+/, '');
    });
  };
  return Object.assign(causes, { manifest: at('g.manifest') });
}

const drawing = (draw, width = 200, height = 100) => (edit) => {
  const canvas = createCanvas(width, height);
  draw(canvas.getContext('2d'), edit);
  return canvas;
};

for (const [name, draw] of Object.entries(dashboards)) {
  test(`the first line of each failure of a ${name} dashboard is its edit`, (t) => {
    const causes = recorded(t, draw);
    const [, before, after] = /^fill\(\): height ([\d.]+) → ([\d.]+)$/.exec(causes('datum')[0]);
    assert.ok(Math.abs(after / before - 70 / 50) < 0.01);
    assert.match(causes('point')[0], /^stroke\(\): point 3 \(([\d.]+), [\d.]+\) → \(\1, [\d.]+\)$/);
    assert.match(causes('series')[0], /^fill\(\) and [345] more like it: added$/);
    assert.match(causes('colour').join('\n'), /^fill\(\) and [34] more like it: fillStyle #3366cc → #cc2233$/);
    assert.deepEqual(causes('title'), ['fillText("Revenue"): text Sales → Revenue']);
    assert.doesNotMatch(causes('series').join('\n'), /clip\(|bitmap|\d{8}/);
  });
}

test('a clip is a cause only if it cuts something', (t) => {
  const causes = recorded(t, drawing((ctx, edit) => {
    ctx.rect(2, 2, edit === 'cuts' ? 30 : edit ? 150 : 196, 96);
    ctx.clip();
    ctx.fillRect(10, 10, 40, edit === 'idle' ? 60 : 40);
  }));
  assert.deepEqual(causes('idle'), ['fillRect(10, 10, 40, 60): height 40 → 60']);
  assert.deepEqual(causes('cuts'), ['clip(): width 196 → 30']);
});

test('draws that move alike are one line, and those that each go their own way are few', (t) => {
  const causes = recorded(t, drawing((ctx, edit) => {
    if (edit === 'alike') ctx.translate(0, 5);
    ctx.fillText('A', 5, 80);
    for (let i = 0; i < 9; i++) ctx.fillRect(20 * i + (edit === 'apart' ? i + 1 : 0), 10, 10, 30 - i);
  }));
  assert.deepEqual(causes('alike'), ['fillRect(0, 15, 10, 30) and 9 more like it: y 10 → 15']);
  assert.match(causes('apart').slice(3).join('\n'), /^fillRect\(.*\) and 5 more: moved or resized$/);
});

test('a canvas that is drawn many times, scaled and cropped, is blamed once by its own draws', (t) => {
  const stamp = drawing((ctx, edit) => {
    ctx.fillStyle = edit ? 'red' : 'blue';
    ctx.fillRect(22, 2, 6, 6);
  }, 40, 10);
  const causes = recorded(t, drawing((ctx, edit) => {
    const source = stamp(edit);
    for (let i = 0; i < 4; i++) ctx.drawImage(source, 20, 0, 10, 10, 40 * i, 50, 30, 30);
  }));
  assert.deepEqual(causes(true), ['fillRect(22, 2, 6, 6): fillStyle #0000ff → #ff0000']);
});

test('a dense chart has a small manifest, which still finds one dot', (t) => {
  for (const radius of [() => 3, (i) => 1 + (i % 7) / 3]) {
    const causes = recorded(t, drawing((ctx, edit) => {
      for (let i = 0; i < 5000; i++) {
        ctx.beginPath();
        ctx.arc(20 + ((i * 37.3) % 1100), 20 + ((i * 91.7) % 550) + (edit && i === 2500 ? 4 : 0), radius(i), 0, 7);
        ctx.fill();
      }
    }, 1200, 600));
    assert.ok(fs.statSync(causes.manifest).size < 500000);
    const [, before, after] = /^fill\(\): y ([\d.]+) → ([\d.]+)$/.exec(causes(true).join('\n'));
    assert.equal(Math.round(after - before), 4);
  }
});
