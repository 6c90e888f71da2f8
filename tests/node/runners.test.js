// Goldens that are named after their tests, and the report's commands, under each runner.
'use strict';

const assert = require('node:assert/strict');
const fs = require('node:fs');
const { describe, test } = require('node:test');
const { commandOf, project } = require('./support');

const SQUARE = `const square = (color) => {
  const canvas = createCanvas(9, 9), ctx = canvas.getContext('2d');
  ctx.fillStyle = color;
  ctx.fillRect(0, 0, 9, 9);
  return canvas;
};`;

const RUNNERS = {
  'node:test': {
    command: ['--test'],
    update: { variables: { CELTREE_UPDATE: '1' } },
    filter: '--test-name-pattern',
    head: `const { describe, it } = require('node:test'), { createCanvas } = require('celtree');
      const { assertGolden: match } = require('celtree/test');`,
  },
  Jest: {
    command: [commandOf('jest', 'bin/jest.js'), '--no-watchman'],
    update: { flags: ['-u'] },
    filter: '-t',
    head: `const { createCanvas } = require('celtree');
      require('celtree/test');
      const match = (subject, ...rest) => expect(subject).toMatchGolden(...rest);`,
  },
  Vitest: {
    command: [commandOf('vitest', 'vitest.mjs'), 'run'],
    update: { flags: ['-u'] },
    filter: '-t',
    head: `import { describe, expect, it } from 'vitest';
      import { createCanvas } from 'celtree';
      import 'celtree/test';
      const match = (subject, ...rest) => expect(subject).toMatchGolden(...rest);`,
  },
};

function open(t, runner) {
  const folder = project(t, { 'vitest.config.mjs': 'export default {};' });
  const write = (name, tests) => folder.write(name, `${runner.head}\n${SQUARE}\n${tests}`);
  const check = (flags = [], variables = {}) => folder.node([...runner.command, ...flags], variables);
  const update = (flags = []) => check([...flags, ...(runner.update.flags ?? [])], runner.update.variables);
  const pictures = (name) => folder.list(name).filter((file) => /(?<!\.actual|\.diff)\.png$/.test(file));
  return { ...folder, write, check, update, pictures };
}

function assertPasses({ status, output }) {
  assert.equal(status, 0, output);
  return output;
}

function namesAndObsoletes(t, runner) {
  const { at, check, pictures, update, write } = open(t, runner);
  const kept = `describe('bar', () => { it('is red', async () => { match(square('red')); await null; match(square('blue'), { tolerance: 1 }); }); });
    it('hp < 5', () => match(square('red')));
    it('hp > 5', () => match(square('blue')));`;
  write('a.test.js', `${kept} it('old', () => match(square('red').toBuffer())); it('slow', () => match(square('red')));`);
  write('b.test.js', "it('gone', () => match(square('red')));");
  assertPasses(update());
  const all = pictures('a.test.js-goldens');
  assert.deepEqual(all.map((name) => name.replace(/_\w{8}/, '_#')), ['bar-is-red.2.png', 'bar-is-red.png', 'hp-5_#.png', 'hp-5_#.png', 'old.png', 'slow.png']);

  write('a.test.js', `${kept} it.skip('slow', () => match(square('red')));`);
  fs.rmSync(at('b.test.js'));
  fs.writeFileSync(at('a.test.js-goldens/mine.png'), require('celtree').createCanvas(1, 1).toBuffer());
  assert.doesNotMatch(assertPasses(update([runner.filter, 'hp'])), /obsolete/);
  assert.match(assertPasses(check()), /2 goldens are obsolete;.*\n.* a\.test\.js-goldens\/old\.png\n.* b\.test\.js-goldens\/gone\.png/);
  assert.deepEqual(pictures('a.test.js-goldens'), [...all, 'mine.png'].sort());
  assertPasses(update());
  assert.deepEqual(pictures('a.test.js-goldens'), [...all.filter((name) => name !== 'old.png'), 'mine.png'].sort());
  assert.ok(!fs.existsSync(at('b.test.js-goldens')));
}

function sharedGoldens(t, runner) {
  const { update, write } = open(t, runner);
  const use = (name, color, golden) => `it('${name}', () => match(square('${color}'), '${golden}'));`;
  write('a.test.js', use('a', 'red', 'same.png') + use('b', 'red', 'across.png') + use('c', 'red', 'within.png') + use('d', 'blue', 'within.png'));
  write('b.test.js', use('a', 'red', 'same.png') + use('b', 'blue', 'across.png'));
  const { status, output } = update();
  assert.equal(status, 1, output);
  assert.match(output, /an earlier check has this golden for a different picture.*\n.*within\.png/);
  assert.match(output, /an earlier check, in [ab]\.test\.js, has this golden for a different picture.*\n.*across\.png/);
  assert.doesNotMatch(output, /same\.png: /);
}

function reportCommands(t, runner) {
  const { at, check, read, run, update, write } = open(t, runner);
  const files = { 'a.test.js': ['one', 'two', "it's, odd"], 'sub dir/b+.test.js': ['three'], 'c.test.js': ['four'] };
  const source = (name, color) => `it("${name}", () => match(square('${color}'), "g/${name}.png"));`;
  const draw = (color) => Object.entries(files).forEach(([file, names]) => write(file, names.map((name) => source(name, color)).join('')));
  const goldens = Object.values(files).flat(), bytes = () => goldens.map((name) => fs.readFileSync(at(`g/${name}.png`)).toString('hex'));
  const results = () => {
    check([], { CELTREE_REPORT: 'report' });
    return JSON.parse(read('report/celtree-results.json')).run;
  };
  fs.mkdirSync(at('.git'));
  draw('red');
  assertPasses(update());
  const before = bytes(), changed = () => goldens.filter((_, i) => bytes()[i] !== before[i]);
  draw('blue');
  run('sh', ['-c', results().shots.find(({ golden }) => golden === "g/it's, odd.png").accept]);
  assert.deepEqual(changed(), ["it's, odd"]);

  files['a.test.js'].shift();
  delete files['c.test.js'];
  fs.rmSync(at('c.test.js'));
  draw('blue');
  const { accept, shots } = results();
  assert.deepEqual(shots.map(({ golden }) => golden).sort(), ["g/it's, odd.png", 'g/three.png', 'g/two.png']);
  assert.match(run(process.env.CELTREE, ['merge', 'report']).output, /3 shots: 1 passed, 2 failed/);
  // The report has not shown this change, so its command must not accept it.
  files['a.test.js'].push('one');
  draw('blue');
  run('sh', ['-c', accept]);
  assert.deepEqual(changed(), ['two', "it's, odd", 'three']);
}

for (const [name, runner] of Object.entries(RUNNERS)) {
  describe(name, () => {
    test('goldens are named after their tests, and obsolete ones go after a full run', (t) => namesAndObsoletes(t, runner));
    test('two different pictures cannot be recorded to one golden', (t) => sharedGoldens(t, runner));
    test("the report's commands accept what they show and no more, and deleted tests leave it", (t) => reportCommands(t, runner));
  });
}

test('a test that is tried again keeps its golden, and concurrent tests keep theirs', (t) => {
  const sources = {
    Jest: `jest.retryTimes(1); it('again', () => { match(square('red')); expect(tries++).toBe(1); });
      for (const ms of [30, 1]) it.concurrent('after ' + ms, async () => { await sleep(ms); match(square('red')); });`,
    Vitest: `it('again', { retry: 1 }, () => { match(square('red')); expect(tries++).toBe(1); });
      for (const ms of [30, 1]) it.concurrent('after ' + ms, async (own) => { await sleep(ms); own.expect(square('red')).toMatchGolden(); });`,
  };
  for (const [name, source] of Object.entries(sources)) {
    const { pictures, update, write } = open(t, RUNNERS[name]);
    write('a.test.js', `let tries = 0; const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms)); ${source}`);
    const { output } = update(), isBlind = name === 'Vitest' && require('vitest/package.json').version.startsWith('3.');
    assert.equal(output.includes('a golden needs a path'), isBlind, output);
    assert.deepEqual(pictures('a.test.js-goldens'), [...(isBlind ? [] : ['after-1.png', 'after-30.png']), 'again.png'], output);
  }
});

test('Vitest without isolation reports the results of every file', (t) => {
  const { check, read, write } = open(t, RUNNERS.Vitest);
  for (const name of ['a', 'b', 'c']) write(`${name}.test.js`, "it('x', () => match(square('red')));");
  check(['--no-isolate', '--no-file-parallelism'], { CELTREE_REPORT: 'report' });
  assert.equal(JSON.parse(read('report/celtree-results.json')).run.shots.length, 3);
});
