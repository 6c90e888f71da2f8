// For a test runner's set-up file: the globals that Node, jsdom and happy-dom lack, and toMatchGolden.
'use strict';

const api = require('./index');
const { findCopy } = require('./src/built');
const { equipElements } = require('./src/element');
require('./test');

const EQUIPPED = Symbol.for('celtree.equipped');

/** A DOM's own classes of these names do not draw, so they are replaced. */
const DRAWING = [
  'CanvasGradient', 'CanvasPattern', 'CanvasRenderingContext2D', 'FontFace', 'ImageBitmap', 'ImageData', 'OffscreenCanvas',
  'Path2D', 'TextMetrics', 'createImageBitmap',
];
const IF_MISSING = ['DOMMatrix', 'DOMMatrixReadOnly', 'DOMPoint', 'DOMPointReadOnly', 'Image'];

function define(target, name, value) {
  Object.defineProperty(target, name, { value, configurable: true, writable: true });
}

/** jsdom draws by itself if it finds the package under the name that its version asks for. */
function drawsAlready(window) {
  const [, version] = /jsdom\/(\d+)/.exec(window.navigator?.userAgent) ?? [];
  return version !== undefined && findCopy(version >= 31 ? '@napi-rs/canvas' : 'canvas') !== undefined;
}

function install(window) {
  for (const name of [...DRAWING, ...IF_MISSING.filter((missing) => !window[missing])]) define(window, name, api[name]);
  define(window, 'OffscreenCanvasRenderingContext2D', api.CanvasRenderingContext2D);
  define(window.document ?? window, 'fonts', api.fonts);
  const prototype = window.HTMLCanvasElement?.prototype;
  if (!prototype || prototype[EQUIPPED] || drawsAlready(window)) return;
  define(prototype, EQUIPPED, true);
  equipElements(prototype);
}

// The runner's global object may be only a copy of the DOM's window.
for (const window of new Set([globalThis, globalThis.document?.defaultView ?? globalThis])) install(window);
