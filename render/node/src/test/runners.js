// What differs between test runners. A runner has these members, where `state` is a matcher's `this`:
//
//   expect              the one to extend, if any
//   runId               the process that the workers of one run share, if there are workers
//   file(state)         the path of the test file
//   rerun(file)         the words of a command that runs it again
//   onEnd(finish)       calls `finish` after the file's last test; without it, the end is never known
//   currentTest(state)  { test, name, attempt }, or undefined outside a test
//   outcome(file)       { unfinished }, the names of the tests that did not run to a pass; undefined after a filtered run
'use strict';

const { listenToNodeTest } = require('./node-test');

const workersParent = () => (process.send ? process.ppid : process.pid);

function jestRunner() {
  // Jest 30 tells its state to listeners. Before that it is under a symbol of the global object, which older Nodes do not list.
  let told;
  globalThis[Symbol.for('EVENT_HANDLERS')]?.push((event, state) => { told = state; });
  const circus = () => told ?? globalThis[Object.getOwnPropertySymbols(globalThis).find(({ description }) => description === 'JEST_STATE_SYMBOL')];
  const namesOf = (item) => (item.parent ? [...namesOf(item.parent), item.name] : []);
  const testsOf = (block) => block.children.flatMap((child) => (child.children ? testsOf(child) : [child]));
  const expect = globalThis.expect ?? globalThis[Symbol.for('$$jest-matchers-object')]?.expect;
  return {
    expect,
    runId: workersParent(),
    file: (state) => state?.testPath,
    rerun: (file) => ['npx', 'jest', '--runTestsByPath', file],
    onEnd: (finish) => globalThis.afterAll(finish),
    currentTest(state) {
      const test = state?.currentTestIdentity?.() ?? circus()?.currentlyRunningTest;
      const name = state?.currentConcurrentTestName?.() ?? (test ? namesOf(test).join(' ') : undefined);
      return name === undefined ? undefined : { test: test ?? name, name, attempt: test?.invocations };
    },
    outcome() {
      const { rootDescribeBlock, testNamePattern, hasFocusedTests } = circus() ?? {};
      if (!rootDescribeBlock || testNamePattern || hasFocusedTests) return undefined;
      const unfinished = testsOf(rootDescribeBlock).filter((test) => test.status !== 'done' || test.errors.length > 0 || test.failing);
      return { unfinished: unfinished.map((test) => namesOf(test).join(' ')) };
    },
  };
}

function vitestRunner() {
  const worker = () => globalThis.__vitest_worker__, files = new Map();
  const namesOf = (task) => (task && task !== task.file ? [...namesOf(task.suite), task.name] : []);
  const leavesOf = (task) => (task.tasks?.length > 0 ? task.tasks.flatMap(leavesOf) : [task]);
  const isFocused = (task) => task.mode === 'only' || task.containsOnly || task.tasks?.some(isFocused);
  // Vitest 3 does not tell a matcher its test, and among concurrent tests the worker's current one may be another.
  const soleTest = () => (worker().current?.concurrent ? undefined : worker().current);
  return {
    expect: globalThis[Symbol.for('expect-global')],
    runId: workersParent(),
    file() {
      const { filepath, current } = worker();
      if (current?.file?.filepath === filepath) files.set(filepath, current.file);
      return filepath;
    },
    rerun: (file) => ['npx', 'vitest', 'run', file],
    onEnd(finish) {
      // Without isolation, later files find this module loaded, and so end only with the next or with the worker.
      worker().onCleanup?.(finish);
      globalThis.__vitest_index__.afterAll(() => finish());
    },
    currentTest(state) {
      const test = state?.task ?? soleTest();
      return test?.type === 'test' ? { test, name: namesOf(test).join(' '), attempt: `${test.result?.repeatCount} ${test.result?.retryCount}` } : undefined;
    },
    outcome(file) {
      const task = files.get(file);
      if (!task || worker().config.testNamePattern || isFocused(task)) return undefined;
      return { unfinished: leavesOf(task).filter((leaf) => leaf.result?.state !== 'pass' || leaf.fails).map((leaf) => namesOf(leaf).join(' ')) };
    },
  };
}

/** Bun and Deno do not tell which test is running, so there a golden needs its path. */
function namelessRunner(members) {
  return { currentTest() {}, outcome() {}, ...members };
}

function bunRunner() {
  const { Bun } = globalThis, isTesting = process.env.NODE_ENV === 'test';
  return namelessRunner({
    expect: require('bun:test').expect,
    file: () => Bun.main,
    rerun: (file) => (isTesting ? ['bun', 'test', `./${file}`] : ['bun', file]),
  });
}

function denoRunner() {
  const { Deno } = globalThis;
  return namelessRunner({
    file: () => require('node:url').fileURLToPath(Deno.mainModule),
    rerun: (file) => ['deno', /[._]test\.\w+$/.test(file) ? 'test' : 'run', '-A', file],
  });
}

function findRunner() {
  if (globalThis.__vitest_worker__) return vitestRunner();
  if (globalThis[Symbol.for('$$jest-matchers-object')] && process.env.JEST_WORKER_ID) return jestRunner();
  if (globalThis.Bun) return bunRunner();
  return globalThis.Deno ? denoRunner() : { expect: globalThis.expect, ...listenToNodeTest() };
}

module.exports = { findRunner };
