// Which line of the user's code made a draw. Reading the stack costs more than a draw, and more with each frame.
'use strict';

const path = require('node:path');
const { fileURLToPath } = require('node:url');

/** The first depth reaches the caller of any of our methods. Each later one is tried if no frame is the user's. */
const DEPTHS = [4, 12, 64, 1024];

/**
 * A library may make thousands of draws, deep in its stack, for one call of the user's. After so many in a row, the whole stack is
 * read only for a draw from another place in the library, and for one in every so many.
 */
const STEADY_AFTER = 256, STEADY_INTERVAL = 64;

const OWN_FOLDER = /render[/\\]node[/\\]src[/\\]/;
const kinds = new Map(), lines = new Map();
const steady = { line: '', count: 0, places: new Set(), level: 1 };
const keepSites = (_, sites) => sites;

/** The stack below `locate`, as call sites or as the text that the test runner makes of them. */
function capture(depth, asText) {
  const { prepareStackTrace, stackTraceLimit } = Error, holder = {};
  Error.stackTraceLimit = depth;
  if (!asText) Error.prepareStackTrace = keepSites;
  try {
    Error.captureStackTrace(holder, locate);
    const { stack } = holder;
    return asText || Array.isArray(stack) ? stack : [];
  } finally {
    Error.prepareStackTrace = prepareStackTrace;
    Error.stackTraceLimit = stackTraceLimit;
  }
}

function classify(file) {
  if (!file || /^(node:|ext:|bun:|native$)/.test(file) || OWN_FOLDER.test(file)) return 'inner';
  return /[/\\]node_modules[/\\]/.test(file) ? 'library' : 'user';
}

function kindOf(site) {
  const file = site.getFileName();
  if (!kinds.has(file)) kinds.set(file, classify(file));
  return kinds.get(file);
}

const placeOf = (site) => `${site.getFileName()}:${site.getLineNumber()}:${site.getColumnNumber()}`;

/** Jest, Vitest and --enable-source-maps undo their transforms only in the text. */
function describe(site, index) {
  const frame = `${capture(index + 1, true)}`.split('\n').filter((line) => /^\s+at /.test(line))[index] ?? '';
  const mapped = /\((.+):(\d+):\d+\)$/.exec(frame) ?? /at (?:async )?(.+):(\d+):\d+$/.exec(frame);
  const [, file, line] = mapped ?? [null, site.getFileName(), site.getLineNumber()];
  return `${path.relative('', file.startsWith('file:') ? fileURLToPath(file) : file).replaceAll(path.sep, '/')}:${line}`;
}

function lineAt(sites, index) {
  if (index < 0) return '';
  const place = placeOf(sites[index]);
  if (!lines.has(place)) lines.set(place, describe(sites[index], index));
  return lines.get(place);
}

/** The first frame of the user's own, or else the first of a library's, and the `level` of DEPTHS that reaches it. */
function searchFrom(level) {
  const sites = capture(DEPTHS[level], false), own = sites.findIndex((site) => kindOf(site) === 'user');
  if (own >= 0) return { line: lineAt(sites, own), level: Math.max(1, DEPTHS.findIndex((depth) => own < depth)) };
  if (sites.length === DEPTHS[level] && level + 1 < DEPTHS.length) return searchFrom(level + 1);
  return { line: lineAt(sites, sites.findIndex((site) => kindOf(site) === 'library')), level };
}

/** Such as "src/game.js:41", or "" if the stack does not tell. */
function locate() {
  const sites = capture(DEPTHS[0], false), caller = sites.findIndex((site) => kindOf(site) !== 'inner');
  if (caller >= 0 && kindOf(sites[caller]) === 'user') return lineAt(sites, caller);
  const place = caller >= 0 ? placeOf(sites[caller]) : '';
  if (++steady.count % STEADY_INTERVAL !== 0 && steady.count > STEADY_AFTER && steady.places.has(place)) return steady.line;
  const { line, level } = searchFrom(steady.level);
  if (line !== steady.line || level === 1) Object.assign(steady, { line, count: 0, places: new Set() });
  steady.level = level;
  // Only the places of the loop count, and not those of the draws before it, with which the user's next call starts.
  if (steady.count > STEADY_AFTER / 2) steady.places.add(place);
  return line;
}

module.exports = { locate };
