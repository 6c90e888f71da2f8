'use strict';

const { Readable } = require('node:stream');
const { fileURLToPath } = require('node:url');
const { promisify } = require('node:util');
const { CanvasRenderingContext2D } = require('./context');
const { encode, encodeBlob, encodeLater, toBrowserType } = require('./encode');
const { SOURCE, native } = require('./native');
const { Surface } = require('./surface');
const { INTERNAL, defineInterface, isObject, setClassName, toEnum, tooFew } = require('./webidl');

/** As HTML reflects an attribute: what is out of range gives the default. */
function toSide(value, fallback) {
  const side = value >>> 0;
  return side > 0x7fffffff ? fallback : side;
}

function toFirstSide(value) {
  const side = Math.trunc(+value) || 0;
  if (side < 0 || side > 0x7fffffff) throw new RangeError(`a canvas cannot have a side of ${side}`);
  return side;
}

/** A path or a file URL, as a string. */
function toFileName(value) {
  const name = typeof value?.href === 'string' ? fileURLToPath(value.href) : value;
  if (typeof name !== 'string' || name === '' || name.includes('\0')) throw new TypeError('the file must be a path or a file URL');
  return name;
}

/** Only sRGB in 8 bits is drawn, and the settings that come back say so. */
function toSettings(value) {
  const { alpha = true, colorSpace = 'srgb', colorType = 'unorm8', desynchronized, pixelFormat, willReadFrequently } = isObject(value) ? value : {};
  toEnum(colorSpace, ['srgb', 'display-p3'], 'colorSpace');
  toEnum(colorType, ['unorm8', 'float16'], 'colorType');
  return {
    alpha: Boolean(alpha) && pixelFormat !== 'RGB24', colorSpace: 'srgb', colorType: 'unorm8',
    desynchronized: Boolean(desynchronized), willReadFrequently: Boolean(willReadFrequently),
  };
}

/** What the callback throws is an uncaught exception, as with any of Node's callbacks. */
function callBack(promise, callback) {
  promise.then((result) => process.nextTick(callback, null, result), (error) => process.nextTick(callback, error));
}

class EncodedStream extends Readable {
  constructor(canvas, type, config) {
    super();
    encodeLater(canvas[SOURCE], type, config).then((bytes) => { this.push(bytes); this.push(null); }, (error) => this.destroy(error));
  }

  _read() {}
}

class PNGStream extends EncodedStream {
  constructor(canvas, config) { super(canvas, 'image/png', config); }
}

class JPEGStream extends EncodedStream {
  constructor(canvas, config) { super(canvas, 'image/jpeg', config); }
}

class PDFStream extends EncodedStream {
  constructor(canvas, config) { super(canvas, 'application/pdf', config); }
}

function attachSurface(canvas, width, height, type) {
  const surface = new Surface(toFirstSide(width), toFirstSide(height), type);
  Object.defineProperty(canvas, SOURCE, { value: surface });
}

function contextOf(canvas, options) {
  const surface = canvas[SOURCE];
  if (surface.context) return surface.context;
  const settings = toSettings(options);
  surface.isOpaque = !settings.alpha;
  if (surface.isOpaque) surface.resize(surface.width, surface.height);
  return (surface.context = new CanvasRenderingContext2D(INTERNAL, canvas, surface, settings));
}

/** @napi-rs/canvas names a format without "image/", and gives its quality from 0 to 100. */
const fromShortForm = (format, quality) => [`image/${format}`, typeof quality === 'number' ? quality / 100 : quality];

/** It also gives toBuffer() such a quality, where node-canvas gives a config. */
const toConfig = (config) => (typeof config === 'number' && config > 1 ? config / 100 : config);

class Canvas {
  constructor(width = 0, height = 0, type = 'image') {
    attachSurface(this, width, height, type === 'pdf' || type === 'svg' ? type : 'image');
  }

  get type() { return this[SOURCE].type; }
  get stride() { return 4 * this[SOURCE].width; }
  get width() { return this[SOURCE].width; }
  set width(value) { this[SOURCE].resize(toSide(value, 300), this[SOURCE].height); }
  get height() { return this[SOURCE].height; }
  set height(value) { this[SOURCE].resize(this[SOURCE].width, toSide(value, 150)); }

  getContext(kind, options = undefined) {
    if (arguments.length < 1) throw tooFew('getContext', 1, arguments.length);
    return `${kind}` === '2d' ? contextOf(this, options) : null;
  }

  /** ([callback], [type], [config]) */
  toBuffer(...values) {
    if (typeof values[0] !== 'function') return encode(this[SOURCE], values[0], toConfig(values[1]));
    callBack(encodeLater(this[SOURCE], values[1], values[2]), values[0]);
  }

  /** ([type], [quality or config], [callback]). As in a browser, a type that is not known gives PNG. */
  toDataURL(...values) {
    const callback = typeof values.at(-1) === 'function' ? values.pop() : null, surface = this[SOURCE];
    const type = toBrowserType(values[0]);
    const isEmpty = surface.width === 0 || surface.height === 0, toUrl = (bytes) => `data:${type};base64,${bytes.toString('base64')}`;
    if (!callback) return isEmpty ? 'data:,' : toUrl(encode(surface, type, values[1]));
    callBack(isEmpty ? Promise.resolve('data:,') : encodeLater(surface, type, values[1]).then(toUrl), callback);
  }

  toBlob(callback, type = undefined, quality = undefined) {
    if (typeof callback !== 'function') throw new TypeError('toBlob needs a callback');
    callBack(encodeBlob(this[SOURCE], type, quality).catch(() => null), (_, blob) => callback(blob));
  }

  convertToBlob(options = undefined) { return encodeBlob(this[SOURCE], options?.type ?? options?.mime, options?.quality); }
  encode(format = 'png', quality = undefined) { return encodeLater(this[SOURCE], ...fromShortForm(format, quality)); }
  encodeSync(format = 'png', quality = undefined) { return encode(this[SOURCE], ...fromShortForm(format, quality)); }
  toDataURLAsync(type = undefined, quality = undefined) { return promisify(this.toDataURL).call(this, type, quality); }

  createPNGStream(config = undefined) { return new PNGStream(this, config); }
  createJPEGStream(config = undefined) { return new JPEGStream(this, config); }
  createPDFStream(config = undefined) { return new PDFStream(this, config); }

  saveScene(file) {
    const name = toFileName(file);
    native.saveScene(this[SOURCE].pixels(), name);
  }

  [Symbol.for('nodejs.util.inspect.custom')]() { return `[Canvas ${this[SOURCE]?.width}x${this[SOURCE]?.height}]`; }
}

defineInterface(Canvas);
setClassName(Canvas, 'HTMLCanvasElement');

// node-canvas's older names, and its constants for a `filters` option that makes no difference here.
const { createPNGStream: pngStream, createJPEGStream: jpegStream, createPDFStream: pdfStream } = Canvas.prototype;
const PNG_FILTERS = {
  PNG_NO_FILTERS: 0, PNG_FILTER_NONE: 8, PNG_FILTER_SUB: 16, PNG_FILTER_UP: 32, PNG_FILTER_AVG: 64, PNG_FILTER_PAETH: 128, PNG_ALL_FILTERS: 248,
};
Object.assign(Canvas.prototype, { pngStream, jpegStream, pdfStream }, PNG_FILTERS);
Object.assign(Canvas, PNG_FILTERS);

module.exports = { Canvas, JPEGStream, PDFStream, PNGStream, attachSurface, contextOf, toFileName };
