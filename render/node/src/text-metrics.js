'use strict';

const { native } = require('./native');
const { INTERNAL, defineInterface, refuseUnlessInternal } = require('./webidl');

/** In the order of cel_text_metrics_t. */
const FIELDS = [
  'width', 'actualBoundingBoxLeft', 'actualBoundingBoxRight', 'actualBoundingBoxAscent', 'actualBoundingBoxDescent',
  'fontBoundingBoxAscent', 'fontBoundingBoxDescent', 'emHeightAscent', 'emHeightDescent',
  'hangingBaseline', 'alphabeticBaseline', 'ideographicBaseline',
];
const measured = new Float64Array(FIELDS.length), measuredBytes = new Uint8Array(measured.buffer);

/** The fields are the object's own, as node-canvas has them, so that it can be logged and spread. */
class TextMetrics {
  constructor(token) {
    refuseUnlessInternal(token);
    FIELDS.forEach((name, i) => { this[name] = measured[i]; });
  }
}

defineInterface(TextMetrics);

function measureText(handle, text) {
  native.measureText(handle, text, measuredBytes);
  return new TextMetrics(INTERNAL);
}

module.exports = { TextMetrics, measureText };
