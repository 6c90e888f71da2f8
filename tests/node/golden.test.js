'use strict';

const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const test = require('node:test');
const { loadImage } = require('canvas');
const { assertGolden } = require('canvas/test');
const { commandOf, context, filled, project } = require('./support');

const GAME = `exports.draw = (ctx, title) => {
  ctx.fillStyle = '#eeeeee';
  ctx.fillRect(0, 0, 120, 60);
  ctx.save();
  ctx.translate(0, 40);
  ctx.fillStyle = '#008800';
  for (let i = 0; i < 5; i++) ctx.fillRect(5 + 20 * i, 0, 10, 10);
  ctx.restore();
  ctx.fillStyle = '#112233';
  ctx.fillText(title, 10, 20);
  ctx.beginPath();
  ctx.arc(30, 20, 15, 0, 6);
  ctx.stroke();
};
`;
const CHECK = `const { assertGolden } = require('canvas/test');
for (const title of process.argv.slice(2)) {
  const canvas = require('canvas').createCanvas(120, 60);
  require('./game').draw(canvas.getContext('2d'), title);
  try { assertGolden(canvas, 'golden/' + title + '.png'); } catch (error) { console.log(error.message); process.exitCode = 1; }
}`;
const RECOLORED = GAME.replace('#112233', '#cc2233');
const BLAME = 'fillText("Score") at game.js:10: fillStyle #112233 → #cc2233';

function recorded(t, ...titles) {
  const folder = project(t, { 'game.js': GAME, 'check.js': CHECK });
  const check = (variables) => folder.node(['check.js', ...titles], variables);
  assert.deepEqual(check({ CELTREE_UPDATE: '1' }), { status: 0, output: '' });
  return { ...folder, check };
}

const causesIn = (output) => [...output.matchAll(/^ {2}(.*) \(\d+ px\)$/gm)].map(([, cause]) => cause);

test('a failure names the call, the change and the line, and no bystander', (t) => {
  const { check, write } = recorded(t, 'Score');
  const edits = [
    ['#112233', '#cc2233', BLAME],
    ['#112233', '#112234', 'fillText("Score") at game.js:10: fillStyle #112233 → #112234'],
    ['(title', "('Lives'", 'fillText("Lives") at game.js:10: text Score → Lives'],
    ['#008800', '#0000ff', 'fillRect(5, 40, 10, 10) at game.js:7 and 4 more like it: fillStyle #008800 → #0000ff'],
    ['  ctx.stroke', '  ctx.lineWidth = 3; ctx.stroke', 'stroke() at game.js:13: lineWidth 1 → 3'],
    ['  ctx.save();', '  ctx.save(); ctx.strokeRect(1, 1, 50, 50);', 'strokeRect(1, 1, 50, 50) at game.js:4: added'],
    ['let i = 0', 'let i = 1', 'fillRect(5, 40, 10, 10): removed'],
    ['10, 20)', '12, 20)', 'fillText("Score") at game.js:10: x 10 → 12'],
    ["ctx.fillStyle = '#112233';\n  ctx.fillText(title, 10, 20);",
      "ctx.save(); ctx.fillStyle = '#cc2233';\n  ctx.fillText(title, 10, 20); ctx.restore();", BLAME],
  ];
  for (const [before, after, cause] of edits) {
    write('game.js', GAME.replace(before, after));
    const { status, output } = check();
    assert.deepEqual([status, causesIn(output)], [1, [cause]], output);
  }
});

test('moving code about changes no manifest', (t) => {
  const { check, read, write } = recorded(t, 'Score'), manifest = read('golden/Score.manifest');
  write('other.js', `\n\n${GAME}`);
  write('game.js', "exports.draw = (ctx, title) => { ctx.save(); require('./other').draw(ctx, title); ctx.restore(); };");
  assert.equal(check({ CELTREE_UPDATE: '1' }).status, 0);
  assert.equal(read('golden/Score.manifest'), manifest);
});

test('a missing golden fails, and leaves the picture until it is recorded', (t) => {
  const { at, node } = project(t, { 'game.js': GAME, 'check.js': CHECK });
  assert.match(node(['check.js', 'a']).output, /golden\/a\.png.*CELTREE_UPDATE=1/s);
  assert.deepEqual(fs.readdirSync(at('golden')), ['a.actual.png']);
  node(['check.js', 'a'], { CELTREE_UPDATE: '1' });
  assert.deepEqual(fs.readdirSync(at('golden')), ['a.manifest', 'a.png']);
});

test('the report groups the failures of one edit, and a pass replaces its failure', (t) => {
  const { at, check, write } = recorded(t, 'Score', 'Lives');
  const merged = (format) => require('node:child_process').spawnSync(process.env.CELTREE, ['merge', at('report'), format, '-'], { encoding: 'utf8' }).stdout;
  write('game.js', RECOLORED);
  check({ CELTREE_REPORT: 'report' });
  assert.equal(merged('--markdown').split('fillText at game.js:10').length, 2, merged('--markdown'));
  assert.match(merged('--markdown'), /2 shots/);
  write('game.js', GAME);
  check({ CELTREE_REPORT: 'report' });
  assert.doesNotMatch(merged('--markdown'), /fillText/);
});

test('a copy that is installed as celtree checks the canvases of one that is installed as canvas', (t) => {
  const { check, write } = recorded(t, 'Score');
  write('check.js', CHECK.replace('canvas/test', 'celtree/test'));
  write('game.js', RECOLORED);
  assert.deepEqual(causesIn(check().output), [BLAME]);
});

test('a font that is registered under another name is blamed when its file changes', (t) => {
  const game = `require('canvas').registerFont('hero.ttf', { family: 'Hero' });\n${GAME.replace('ctx.fillText', "ctx.font = '20px Hero'; ctx.fillText")}`;
  const { at, node } = project(t, { 'game.js': game, 'check.js': CHECK });
  const use = (family) => fs.copyFileSync(execFileSync('fc-match', ['-f', '%{file}', family], { encoding: 'utf8' }), at('hero.ttf'));
  use('serif');
  assert.equal(node(['check.js', 'Score'], { CELTREE_UPDATE: '1' }).status, 0);
  use('monospace');
  const { output } = node(['check.js', 'Score']);
  assert.deepEqual(causesIn(output), ['hero.ttf changed'], output);
});

const RUNNERS = {
  Jest: {
    command: [commandOf('jest', 'bin/jest.js'), '--no-cache', '--no-watchman'],
    source: (game) => game,
    test: `/** @jest-environment jsdom */
      require('canvas/test');
      test('score', () => {
        const canvas = Object.assign(document.createElement('canvas'), { width: 120, height: 60 });
        require('./game').draw(canvas.getContext('2d'), 'Score');
        expect(canvas).toMatchGolden('golden/x.png');
      });`,
  },
  Vitest: {
    command: [commandOf('vitest', 'vitest.mjs'), 'run'],
    source: (game) => game.replace('exports.draw', 'export const draw'),
    test: `import { expect, test } from 'vitest';
      import { createCanvas } from 'canvas';
      import { assertGolden } from 'canvas/test';
      import { draw } from './game';
      test('score', () => {
        const canvas = createCanvas(120, 60);
        draw(canvas.getContext('2d'), 'Score');
        expect(canvas).toMatchGolden('golden/x.png');
        assertGolden(canvas, 'golden/y.png');
      });`,
  },
};

for (const [name, runner] of Object.entries(RUNNERS)) {
  test(`${name} records under its own flag, and blames the line as it is written`, (t) => {
    const { node, read, write } = project(t, { 'game.js': runner.source(GAME), 'game.test.js': runner.test });
    const recording = node([...runner.command, '-u']);
    assert.equal(recording.status, 0, recording.output);
    write('game.js', runner.source(RECOLORED));
    const { status, output } = node(runner.command, { CELTREE_REPORT: 'report' });
    assert.ok(status === 1 && output.includes(BLAME), output);
    assert.ok(read('report/index.html').includes('game.js:10'));
  });
}

test('every page of a PDF has a golden, and so has a page that is gone', (t) => {
  const { at, node } = project(t, { 'check.js': `const canvas = require('canvas').createCanvas(20, 20, 'pdf'), ctx = canvas.getContext('2d');
process.argv.slice(2).forEach((color, i) => { if (i) ctx.addPage(); ctx.fillStyle = color; ctx.fillRect(0, 0, 9, 9); });
require('canvas/test').assertGolden(canvas, 'doc.png');` });
  const check = (colors, variables) => node(['check.js', ...colors.split(' ')], variables);
  assert.equal(check('red lime blue', { CELTREE_UPDATE: '1' }).status, 0);
  assert.equal(check('red lime blue').status, 0);
  assert.match(check('navy lime blue').output, /doc\.png: differs in 81 px/);
  assert.match(check('red navy blue').output, /doc@page-2\.png: differs in 81 px/);
  assert.match(check('red lime blue red').output, /doc@page-4\.png is missing/);
  assert.match(check('red lime').output, /doc@page-3\.png: the document has lost this page/);
  assert.equal(check('red', { CELTREE_UPDATE: '1' }).status, 0);
  assert.ok(!fs.existsSync(at('doc@page-2.png')) && !fs.existsSync(at('doc@page-3.manifest')));
});

test('a golden with the name of a failure\'s picture is neither removed nor replaced', (t) => {
  const { at, check, write } = recorded(t, 'Score.diff', 'Score.actual', 'Score');
  const kept = () => ['diff', 'actual'].map((kind) => fs.readFileSync(at(`golden/Score.${kind}.png`)));
  const before = kept();
  assert.equal(check().status, 0);
  write('game.js', RECOLORED);
  assert.match(check().output, /Score\.actual\.png is not the picture of an earlier failure/);
  assert.deepEqual(kept(), before);
});

test('goldens of an older edition are counted, and an update makes them exact', (t) => {
  const { check, read, write } = recorded(t, 'Score', 'Lives');
  for (const name of ['Score', 'Lives']) write(`golden/${name}.manifest`, read(`golden/${name}.manifest`).replace(/"edition": \d+/, '"edition": 1'));
  assert.match(check().output, /^celtree: 2 goldens are of an older edition/);
  assert.deepEqual(check({ CELTREE_UPDATE: '1' }), { status: 0, output: '' });
  assert.deepEqual(check(), { status: 0, output: '' });
});

function record(subject, golden) {
  process.env.CELTREE_UPDATE = '1';
  try {
    assertGolden(subject, golden);
  } finally {
    delete process.env.CELTREE_UPDATE;
  }
}

test("a canvas, an image, its pixels and its file's bytes are one subject", async (t) => {
  const golden = project(t).at('x.png'), ctx = filled('rgb(10 200 30 / 50%)'), { canvas } = ctx;
  const forms = async () => [canvas, ctx, ctx.getImageData(0, 0, 20, 10), canvas.toBuffer(), canvas.toBuffer('image/webp'), await loadImage(canvas.toBuffer())];
  record(canvas.toBuffer(), golden);
  for (const subject of await forms()) assertGolden(subject, golden);
  ctx.fillRect(3, 3, 1, 1);
  for (const subject of await forms()) assert.throws(() => assertGolden(subject, golden), /differs in 1 px/);
  assert.throws(() => assertGolden(Buffer.from('no picture'), golden), { name: 'Error' });
  assert.throws(() => assertGolden('x.png', golden), TypeError);
});

test("the options are the command's, and a wrong one is an error", (t) => {
  const golden = project(t).at('x.png'), ctx = filled('#808080');
  record(ctx, golden);
  ctx.fillStyle = '#828080';
  ctx.fillRect(2, 2, 2, 2);
  for (const subject of [ctx, ctx.canvas.toBuffer()]) {
    for (const options of [{ tolerance: 2 }, { threshold: 0.05 }, { maxPixels: 4 }, { maxPixels: '2%' }, { ignore: [[2, 2, 2, 1], [2, 3, 2, 1]] }]) {
      assertGolden(subject, golden, options);
    }
    for (const options of [{ tolerance: 1 }, { maxPixels: 3 }, { maxPixels: '1%' }, { ignore: [[2, 2, 2, 1]] }, { ignoreAntialiasing: true }]) {
      assert.throws(() => assertGolden(subject, golden, options), /differs in [24] px/);
    }
    assert.throws(() => assertGolden(subject, golden, { ignore: [[0, 0, 20, 10]] }), /every pixel is ignored/);
  }
  for (const options of [{ tolerence: 1 }, { tolerance: 256 }, { tolerance: NaN }, { maxPixels: 'few' }, { ignore: ['hud'] }, { ignore: [1, 2, 3, 4] }]) {
    assert.throws(() => assertGolden(ctx, golden, options), { name: 'TypeError', message: new RegExp(Object.keys(options)[0]) });
  }
});

test('a second picture does not replace the one that this run has recorded', (t) => {
  const golden = project(t).at('x.png');
  record(filled('red'), golden);
  record(filled('red'), golden);
  assert.throws(() => record(context(), golden), /an earlier check has this golden for a different picture/);
  assertGolden(filled('red'), golden);
});

test("the user's own line is found under a library's deep stack, also after a long loop", (t) => {
  const library = `const deep = (n, act) => (n ? deep(n - 1, act) : act());
    exports.dots = (ctx, depth, count) => deep(depth, () => {
      ctx.clearRect(0, 0, 1, 1);
      for (let i = 0; i < count; i++) ctx.fillRect(count > 1 ? 1 : 5, 1, 1, 1);
    });`;
  const script = `const { assertGolden } = require('canvas/test'), { dots } = require('charts'), ctx = require('canvas').createCanvas(9, 9).getContext('2d');
    dots(ctx, +process.argv[2], 1000);
    ctx.fillStyle = process.argv[3]; dots(ctx, +process.argv[2], 1);
    try { assertGolden(ctx, process.argv[2] + '.png'); } catch (error) { console.log(error.message); }`;
  const { node } = project(t, { 'node_modules/charts/index.js': library, 'check.js': script });
  for (const depth of ['0', '40', '300']) {
    node(['check.js', depth, 'red'], { CELTREE_UPDATE: '1' });
    assert.match(node(['check.js', depth, 'blue']).output, /fillRect\(5, 1, 1, 1\) at check\.js:3:/);
  }
});

for (const [name, file, command] of [['bun', 'bin/bun.exe', ['run']], ['deno', 'deno', ['run', '-A']]]) {
  test(`${name} draws, records and names the line`, { skip: !commandOf(name, file) }, (t) => {
    const { read, run, write } = project(t, { 'package.json': '{"type": "commonjs"}', 'game.js': GAME, 'check.js': CHECK });
    const check = (variables) => run(commandOf(name, file), [...command, 'check.js', 'Score'], { DENO_NO_UPDATE_CHECK: '1', DO_NOT_TRACK: '1', ...variables });
    assert.deepEqual(check({ CELTREE_UPDATE: '1' }), { status: 0, output: '' });
    write('game.js', RECOLORED);
    const { output } = check({ CELTREE_REPORT: 'report' });
    assert.deepEqual(causesIn(output), [BLAME], output);
    assert.ok(read('report/index.html').includes('game.js:10'));
  });
}

test('an update spares art that the test has loaded, but not its own golden', (t) => {
  const art = filled('#00f').canvas.toBuffer();
  const folder = project(t, {
    'hero.png': art,
    'check.js': `const { assertGolden } = require('canvas/test');
const { createCanvas, Image } = require('canvas');
const [source, golden, colour] = process.argv.slice(2), ctx = createCanvas(9, 9).getContext('2d');
ctx.drawImage(Object.assign(new Image(), { src: source }), 0, 0);
ctx.fillStyle = colour;
ctx.fillRect(0, 0, 2, 2);
assertGolden(ctx.canvas, golden);`,
  });
  const update = (...words) => folder.node(['check.js', ...words], { CELTREE_UPDATE: '1' });
  fs.symlinkSync('.', folder.at('link'));
  for (const golden of ['hero.png', 'link/hero.png']) assert.match(update('hero.png', golden, 'red').output, /hero\.png was loaded as an image/);
  assert.deepEqual(fs.readFileSync(folder.at('hero.png')), art);
  assert.deepEqual(update('hero.png', 'own.png', 'red'), { status: 0, output: '' });
  assert.deepEqual(update('own.png', 'own.png', 'lime'), { status: 0, output: '' });
});

test('two goldens whose names differ only in case are refused', (t) => {
  const folder = project(t, {
    'check.js': `const { assertGolden } = require('celtree/test'), { createCanvas } = require('celtree');
      for (const name of ['Hero.png', 'hero.png']) assertGolden(createCanvas(2, 2), name);`,
  });
  assert.match(folder.node(['check.js'], { CELTREE_UPDATE: '1' }).output, /hero\.png: differs only in case from Hero\.png/);
  assert.deepEqual(fs.readdirSync(folder.at('.')).filter((name) => name.endsWith('.png')), ['Hero.png']);
});

test("a manifest names librsvg only if the canvas draws an SVG, and a font from the repository's other folders relatively", (t) => {
  const folder = project(t, {
    'check.js': `const { assertGolden } = require('celtree/test'), { createCanvas, Image, registerFont } = require('celtree');
      const src = Buffer.from("<svg xmlns='http://www.w3.org/2000/svg' width='4' height='4'><circle r='3'/></svg>");
      const drawn = createCanvas(9, 9), plain = createCanvas(9, 9);
      for (const name of ['.git', 'game']) require('node:fs').mkdirSync(name);
      process.chdir('game');
      drawn.getContext('2d').drawImage(Object.assign(new Image(), { src }), 0, 0);
      assertGolden(drawn, 'drawn.png');
      registerFont('../letters.ttf', { family: 'Letters' });
      Object.assign(plain.getContext('2d'), { font: '9px Letters' }).fillText('A', 0, 8);
      assertGolden(plain, 'plain.png');`,
    'letters.ttf': fs.readFileSync(execFileSync('fc-match', ['-f', '%{file}', 'monospace'], { encoding: 'utf8' })),
  });
  assert.deepEqual(folder.node(['check.js'], { CELTREE_UPDATE: '1' }), { status: 0, output: '' });
  const [drawn, plain] = ['drawn', 'plain'].map((name) => JSON.parse(fs.readFileSync(folder.at(`game/${name}.manifest`), 'utf8')));
  assert.match(drawn.libraries.librsvg, /^2\.\d+\.\d+$/);
  assert.equal(plain.libraries.librsvg, undefined);
  assert.deepEqual(plain.settings.fonts, ['../letters.ttf#family=Letters']);
});
