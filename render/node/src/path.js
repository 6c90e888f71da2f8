// Path2D, and the methods that it shares with the context.
'use strict';

const { COMMAND, begin, flush, numbers, put2, put4, put6, settled, write4 } = require('./batch');
const { toMatrix2D } = require('./geometry');
const { TARGET, native } = require('./native');
const { defineInterface, domError, isIterable, isObject, toSequence, tooFew } = require('./webidl');

/** A call with a number that is not finite is ignored, whatever its radius. */
function refuseRadius(method, values) {
  if (values.every(Number.isFinite)) throw domError('IndexSizeError', `${method} cannot have a negative radius`);
}

function toRadius(value) {
  if (!isObject(value) && value !== undefined && value !== null) return [+value, +value];
  const { x = 0, y = 0 } = value ?? {};
  return [+x, +y];
}

/** The radii as pairs of numbers; null if the call is to be ignored. */
function toRadii(value, box) {
  const radii = isIterable(value) ? toSequence(value, toRadius, 1024, "roundRect's radii") : [toRadius(value)];
  if (!box.every(Number.isFinite)) return null;
  if (radii.length < 1 || radii.length > 4) throw new RangeError(`roundRect takes 1 to 4 radii, not ${radii.length}`);
  for (const pair of radii) {
    if (!pair.every(Number.isFinite)) return null;
    if (pair[0] < 0 || pair[1] < 0) throw new RangeError('roundRect cannot have a negative radius');
  }
  return radii;
}

class CanvasPath {
  closePath() { begin(this[TARGET], COMMAND.closePath, 0); }

  moveTo(x, y) {
    if (arguments.length < 2) throw tooFew('moveTo', 2, arguments.length);
    put2(this[TARGET], COMMAND.moveTo, +x, +y);
  }

  lineTo(x, y) {
    if (arguments.length < 2) throw tooFew('lineTo', 2, arguments.length);
    put2(this[TARGET], COMMAND.lineTo, +x, +y);
  }

  quadraticCurveTo(cx, cy, x, y) {
    if (arguments.length < 4) throw tooFew('quadraticCurveTo', 4, arguments.length);
    put4(this[TARGET], COMMAND.quadraticCurveTo, +cx, +cy, +x, +y);
  }

  bezierCurveTo(c1x, c1y, c2x, c2y, x, y) {
    if (arguments.length < 6) throw tooFew('bezierCurveTo', 6, arguments.length);
    put6(this[TARGET], COMMAND.bezierCurveTo, +c1x, +c1y, +c2x, +c2y, +x, +y);
  }

  rect(x, y, width, height) {
    if (arguments.length < 4) throw tooFew('rect', 4, arguments.length);
    put4(this[TARGET], COMMAND.rect, +x, +y, +width, +height);
  }

  roundRect(x, y, width, height, radii = 0) {
    if (arguments.length < 4) throw tooFew('roundRect', 4, arguments.length);
    x = +x; y = +y; width = +width; height = +height;
    const isPlain = typeof radii === 'number' && radii >= 0, pairs = isPlain ? null : toRadii(radii, [x, y, width, height]);
    if (!isPlain && pairs === null) return;
    const at = begin(this[TARGET], COMMAND.roundRect, 13);
    write4(at, x, y, width, height);
    numbers[at + 4] = isPlain ? 1 : pairs.length;
    if (isPlain) numbers[at + 5] = numbers[at + 6] = radii;
    else numbers.set(pairs.flat(), at + 5);
  }

  arc(x, y, radius, start, end, anticlockwise = false) {
    if (arguments.length < 5) throw tooFew('arc', 5, arguments.length);
    x = +x; y = +y; radius = +radius; start = +start; end = +end;
    if (radius < 0) refuseRadius('arc', [x, y, radius, start, end]);
    else put6(this[TARGET], COMMAND.arc, x, y, radius, start, end, anticlockwise ? 1 : 0);
  }

  ellipse(x, y, radiusX, radiusY, rotation, start, end, anticlockwise = false) {
    if (arguments.length < 7) throw tooFew('ellipse', 7, arguments.length);
    x = +x; y = +y; radiusX = +radiusX; radiusY = +radiusY; rotation = +rotation; start = +start; end = +end;
    if (radiusX < 0 || radiusY < 0) return refuseRadius('ellipse', [x, y, radiusX, radiusY, rotation, start, end]);
    const at = begin(this[TARGET], COMMAND.ellipse, 8);
    write4(at, x, y, radiusX, radiusY);
    write4(at + 4, rotation, start, end, anticlockwise ? 1 : 0);
  }

  arcTo(x1, y1, x2, y2, radius) {
    if (arguments.length < 5) throw tooFew('arcTo', 5, arguments.length);
    x1 = +x1; y1 = +y1; x2 = +x2; y2 = +y2; radius = +radius;
    if (radius < 0) return refuseRadius('arcTo', [x1, y1, x2, y2, radius]);
    const at = begin(this[TARGET], COMMAND.arcTo, 5);
    write4(at, x1, y1, x2, y2);
    numbers[at + 4] = radius;
  }
}

const isPath = (value) => value?.[TARGET]?.isPath === true;

function toPathHandle(value) {
  if (!isPath(value)) throw new TypeError('the path must be a Path2D');
  return value[TARGET].handle;
}

class Path2D {
  constructor(path = '') {
    this[TARGET] = { handle: native.createPath(isPath(path) ? '' : `${path}`), isPath: true };
    if (isPath(path)) native.addPath(settled(this[TARGET]), toPathHandle(path), 1, 0, 0, 1, 0, 0);
  }

  addPath(path, transform = undefined) {
    const other = toPathHandle(path), matrix = toMatrix2D(transform);
    flush();
    native.addPath(toPathHandle(this), other, ...matrix);
  }
}

defineInterface(Path2D, CanvasPath);

module.exports = { CanvasPath, Path2D, isPath, toPathHandle };
