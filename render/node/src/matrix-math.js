// 4×4 matrices as 16 numbers in DOMMatrix's order: m11, m12, m13, m14, m21 and so on.
'use strict';

const { domError } = require('./webidl');

/** Where a, b, c, d, e and f lie. */
const FLAT = [0, 1, 4, 5, 12, 13];

const fromFlat = (a, b, c, d, e, f) => [a, b, 0, 0, c, d, 0, 0, 0, 0, 1, 0, e, f, 0, 1];
const identity = () => fromFlat(1, 0, 0, 1, 0, 0);
const translation = (x, y, z) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];
const scaling = (x, y, z) => [x, 0, 0, 0, 0, y, 0, 0, 0, 0, z, 0, 0, 0, 0, 1];
const radians = (degrees) => (degrees * Math.PI) / 180;
const skewing = (x, y) => fromFlat(1, Math.tan(radians(y)), Math.tan(radians(x)), 1, 0, 0);

const apply = (m, [x, y, z, w]) => [0, 1, 2, 3].map((i) => m[i] * x + m[4 + i] * y + m[8 + i] * z + m[12 + i] * w);

/** The matrix that applies `second` first. */
const product = (first, second) => [0, 4, 8, 12].flatMap((at) => apply(first, second.slice(at, at + 4)));

/** Quarter turns are exact. */
function sineAndCosine(degrees) {
  if (degrees % 90 !== 0) return [Math.sin(radians(degrees)), Math.cos(radians(degrees))];
  return [[0, 1], [1, 0], [0, -1], [-1, 0]].at((degrees / 90) % 4);
}

function rotation(axisX, axisY, axisZ, degrees) {
  const length = Math.hypot(axisX, axisY, axisZ);
  if (length === 0) return identity();
  const x = axisX / length, y = axisY / length, z = axisZ / length, [s, c] = sineAndCosine(degrees), t = 1 - c;
  const along = (v) => (v * v === 1 ? 1 : c + v * v * t);
  return [
    along(x), x * y * t + z * s, x * z * t - y * s, 0,
    x * y * t - z * s, along(y), y * z * t + x * s, 0,
    x * z * t + y * s, y * z * t - x * s, along(z), 0,
    0, 0, 0, 1,
  ];
}

function cofactor(m, row, column) {
  const [a, b, c, d, e, f, g, h, i] = m.filter((_, at) => at >> 2 !== row && at % 4 !== column);
  return ((row + column) % 2 ? -1 : 1) * (a * (e * i - f * h) - b * (d * i - f * g) + c * (d * h - e * g));
}

/** Null if there is none. */
function inverse(m) {
  const determinant = [0, 1, 2, 3].reduce((sum, column) => sum + m[column] * cofactor(m, 0, column), 0);
  if (determinant === 0 || !Number.isFinite(determinant)) return null;
  return m.map((_, at) => cofactor(m, at % 4, at >> 2) / determinant + 0);
}

/** What a CSS unit multiplies by, for each kind of argument: number, factor, length and angle. */
const UNITS = {
  n: { '': 1 },
  f: { '': 1, '%': 0.01 },
  l: { px: 1, in: 96, cm: 96 / 2.54, mm: 96 / 25.4, q: 96 / 101.6, pt: 4 / 3, pc: 16 },
  a: { deg: 1, grad: 0.9, rad: 180 / Math.PI, turn: 360 },
};

/** Each CSS transform function: its arguments, in capitals where optional; whether it is 2D; its matrix. */
const FUNCTIONS = new Map(Object.entries({
  matrix: ['nnnnnn', true, fromFlat],
  matrix3d: ['n'.repeat(16), false, (...m) => m],
  translate: ['lL', true, (x, y = 0) => translation(x, y, 0)],
  translatex: ['l', true, (x) => translation(x, 0, 0)],
  translatey: ['l', true, (y) => translation(0, y, 0)],
  translatez: ['l', false, (z) => translation(0, 0, z)],
  translate3d: ['lll', false, translation],
  scale: ['fF', true, (x, y = x) => scaling(x, y, 1)],
  scalex: ['f', true, (x) => scaling(x, 1, 1)],
  scaley: ['f', true, (y) => scaling(1, y, 1)],
  scalez: ['f', false, (z) => scaling(1, 1, z)],
  scale3d: ['fff', false, scaling],
  rotate: ['a', true, (angle) => rotation(0, 0, 1, angle)],
  rotatex: ['a', false, (angle) => rotation(1, 0, 0, angle)],
  rotatey: ['a', false, (angle) => rotation(0, 1, 0, angle)],
  rotatez: ['a', false, (angle) => rotation(0, 0, 1, angle)],
  rotate3d: ['nnna', false, rotation],
  skew: ['aA', true, (x, y = 0) => skewing(x, y)],
  skewx: ['a', true, (x) => skewing(x, 0)],
  skewy: ['a', true, (y) => skewing(0, y)],
  perspective: ['l', false, (depth) => Object.assign(identity(), { 11: -1 / Math.max(depth, 1) })],
}));

/** NaN if `text` is not of that kind. */
function parseArgument(text, kind = '') {
  const [, digits, unit] = /^([+-]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[+-]?\d+)?)([a-z%]*)$/.exec(text.trim()) ?? [];
  if (!kind) return NaN;
  return +digits === 0 && unit === '' ? 0 : digits * UNITS[kind.toLowerCase()][unit];
}

/** Reads a CSS transform list. */
function parse(source) {
  const text = source.replace(/\/\*[^]*?\*\//g, ' ').trim().toLowerCase(), call = /\s*(\w+)\(([^()]*)\)/y;
  const result = { m: identity(), is2D: true };
  while (source !== '' && text !== 'none' && (call.lastIndex === 0 || call.lastIndex < text.length)) {
    const [, name, list = ''] = call.exec(text) ?? [];
    const [kinds = '', is2D, make] = FUNCTIONS.get(name) ?? [];
    const values = list.split(',').map((item, i) => parseArgument(item, kinds[i]));
    if (values.some(Number.isNaN) || /[a-z]/.test(kinds.slice(values.length))) {
      throw domError('SyntaxError', `"${source}" is not a list of CSS transforms`);
    }
    result.m = product(result.m, make(...values));
    result.is2D &&= is2D;
  }
  return result;
}

module.exports = { FLAT, apply, fromFlat, identity, inverse, parse, product, rotation, scaling, skewing, translation };
