// OffscreenCanvas and ImageBitmap.
'use strict';

const { Canvas, attachSurface, contextOf } = require('./canvas');
const { encodeBlob } = require('./encode');
const { checkUsable, isBlob, loadImage, sourceOf } = require('./image');
const { ImageData } = require('./image-data');
const { PIXELS, SOURCE, native } = require('./native');
const { INTERNAL, defineInterface, domError, refuseUnlessInternal, toDictionary, toEnum, toLong, tooFew } = require('./webidl');

const CONTEXT_KINDS = ['2d', 'bitmaprenderer', 'webgl', 'webgl2', 'webgpu'];
const RESIZE_QUALITIES = ['pixelated', 'low', 'medium', 'high'];

function toSide(value) {
  const side = toLong(value, 'a side');
  if (side < 0) throw new TypeError(`a side cannot be ${side}`);
  return side;
}

class ImageBitmap {
  constructor(token, surface) {
    refuseUnlessInternal(token);
    const source = { handle: native.captureImage(surface.pixels()), width: surface.width, height: surface.height };
    Object.defineProperty(this, SOURCE, { value: source, writable: true });
  }

  get width() { return this[SOURCE].width; }
  get height() { return this[SOURCE].height; }
  close() { this[SOURCE] = { isClosed: true, width: 0, height: 0 }; }
}

class OffscreenCanvas extends EventTarget {
  #context = null;

  constructor(width, height) {
    super();
    if (arguments.length < 2) throw tooFew('OffscreenCanvas', 2, arguments.length);
    attachSurface(this, toSide(width), toSide(height), 'image');
  }

  get width() { return this[SOURCE].width; }
  set width(value) { this[SOURCE].resize(toSide(value), this[SOURCE].height); }
  get height() { return this[SOURCE].height; }
  set height(value) { this[SOURCE].resize(this[SOURCE].width, toSide(value)); }

  getContext(kind, options = undefined) {
    return toEnum(kind, CONTEXT_KINDS, 'the kind of context') === 0 ? (this.#context = contextOf(this, options)) : null;
  }

  async convertToBlob(options = undefined) {
    const { type, quality } = toDictionary(options, 'the options');
    if (this.width === 0 || this.height === 0) throw domError('IndexSizeError', 'a canvas with a side of 0 cannot be encoded');
    return encodeBlob(this[SOURCE], type, quality);
  }

  /** The canvas is left clear, and its context as it was. */
  transferToImageBitmap() {
    if (!this.#context) throw domError('InvalidStateError', 'the canvas has no context');
    checkUsable(this[SOURCE]);
    const bitmap = new ImageBitmap(INTERNAL, this[SOURCE]);
    this.#context.putImageData(new ImageData(this.width, this.height), 0, 0);
    return bitmap;
  }
}

defineInterface(ImageBitmap);
defineInterface(OffscreenCanvas);

function drawableOf(image) {
  if (!image?.[PIXELS]) return image;
  const canvas = new Canvas(image.width, image.height);
  canvas.getContext('2d').putImageData(image, 0, 0);
  return canvas;
}

function toResizeSide(value) {
  if (value !== undefined && toSide(value) === 0) throw domError('InvalidStateError', 'an ImageBitmap cannot be resized to 0');
  return value === undefined ? value : toSide(value);
}

function makeBitmap(image, crop, options) {
  const { imageOrientation = 'from-image', resizeQuality = 'low', resizeWidth, resizeHeight } = toDictionary(options, 'the options');
  const flips = toEnum(imageOrientation, ['flipY', 'from-image', 'none'], 'imageOrientation') === 0;
  const smooths = toEnum(resizeQuality, RESIZE_QUALITIES, 'resizeQuality') > 0, source = sourceOf(image);
  if (!checkUsable(source)) throw domError('InvalidStateError', 'the image has not loaded');
  const part = crop ?? [0, 0, source.width, source.height], across = Math.abs(part[2]), down = Math.abs(part[3]);
  const [askedWidth, askedHeight] = [resizeWidth, resizeHeight].map(toResizeSide);
  const width = askedWidth ?? Math.ceil((across * (askedHeight ?? down)) / down), height = askedHeight ?? Math.ceil((down * (askedWidth ?? across)) / across);
  const canvas = new Canvas(width, height), ctx = canvas.getContext('2d');
  Object.assign(ctx, { imageSmoothingEnabled: smooths, imageSmoothingQuality: smooths ? resizeQuality : 'low' });
  if (flips) ctx.setTransform(1, 0, 0, -1, 0, height);
  ctx.drawImage(image, ...part, 0, 0, width, height);
  return new ImageBitmap(INTERNAL, canvas[SOURCE]);
}

/** (image, [x, y, width, height], [options]). Anything but a Blob is taken as it is at the call. */
async function createImageBitmap(image, ...rest) {
  if (rest.length > 1 && rest.length < 4) throw new TypeError('createImageBitmap needs 1, 2, 5 or 6 arguments');
  const crop = rest.length >= 4 ? rest.splice(0, 4).map((value) => toLong(value, 'a number of the part')) : undefined;
  if (crop && (crop[2] === 0 || crop[3] === 0)) throw new RangeError('the part of an ImageBitmap cannot have a side of 0');
  const drawable = isBlob(image) ? await loadImage(image).catch((error) => { throw domError('InvalidStateError', error.message); }) : drawableOf(image);
  return makeBitmap(drawable, crop, rest[0]);
}

module.exports = { ImageBitmap, OffscreenCanvas, createImageBitmap };
