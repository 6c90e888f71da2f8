// Golden tests of a canvas. From when this is loaded, each draw remembers its source line.
'use strict';

const { AssertionError } = require('node:assert');
const path = require('node:path');
const { batch } = require('./src/batch');
const { toFileName } = require('./src/canvas');
const { findSource } = require('./src/image');
const { native } = require('./src/native');
const { locate } = require('./src/source-line');

batch.locate = locate;

/** This module in a second copy of the package, if one is installed as `canvas`. Its canvases are its own. */
function findTwin() {
  try {
    return require('canvas/package.json').name === 'celtree' && require.resolve('canvas/test') !== __filename ? require('canvas/test') : null;
  } catch {
    return null;
  }
}

const twin = findTwin();
const runnerExpect = globalThis[Symbol.for('expect-global')] ?? globalThis.expect;

function isUpdating(state) {
  const { _updateSnapshot, snapshotUpdateState } = state?.snapshotState ?? {};
  return process.env.CELTREE_UPDATE === '1' || (snapshotUpdateState ?? _updateSnapshot) === 'all'
    || process.execArgv.includes('--test-update-snapshots');
}

const quote = (word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** A command that records the goldens of this test file again. */
function acceptCommand(state) {
  const file = quote(path.relative('', state?.testPath ?? process.argv[1] ?? ''));
  if (process.env.VITEST) return `npx vitest run ${file} -u`;
  return process.env.JEST_WORKER_ID ? `npx jest ${file} -u` : `CELTREE_UPDATE=1 node ${file}`;
}

let olderGoldens = 0;

function tellOfOlderGoldens() {
  if (olderGoldens === 0) return;
  const [are, them] = olderGoldens === 1 ? [' is', 'it'] : ['s are', 'them'];
  process.stderr.write(`celtree: ${olderGoldens} golden${are} of an older edition, and may differ by antialiasing; `
    + `CELTREE_UPDATE=1 or the runner's update flag makes ${them} exact again\n`);
  olderGoldens = 0;
}

// Jest and Vitest end a test file without ending its process. Neither takes a hook from inside a test.
try {
  (globalThis.afterAll ?? globalThis.__vitest_index__?.afterAll)(tellOfOlderGoldens);
} catch {
  process.once('exit', tellOfOlderGoldens);
}

/** Why the canvas does not match, or undefined if it does. */
function verify(canvas, golden, state) {
  const surface = findSource(canvas?.canvas ?? canvas);
  if (!surface?.isCanvas) throw new TypeError('a golden is compared with a canvas or its context');
  const file = toFileName(golden), report = process.env.CELTREE_REPORT || undefined;
  const subject = surface.type === 'pdf' ? [...surface.pages, surface.pixels()] : surface.pixels();
  const result = native.verifyGolden(subject, file, isUpdating(state) ? 1 : 0, acceptCommand(state), report);
  if (typeof result === 'string') return result;
  olderGoldens += result;
  return undefined;
}

const isTwins = (canvas) => twin !== null && findSource(canvas?.canvas ?? canvas) === undefined;

function assertGolden(canvas, golden) {
  if (isTwins(canvas)) return twin.assertGolden(canvas, golden);
  const message = verify(canvas, golden, runnerExpect?.getState?.());
  if (message !== undefined) throw new AssertionError({ message, operator: 'assertGolden', stackStartFn: assertGolden });
}

function toMatchGolden(canvas, golden) {
  if (isTwins(canvas)) return twin.toMatchGolden.call(this, canvas, golden);
  if (this.isNot) throw new TypeError('toMatchGolden cannot be used with .not');
  const message = verify(canvas, golden, this);
  return { pass: message === undefined, message: () => message };
}

runnerExpect?.extend?.({ toMatchGolden });

module.exports = { assertGolden, toMatchGolden };
