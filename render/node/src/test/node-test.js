// node:test tells a library nothing of its tests, but each is an async resource, which a hook hears of.
'use strict';

const { createHook, executionAsyncResource } = require('node:async_hooks');

const LOADERS = /^(?:-r|--require|--import|--loader|--experimental-loader|-C|--conditions|--env-file)(=|$)/;
const SWITCHES = /^--(?:enable-source-maps|experimental-(?:(?:strip|transform)-types|test-module-mocks))$/;
const FILTERS = /--test-(?:name-pattern|skip-pattern|only|rerun-failures)/;

const tests = [], owners = new WeakMap();

const currentTest = () => owners.get(executionAsyncResource());

function init(id, type, trigger, resource) {
  if (type === 'Test') tests.push(resource);
  const owner = type === 'Test' ? resource : tests.length > 0 && currentTest();
  if (owner) owners.set(resource, owner);
}

const namesOf = (test) => (test.parent ? [...namesOf(test.parent), test.name] : []);

/** Those of Node's own arguments without which the file might not load. */
function loadingArguments() {
  const words = process.execArgv;
  return words.filter((word, i) => LOADERS.test(word) || SWITCHES.test(word) || LOADERS.exec(words[i - 1])?.[1] === '');
}

/** A runner, as runners.js describes one. It also serves a script that has no tests. */
function listenToNodeTest() {
  createHook({ init }).enable();
  return {
    runId: process.env.NODE_TEST_CONTEXT ? process.ppid : undefined,
    file: () => process.argv[1],
    rerun: (file) => ['node', ...loadingArguments(), file, ...process.argv.slice(2)],
    onEnd: (finish) => process.once('exit', finish),
    currentTest() {
      const test = currentTest();
      return test?.parent && test.constructor.name !== 'Suite' ? { test, name: namesOf(test).join(' ') } : undefined;
    },
    outcome() {
      const isFiltered = tests.some((test) => test.filtered) || FILTERS.test([...process.execArgv, process.env.NODE_OPTIONS].join(' '));
      // Without the root, this module was loaded too late to hear of every test.
      if (isFiltered || tests.length === 0 || tests[0].parent) return undefined;
      const unfinished = tests.filter((test) => test.parent && (test.skipped || test.isTodo || !test.passed) && test.constructor.name !== 'Suite');
      const skippedSuites = tests.filter((test) => test.skipped && test.constructor.name === 'Suite');
      // A failure may be of the file itself, before its last test was defined.
      return { unfinished: process.exitCode ? [''] : [...unfinished, ...skippedSuites].map((test) => namesOf(test).join(' ')) };
    },
  };
}

module.exports = { listenToNodeTest };
