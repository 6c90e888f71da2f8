// Golden tests of a canvas. From when this is loaded, each draw remembers its source line.
'use strict';

const { AssertionError } = require('node:assert');
const { batch } = require('./src/batch');
const { toFileName } = require('./src/canvas');
const { native } = require('./src/native');
const { toPicture } = require('./src/picture');
const { locate } = require('./src/source-line');
const { FileRun } = require('./src/test/file-run');
const { findRunner } = require('./src/test/runners');
const { checkKeys, isObject } = require('./src/webidl');

const OPTIONS = ['tolerance', 'threshold', 'ignoreAntialiasing', 'maxPixels', 'ignore'];

batch.locate = locate;

function isUpdating(state) {
  const { _updateSnapshot, snapshotUpdateState } = state?.snapshotState ?? {};
  return process.env.CELTREE_UPDATE === '1' || (snapshotUpdateState ?? _updateSnapshot) === 'all'
    || process.execArgv.includes('--test-update-snapshots');
}

/** Other copies of the package, and Jest after `resetModules`, load this again for the same test file. */
const session = (globalThis[Symbol.for('celtree.test')] ??= {
  runner: findRunner(), guard: native.createGuard(), run: undefined, isAwaited: undefined,
});
const { runner } = session;
const runnerState = () => runner.expect?.getState?.();

function currentRun(state) {
  const file = runner.file(state);
  if (session.run && session.run.file === file) return session.run;
  session.run?.finish(isUpdating(state));
  return (session.run = new FileRun(session, file));
}

function awaitEnd() {
  const finish = () => currentRun(runnerState()).finish(isUpdating(runnerState()));
  try {
    runner.onEnd(finish);
    return true;
  } catch {
    // The runner has no such hook, or takes none from inside a test.
    process.once('exit', finish);
    return false;
  }
}

function toSubject(value) {
  const { surface, bytes, width } = toPicture(value);
  if (!surface) return { subject: bytes, width };
  return { subject: surface.type === 'pdf' ? [...surface.pages, surface.pixels()] : surface.pixels() };
}

function nameAfterTest(run, state) {
  const test = run.file && runner.currentTest(state);
  if (!test) throw new TypeError('a golden needs a path, unless Jest, Vitest or node:test can tell which test is running');
  return run.names.next(test);
}

/** Why the subject does not match, or undefined if it does. */
function verify(state, subject, first, second) {
  const hasPath = second !== undefined || (first !== undefined && (!isObject(first) || 'href' in first));
  const options = checkKeys(hasPath ? second : first, OPTIONS, "a golden's options"), run = currentRun(state), picture = toSubject(subject);
  const golden = hasPath && first !== undefined ? toFileName(first) : nameAfterTest(run, state);
  return run.check(picture, golden, JSON.stringify(options), isUpdating(state));
}

function assertGolden(subject, golden = undefined, options = undefined) {
  const message = verify(runnerState(), subject, golden, options);
  if (message !== undefined) throw new AssertionError({ message, operator: 'assertGolden', stackStartFn: assertGolden });
}

function toMatchGolden(subject, golden = undefined, options = undefined) {
  if (this.isNot) throw new TypeError('toMatchGolden cannot be used with .not');
  const message = verify(this, subject, golden, options);
  return { pass: message === undefined, message: () => message };
}

session.isAwaited ??= awaitEnd();
runner.expect?.extend?.({ toMatchGolden });

module.exports = { assertGolden, toMatchGolden };
