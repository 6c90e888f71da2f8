// Calls that return nothing are written down, and reach the addon together: a native call costs ten times as much.
// All canvases and paths of a thread share one batch, so calls keep their order. A target is an object with a `handle`.
// Arguments must be numbers already, as a `valueOf` could draw in the middle of a command.
'use strict';

const { native } = require('./native');

const CAPACITY = 16384, MOST_VALUES = 1024, MOST_TEXT = 1 << 20;
const COMMAND = native.listCommands();

const batch = (native.batch ??= {
  numbers: new Float64Array(CAPACITY), count: 0, values: [], texts: [], textLength: 0, lastHandle: null, lastIndex: 0, target: null,
  /** Once `celtree/test` is loaded, a function that gives the caller's source line. */
  locate: null,
});
const { numbers } = batch;

function flush() {
  const { count, values, texts } = batch;
  if (count === 0) return;
  batch.count = batch.textLength = 0;
  batch.values = [];
  batch.texts = [];
  batch.target = batch.lastHandle = null;
  // One string crosses over far sooner than many. A word joiner, like a NUL, takes no room in text and spoils a keyword.
  const run = (parts) => native.runCommands(numbers, count, values, parts.join('\0'), parts.length);
  if (!run(texts)) run(texts.map((text) => text.replaceAll('\0', '\u2060')));
}

/** The target's handle, for a call that must come after the commands so far. */
function settled(target) {
  flush();
  return target.handle;
}

function makeRoom(target, size) {
  if (target === undefined) throw new TypeError('Illegal invocation');
  if (batch.count + size + 2 > CAPACITY || batch.values.length >= MOST_VALUES || batch.textLength >= MOST_TEXT) flush();
  if (batch.target === target) return;
  batch.target = target;
  numbers[batch.count++] = COMMAND.select;
  numbers[batch.count++] = batch.values.push(target.handle) - 1;
}

/** Starts a command, and gives the place of its `size` numbers. */
function begin(target, command, size) {
  if (batch.target !== target || batch.count + size >= CAPACITY) makeRoom(target, size + 1);
  const at = batch.count;
  numbers[at] = command;
  batch.count = at + size + 1;
  return at + 1;
}

/** The same for a command whose first number stands for a string or a handle. */
function beginWith(target, command, size, value) {
  if (batch.values.length >= MOST_VALUES || batch.textLength >= MOST_TEXT) makeRoom(target, size + 1);
  const at = begin(target, command, size);
  if (typeof value === 'string') {
    batch.textLength += value.length;
    numbers[at] = batch.texts.push(value) - 1;
  } else if (value === undefined) {
    numbers[at] = -1;
  } else {
    if (value !== batch.lastHandle) batch.lastIndex = batch.values.push((batch.lastHandle = value)) - 1;
    numbers[at] = batch.lastIndex;
  }
  return at;
}

function put2(target, command, a, b) {
  const at = begin(target, command, 2);
  numbers[at] = a;
  numbers[at + 1] = b;
}

function write4(at, a, b, c, d) {
  numbers[at] = a;
  numbers[at + 1] = b;
  numbers[at + 2] = c;
  numbers[at + 3] = d;
}

const put4 = (target, command, a, b, c, d) => write4(begin(target, command, 4), a, b, c, d);

function put6(target, command, a, b, c, d, e, f) {
  const at = begin(target, command, 6);
  write4(at, a, b, c, d);
  numbers[at + 4] = e;
  numbers[at + 5] = f;
}

/** For a draw: passes `target` on, having told it the source line if a test wants that. */
function traced(target) {
  if (batch.locate !== null) beginWith(target, COMMAND.setLabel, 1, batch.locate());
  return target;
}

module.exports = { CAPACITY, COMMAND, batch, begin, beginWith, flush, numbers, put2, put4, put6, settled, traced, write4 };
