'use strict';

const { native } = require('./native');
const { INTERNAL, defineInterface, refuseUnlessInternal } = require('./webidl');

/** A cel_text_metrics_t */
const measured = new Float64Array(12), measuredBytes = new Uint8Array(measured.buffer);

/** The fields are the object's own, as node-canvas has them, so that it can be logged and spread. */
class TextMetrics {
  constructor(token) {
    refuseUnlessInternal(token);
    this.width = measured[0];
    this.actualBoundingBoxLeft = measured[1];
    this.actualBoundingBoxRight = measured[2];
    this.actualBoundingBoxAscent = measured[3];
    this.actualBoundingBoxDescent = measured[4];
    this.fontBoundingBoxAscent = measured[5];
    this.fontBoundingBoxDescent = measured[6];
    this.emHeightAscent = measured[7];
    this.emHeightDescent = measured[8];
    this.hangingBaseline = measured[9];
    this.alphabeticBaseline = measured[10];
    this.ideographicBaseline = measured[11];
  }
}

defineInterface(TextMetrics);

function measureText(handle, text) {
  native.measureText(handle, text, measuredBytes);
  return new TextMetrics(INTERNAL);
}

module.exports = { TextMetrics, measureText };
