'use strict';

const { flush, settled } = require('./batch');
const { toMatrix2D } = require('./geometry');
const { PAINT, native } = require('./native');
const { defineInterface, domError, refuseUnlessInternal, toFinite, tooFew } = require('./webidl');

class CanvasGradient {
  constructor(token, handle) {
    refuseUnlessInternal(token);
    this[PAINT] = { handle, isUsed: false };
  }

  addColorStop(offset, color) {
    if (arguments.length < 2) throw tooFew('addColorStop', 2, arguments.length);
    const paint = this[PAINT], place = toFinite(offset, "a stop's offset"), text = `${color}`;
    if (place < 0 || place > 1) throw domError('IndexSizeError', `a stop's offset must be from 0 to 1, not ${place}`);
    // Draws that wait in the batch must not get this stop.
    if (paint.isUsed) flush();
    if (!native.addColorStop(paint.handle, place, text)) throw domError('SyntaxError', `"${text}" is not a colour`);
  }
}

class CanvasPattern {
  /** Holding `image` keeps the pattern's pixels in V8's account. */
  constructor(token, handle, image) {
    refuseUnlessInternal(token);
    this[PAINT] = { handle, isUsed: false, image };
  }

  setTransform(transform = undefined) {
    const matrix = toMatrix2D(transform);
    native.setPaintTransform(settled(this[PAINT]), ...matrix);
  }
}

defineInterface(CanvasGradient);
defineInterface(CanvasPattern);

module.exports = { CanvasGradient, CanvasPattern };
