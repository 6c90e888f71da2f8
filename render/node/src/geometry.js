// DOMPoint and DOMMatrix, as the Geometry Interfaces standard has them.
'use strict';

const { types } = require('node:util');
const math = require('./matrix-math');
const { defineInterface, domError, isIterable, toDictionary, toSequence } = require('./webidl');

const LETTERS = [...'abcdef'];
const CELLS = [1, 2, 3, 4].flatMap((column) => [1, 2, 3, 4].map((row) => `m${column}${row}`));
const IDENTITY = math.identity();
const VALUES = Symbol('values'), IS_2D = Symbol('is2D');

const optionalNumber = (value) => (value === undefined ? undefined : +value);

/** The six numbers of a DOMMatrix2DInit. */
function toMatrix2D(value) {
  const init = toDictionary(value, 'a matrix');
  return math.FLAT.map((at, i) => {
    const letter = optionalNumber(init[LETTERS[i]]), cell = optionalNumber(init[CELLS[at]]);
    if (letter !== undefined && cell !== undefined && letter !== cell && !Object.is(letter, cell)) {
      throw new TypeError(`a matrix's ${LETTERS[i]} and ${CELLS[at]} must agree`);
    }
    return cell ?? letter ?? IDENTITY[at];
  });
}

function toMatrix(value) {
  const init = toDictionary(value, 'a matrix');
  const m = math.fromFlat(...toMatrix2D(init))
    .map((number, at) => (math.FLAT.includes(at) ? number : optionalNumber(init[CELLS[at]]) ?? number));
  const isFlat = m.every((number, at) => math.FLAT.includes(at) || number === IDENTITY[at]), { is2D = isFlat } = init;
  if (is2D && !isFlat) throw new TypeError('a matrix with is2D must have no 3D part');
  return { m, is2D: Boolean(is2D) };
}

function toPoint(value) {
  const { x = 0, y = 0, z = 0, w = 1 } = toDictionary(value, 'a point');
  return [+x, +y, +z, +w];
}

function assign(matrix, { m, is2D }) {
  matrix[VALUES] = m;
  matrix[IS_2D] = is2D;
  return matrix;
}

const append = (matrix, m, is2D) => assign(matrix, { m: math.product(matrix[VALUES], m), is2D: matrix[IS_2D] && is2D });
const copy = (matrix) => assign(new DOMMatrix(), { m: [...matrix[VALUES]], is2D: matrix[IS_2D] });

class DOMPointReadOnly {
  constructor(x = 0, y = 0, z = 0, w = 1) { this[VALUES] = [+x, +y, +z, +w]; }
  static fromPoint(other) { return new this(...toPoint(other)); }
  matrixTransform(matrix) { return new DOMPoint(...math.apply(toMatrix(matrix).m, this[VALUES])); }
  toJSON() { return { x: this.x, y: this.y, z: this.z, w: this.w }; }
}

class DOMPoint extends DOMPointReadOnly {}

class DOMMatrixReadOnly {
  constructor(init = '') {
    if (!isIterable(init)) return assign(this, math.parse(`${init}`));
    const m = toSequence(init, (number) => +number, 1024, 'a matrix');
    if (m.length !== 6 && m.length !== 16) throw new TypeError(`a matrix has 6 or 16 numbers, not ${m.length}`);
    assign(this, m.length === 6 ? { m: math.fromFlat(...m), is2D: true } : { m, is2D: false });
  }

  static fromMatrix(other) { return assign(new this(), toMatrix(other)); }

  static fromFloat32Array(array) {
    if (!types.isFloat32Array(array)) throw new TypeError('fromFloat32Array needs a Float32Array');
    return new this(array);
  }

  static fromFloat64Array(array) {
    if (!types.isFloat64Array(array)) throw new TypeError('fromFloat64Array needs a Float64Array');
    return new this(array);
  }

  get is2D() { return this[IS_2D]; }
  get isIdentity() { return this[VALUES].every((number, at) => number === IDENTITY[at]); }
  scaleNonUniform(x = 1, y = 1) { return copy(this).scaleSelf(x, y); }
  flipX() { return copy(this).scaleSelf(-1, 1); }
  flipY() { return copy(this).scaleSelf(1, -1); }
  inverse() { return copy(this).invertSelf(); }
  transformPoint(point) { return new DOMPoint(...math.apply(this[VALUES], toPoint(point))); }
  toFloat32Array() { return Float32Array.from(this[VALUES]); }
  toFloat64Array() { return Float64Array.from(this[VALUES]); }
  toJSON() { return Object.fromEntries([...LETTERS, ...CELLS, 'is2D', 'isIdentity'].map((name) => [name, this[name]])); }

  toString() {
    const m = this[VALUES];
    if (!m.every(Number.isFinite)) throw domError('InvalidStateError', 'a matrix that is not finite has no CSS form');
    return this[IS_2D] ? `matrix(${math.FLAT.map((at) => m[at]).join(', ')})` : `matrix3d(${m.join(', ')})`;
  }
}

class DOMMatrix extends DOMMatrixReadOnly {
  multiplySelf(other) {
    const { m, is2D } = toMatrix(other);
    return append(this, m, is2D);
  }

  preMultiplySelf(other) {
    const { m, is2D } = toMatrix(other);
    return assign(this, { m: math.product(m, this[VALUES]), is2D: is2D && this[IS_2D] });
  }

  translateSelf(x = 0, y = 0, z = 0) { return append(this, math.translation(+x, +y, +z), +z === 0); }

  scaleSelf(x = 1, y = x, z = 1, originX = 0, originY = 0, originZ = 0) {
    this.translateSelf(originX, originY, originZ);
    return append(this, math.scaling(+x, +y, +z), +z === 1).translateSelf(-originX, -originY, -originZ);
  }

  scale3dSelf(scale = 1, x = 0, y = 0, z = 0) { return this.scaleSelf(scale, scale, scale, x, y, z); }

  rotateSelf(x = 0, y = undefined, z = undefined) {
    if (y === undefined && z === undefined) return this.rotateAxisAngleSelf(0, 0, 1, x);
    append(this, math.rotation(0, 0, 1, +(z ?? 0)), true);
    append(this, math.rotation(0, 1, 0, +(y ?? 0)), +(y ?? 0) === 0);
    return append(this, math.rotation(1, 0, 0, +x), +x === 0);
  }

  rotateFromVectorSelf(x = 0, y = 0) { return this.rotateSelf(+x === 0 && +y === 0 ? 0 : (Math.atan2(y, x) * 180) / Math.PI); }
  rotateAxisAngleSelf(x = 0, y = 0, z = 0, angle = 0) { return append(this, math.rotation(+x, +y, +z, +angle), +x === 0 && +y === 0); }
  skewXSelf(angle = 0) { return append(this, math.skewing(+angle, 0), true); }
  skewYSelf(angle = 0) { return append(this, math.skewing(0, +angle), true); }
  setMatrixValue(list) { return assign(this, math.parse(`${list}`)); }

  invertSelf() {
    const m = math.inverse(this[VALUES]);
    return assign(this, { m: m ?? IDENTITY.map(() => NaN), is2D: m !== null && this[IS_2D] });
  }
}

function defineCell(ReadOnly, Writable, name, at, isFlat) {
  function get() { return this[VALUES][at]; }
  function set(value) {
    this[VALUES][at] = +value;
    if (!isFlat && this[VALUES][at] !== IDENTITY[at]) this[IS_2D] = false;
  }
  Object.defineProperty(ReadOnly.prototype, name, { get, configurable: true });
  Object.defineProperty(Writable.prototype, name, { get, set, configurable: true });
}

[...'xyzw'].forEach((name, at) => defineCell(DOMPointReadOnly, DOMPoint, name, at, true));
LETTERS.forEach((name, i) => defineCell(DOMMatrixReadOnly, DOMMatrix, name, math.FLAT[i], true));
CELLS.forEach((name, at) => defineCell(DOMMatrixReadOnly, DOMMatrix, name, at, math.FLAT.includes(at)));
for (const name of ['multiply', 'translate', 'scale', 'scale3d', 'rotate', 'rotateFromVector', 'rotateAxisAngle', 'skewX', 'skewY']) {
  DOMMatrixReadOnly.prototype[name] = function (...values) { return copy(this)[`${name}Self`](...values); };
}
for (const type of [DOMPointReadOnly, DOMPoint, DOMMatrixReadOnly, DOMMatrix]) defineInterface(type);

module.exports = { DOMMatrix, DOMMatrixReadOnly, DOMPoint, DOMPointReadOnly, toMatrix2D };
