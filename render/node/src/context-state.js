// The context's state: its attributes, its transform, and saving them.
'use strict';

const { CAPACITY, COMMAND, begin, beginWith, numbers, put2, put6, settled } = require('./batch');
const { DOMMatrix, toMatrix2D } = require('./geometry');
const { PAINT, TARGET, native } = require('./native');
const { toSequence, tooFew } = require('./webidl');

const MOST_SAVED = 65536, MOST_DASHES = CAPACITY / 2;
const ATTRIBUTES = Object.entries(native.listAttributes()).map(([name, isNumber], index) => ({ name, isNumber, index }));
const QUALITIES = ['fast', 'good', 'best', 'nearest', 'bilinear'];

/** node-canvas's own attributes, with their values. */
const OPTIONS = {
  patternQuality: QUALITIES, quality: QUALITIES,
  textDrawingMode: ['path', 'glyph'],
};

const toNumber = (value) => +value;

function setText(surface, index, text) {
  numbers[beginWith(surface, COMMAND.setText, 2, text) + 1] = index;
}

function setOption(surface, name, value) {
  const options = { ...surface.state.options, [name]: value };
  const isSmooth = options.imageSmoothingEnabled && !['fast', 'nearest'].includes(options.patternQuality);
  surface.state = { ...surface.state, options };
  numbers[begin(surface, COMMAND.setSmoothing, 1)] = isSmooth ? 1 : 0;
}

class CanvasState {
  save() {
    const surface = this[TARGET];
    if (surface.saved.length === MOST_SAVED) throw new RangeError(`save() is past the limit of ${MOST_SAVED} states`);
    begin(surface, COMMAND.save, 0);
    surface.saved.push(surface.state);
  }

  restore() {
    const surface = this[TARGET];
    if (surface.saved.length === 0) return;
    begin(surface, COMMAND.restore, 0);
    surface.state = surface.saved.pop();
  }

  reset() {
    begin(this[TARGET], COMMAND.reset, 0);
    this[TARGET].forgetState();
  }

  scale(x, y) {
    if (arguments.length < 2) throw tooFew('scale', 2, arguments.length);
    put2(this[TARGET], COMMAND.scale, +x, +y);
  }

  rotate(angle) {
    if (arguments.length < 1) throw tooFew('rotate', 1, arguments.length);
    const radians = +angle;
    numbers[begin(this[TARGET], COMMAND.rotate, 1)] = radians;
  }

  translate(x, y) {
    if (arguments.length < 2) throw tooFew('translate', 2, arguments.length);
    put2(this[TARGET], COMMAND.translate, +x, +y);
  }

  transform(a, b, c, d, e, f) {
    if (arguments.length < 6) throw tooFew('transform', 6, arguments.length);
    put6(this[TARGET], COMMAND.transform, +a, +b, +c, +d, +e, +f);
  }

  setTransform(a = undefined, b, c, d, e, f) {
    if (arguments.length >= 6) put6(this[TARGET], COMMAND.setTransform, +a, +b, +c, +d, +e, +f);
    else if (arguments.length <= 1) put6(this[TARGET], COMMAND.setTransform, ...toMatrix2D(a));
    else throw tooFew('setTransform', 6, arguments.length);
  }

  resetTransform() { put6(this[TARGET], COMMAND.setTransform, 1, 0, 0, 1, 0, 0); }
  getTransform() { return new DOMMatrix(native.getTransform(settled(this[TARGET]))); }
  get currentTransform() { return this.getTransform(); }
  set currentTransform(matrix) { this.setTransform(matrix); }

  setLineDash(segments) {
    const dashes = toSequence(segments, toNumber, MOST_DASHES, 'the line dash');
    const at = begin(this[TARGET], COMMAND.setLineDash, dashes.length + 1);
    numbers[at] = dashes.length;
    for (let i = 0; i < dashes.length; i++) numbers[at + 1 + i] = dashes[i];
  }

  getLineDash() { return [...native.getLineDash(settled(this[TARGET]))]; }
  get imageSmoothingEnabled() { return this[TARGET].state.options.imageSmoothingEnabled; }
  set imageSmoothingEnabled(value) { setOption(this[TARGET], 'imageSmoothingEnabled', Boolean(value)); }
}

function plainAccessors({ index, isNumber }) {
  return {
    get() { return native.getAttribute(settled(this[TARGET]), index); },
    set: isNumber
      ? function (value) { put2(this[TARGET], COMMAND.setNumber, index, +value); }
      : function (value) { setText(this[TARGET], index, `${value}`); },
  };
}

/** The state has the last gradient or pattern, and the addon knows whether a colour has replaced it. */
function styleAccessors({ name, index }) {
  const isFill = name === 'fillStyle', command = isFill ? COMMAND.setFillPaint : COMMAND.setStrokePaint;
  return {
    get() {
      const surface = this[TARGET];
      return native.getAttribute(settled(surface), index) ?? (isFill ? surface.state.fillPaint : surface.state.strokePaint);
    },
    set(value) {
      const surface = this[TARGET], paint = typeof value === 'string' ? undefined : value?.[PAINT];
      if (paint === undefined) return setText(surface, index, `${value}`);
      const { fillPaint, strokePaint, options } = surface.state;
      paint.isUsed = true;
      beginWith(surface, command, 1, paint.handle);
      surface.state = { fillPaint: isFill ? value : fillPaint, strokePaint: isFill ? strokePaint : value, options };
    },
  };
}

function optionAccessors(name) {
  return {
    get() { return this[TARGET].state.options[name]; },
    set(value) { if (OPTIONS[name].includes(value)) setOption(this[TARGET], name, value); },
  };
}

const define = (name, accessors) => Object.defineProperty(CanvasState.prototype, name, { ...accessors, configurable: true });
for (const attribute of ATTRIBUTES) define(attribute.name, (attribute.name.endsWith('Style') ? styleAccessors : plainAccessors)(attribute));
for (const name of Object.keys(OPTIONS)) define(name, optionAccessors(name));

/** Calls `reset`, and then puts back the context's attributes, dashes and transform. */
function keepingState(context, reset) {
  const names = [...ATTRIBUTES.map(({ name }) => name), ...Object.keys(OPTIONS), 'imageSmoothingEnabled', 'currentTransform'];
  const values = Object.fromEntries(names.map((name) => [name, context[name]])), dashes = context.getLineDash();
  reset();
  Object.assign(context, values).setLineDash(dashes);
}

module.exports = { CanvasState, keepingState };
