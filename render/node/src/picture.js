// What a golden test or a sheet takes as a picture.
'use strict';

const { findSource, checkUsable } = require('./image');
const { Canvas } = require('./canvas');
const { SOURCE, TARGET } = require('./native');
const { toBytes } = require('./webidl');

const isPixels = (value) => ArrayBuffer.isView(value?.data) && value.width > 0 && value.data.byteLength === 4 * value.width * value.height;

function surfaceOfImage(image, source) {
  if (!checkUsable(source)) throw new TypeError('the image has not loaded');
  const canvas = new Canvas(source.width, source.height);
  canvas.getContext('2d').drawImage(image, 0, 0, source.width, source.height);
  return canvas[SOURCE];
}

/** Either a `surface`, or the `bytes` of a file, or `bytes` of straight pixels and their `width`. */
function toPicture(value) {
  const bytes = toBytes(value);
  if (bytes) return { bytes };
  if (isPixels(value)) return { bytes: toBytes(value.data), width: value.width };
  const source = value?.[TARGET]?.isCanvas ? value[TARGET] : findSource(value);
  if (!source) throw new TypeError("a picture must be a canvas, its context or element, an image, an ImageData or an image file's bytes");
  return { surface: source.isCanvas ? source : surfaceOfImage(value, source) };
}

module.exports = { toPicture };
