'use strict';

const { types } = require('node:util');
const { PIXELS } = require('./native');
const { defineInterface, domError, toDictionary, toEnum, tooFew } = require('./webidl');

const MOST_BYTES = 2 ** 31 - 1;
const COLOR_SPACES = ['srgb', 'display-p3'];

/** What linear light is multiplied by on the way into each space from the other. */
const CONVERSIONS = {
  srgb: [1.2249402, -0.2249402, 0, -0.042057, 1.042057, 0, -0.0196376, -0.078636, 1.0982736],
  'display-p3': [0.822462, 0.177538, 0, 0.0331942, 0.9668058, 0, 0.0170826, 0.0723974, 0.9105199],
};
const LINEAR = Array.from({ length: 256 }, (_, level) => (level <= 10 ? level / 255 / 12.92 : ((level / 255 + 0.055) / 1.055) ** 2.4));
const toLevel = (light) => 255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * light ** (1 / 2.4) - 0.055);

/** Converts pixels, in place, to `colorSpace` from the other one. */
function convertColors(data, colorSpace) {
  const m = CONVERSIONS[colorSpace];
  for (let at = 0; at < data.length; at += 4) {
    const r = LINEAR[data[at]], g = LINEAR[data[at + 1]], b = LINEAR[data[at + 2]];
    for (let i = 0; i < 3; i++) data[at + i] = toLevel(m[3 * i] * r + m[3 * i + 1] * g + m[3 * i + 2] * b);
  }
  return data;
}

function toColorSpace(settings) {
  if (settings === undefined) return 'srgb';
  const { colorSpace = 'srgb', pixelFormat = 'rgba-unorm8' } = toDictionary(settings, 'the settings');
  toEnum(pixelFormat, ['rgba-unorm8'], 'pixelFormat');
  return COLOR_SPACES[toEnum(colorSpace, COLOR_SPACES, 'colorSpace')];
}

function byteCount(width, height) {
  if (width === 0 || height === 0) throw domError('IndexSizeError', 'image data cannot have a side of 0');
  if (4 * width * height > MOST_BYTES) throw new RangeError(`image data of ${width}x${height} is past the limit of 2 GB`);
  return 4 * width * height;
}

function fromArray(data, width, height, colorSpace) {
  if (data.length === 0 || data.length % 4 !== 0) throw domError('InvalidStateError', "the data's length must be a multiple of 4, above 0");
  const rows = data.length / 4 / width;
  if (!Number.isInteger(rows) || (height !== undefined && height !== rows)) {
    throw domError('IndexSizeError', `${data.length} bytes are not the pixels of ${width}x${height ?? 'any'}`);
  }
  return { data, width, height: rows, colorSpace };
}

function fromSize(width, height, colorSpace) {
  // Browsers raise this one here, and a RangeError from the context's methods.
  if (4 * width * height > MOST_BYTES) throw domError('IndexSizeError', `image data of ${width}x${height} is past the limit of 2 GB`);
  return { data: new Uint8ClampedArray(byteCount(width, height)), width, height, colorSpace };
}

class ImageData {
  constructor(first, second, third = undefined, fourth = undefined) {
    if (arguments.length < 2) throw tooFew('ImageData', 2, arguments.length);
    if (types.isUint8ClampedArray(first)) {
      this[PIXELS] = fromArray(first, second >>> 0, third === undefined ? third : third >>> 0, toColorSpace(fourth));
    } else if (arguments.length > 3) {
      throw new TypeError('the data must be a Uint8ClampedArray');
    } else {
      this[PIXELS] = fromSize(first >>> 0, second >>> 0, toColorSpace(third));
    }
  }

  get data() { return this[PIXELS].data; }
  get width() { return this[PIXELS].width; }
  get height() { return this[PIXELS].height; }
  get colorSpace() { return this[PIXELS].colorSpace; }
  get pixelFormat() { return 'rgba-unorm8'; }
}

defineInterface(ImageData);

function wrapPixels(data, width, height, colorSpace) {
  const imageData = Object.create(ImageData.prototype);
  imageData[PIXELS] = { data, width, height, colorSpace };
  return imageData;
}

function pixelsOf(imageData) {
  const pixels = imageData?.[PIXELS];
  if (pixels === undefined) throw new TypeError('the image data must be an ImageData');
  return pixels;
}

module.exports = { ImageData, byteCount, convertColors, pixelsOf, toColorSpace, wrapPixels };
