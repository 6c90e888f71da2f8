// Which line of the user's code made a draw.
'use strict';

const path = require('node:path');
const { fileURLToPath } = require('node:url');

const MOST_FRAMES = 24;
const OWN_FOLDER = __dirname + path.sep;
const lines = new Map();

/** The stack below `locate`, as call sites or as the text that the test runner makes of them. */
function capture(asText) {
  const { prepareStackTrace, stackTraceLimit } = Error, holder = {};
  Error.stackTraceLimit = MOST_FRAMES;
  if (!asText) Error.prepareStackTrace = (_, sites) => sites;
  try {
    Error.captureStackTrace(holder, locate);
    return holder.stack;
  } finally {
    Object.assign(Error, { prepareStackTrace, stackTraceLimit });
  }
}

/** The first frame of the user's own, or else the first of a library's. */
function callerIndex(sites) {
  const files = sites.map((site) => site.getFileName() ?? 'node:');
  const isOutside = (file) => !file.startsWith(OWN_FOLDER) && !file.startsWith('node:');
  const own = files.findIndex((file) => isOutside(file) && !/[/\\]node_modules[/\\]/.test(file));
  return own >= 0 ? own : files.findIndex(isOutside);
}

/** Jest, Vitest and --enable-source-maps undo their transforms only in the text. */
function describe(site, index) {
  const frame = `${capture(true)}`.split('\n').filter((line) => /^\s+at /.test(line))[index] ?? '';
  const mapped = /\((.+):(\d+):\d+\)$/.exec(frame) ?? /at (?:async )?(.+):(\d+):\d+$/.exec(frame);
  const [, file, line] = mapped ?? [null, site.getFileName(), site.getLineNumber()];
  return `${path.relative('', file.startsWith('file:') ? fileURLToPath(file) : file)}:${line}`;
}

/** Such as "src/game.js:41", or "" if the stack does not tell. */
function locate() {
  const sites = capture(false), index = Array.isArray(sites) ? callerIndex(sites) : -1;
  if (index < 0) return '';
  const site = sites[index], key = `${site.getFileName()}:${site.getPosition()}`;
  if (!lines.has(key)) lines.set(key, describe(site, index));
  return lines.get(key);
}

module.exports = { locate };
