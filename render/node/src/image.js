// Image loads as node-canvas's does: a buffer, a data URL or a file is decoded before `src =` returns.
'use strict';

const fs = require('node:fs');
const { fileURLToPath } = require('node:url');
const { checkSize, download, withoutCredentials } = require('./download');
const { SOURCE, native } = require('./native');
const { defineInterface, domError, toBytes } = require('./webidl');

const LONGEST_RASTER = 8192, MOST_RASTERS = 4;
const SIGNATURES = /^(\x89PNG|\xff\xd8|GIF8|BM|RIFF[^]{4}WEBP)/;
const REQUEST = Symbol('request');

function readDataUrl(url) {
  const comma = url.indexOf(',');
  if (comma < 0) throw new Error('the data URL has no comma');
  const text = url.slice(comma + 1), isBase64 = /;\s*base64\s*$/i.test(url.slice(0, comma));
  const unescaped = Buffer.from(text).toString('latin1').replace(/%([0-9a-f]{2})/gi, (_, hex) => String.fromCharCode(parseInt(hex, 16)));
  return Buffer.from(unescaped, isBase64 ? 'base64' : 'latin1');
}

function readFile(file) {
  const stats = fs.statSync(file);
  if (!stats.isFile()) throw new Error('it is not a file');
  checkSize(stats.size);
  return fs.readFileSync(file);
}

/** The bytes of `src`, and its path if it is a file. */
function read(src) {
  if (typeof src !== 'string') return { bytes: src };
  if (/^\s*data:/i.test(src)) return { bytes: readDataUrl(src) };
  const path = /^file:/i.test(src) ? fileURLToPath(src) : src;
  return { bytes: readFile(path), path };
}

function decode(bytes, path) {
  const document = native.openSvg(bytes, path);
  const handle = document ? native.drawSvg(document) : native.decodeImage(bytes), [width, height] = native.getImageSize(handle);
  return { handle, width, height, svg: document && { document, rasters: new Map() } };
}

/** An SVG's pixels at about `scaleX` and `scaleY` times its size, so that it stays sharp. The last few are kept. */
function rasterize(source, scaleX, scaleY) {
  const { document, rasters } = source.svg, side = (own, scale) => Math.min(Math.round(own * scale) || 1, Math.max(own, LONGEST_RASTER));
  const width = side(source.width, scaleX), height = side(source.height, scaleY), key = `${width}x${height}`;
  if (!rasters.has(key)) {
    if (rasters.size === MOST_RASTERS) rasters.delete(rasters.keys().next().value);
    rasters.set(key, { handle: native.drawSvg(document, width, height), width, height });
  }
  return rasters.get(key);
}

/** A handler that is there already is called at once. Otherwise one may still be set, as in a browser. */
function announce(image, request) {
  const { error } = image[SOURCE], name = error ? 'onerror' : 'onload';
  const tell = () => image[REQUEST] === request && typeof image[name] === 'function' && image[name](...(error ? [error] : []));
  if (typeof image[name] === 'function') tell();
  else queueMicrotask(tell);
}

function finish(image, request, getFile) {
  if (image[REQUEST] !== request) return;
  let file;
  try {
    file = getFile();
    image[SOURCE] = decode(file.bytes, file.path);
  } catch (error) {
    const isNamed = typeof request.src === 'string' && !/^\s*data:/i.test(request.src) && !error.path;
    if (isNamed && !error.message.startsWith(`${request.src}:`)) error.message = `${withoutCredentials(request.src)}: ${error.message}`;
    image[SOURCE] = { error, isDamaged: SIGNATURES.test(file?.bytes.toString('latin1', 0, 12)) };
  }
  request.pending = null;
  announce(image, request);
}

function load(image, src) {
  image[REQUEST]?.controller?.abort(new Error('the image has another source now'));
  // Not enumerable, so that logging an image shows no password.
  const request = (image[REQUEST] = Object.defineProperty({ pending: null }, 'src', { value: src }));
  image[SOURCE] = {};
  if (src === '') return;
  if (typeof src !== 'string' || !/^\s*(?!file:)[a-z]{2,}:\/\//i.test(src)) return finish(image, request, () => read(src));
  request.controller = new AbortController();
  request.pending = download(src, request.controller).then(
    (bytes) => finish(image, request, () => ({ bytes })),
    (error) => finish(image, request, () => { throw error; }),
  );
}

class Image {
  static MODE_IMAGE = 1;
  static MODE_MIME = 2;
  #width;
  #height;

  constructor(width = undefined, height = undefined) {
    Object.assign(this, { onload: null, onerror: null, dataMode: Image.MODE_IMAGE });
    if (width !== undefined) this.width = width;
    if (height !== undefined) this.height = height;
    load(this, '');
  }

  get src() { return this[REQUEST].src; }
  set src(value) { load(this, toBytes(value) ?? `${value}`); }
  get complete() { return this[REQUEST].pending === null; }
  get naturalWidth() { return this[SOURCE].width ?? 0; }
  get naturalHeight() { return this[SOURCE].height ?? 0; }
  get width() { return this.#width ?? this.naturalWidth; }
  set width(value) { this.#width = value >>> 0; }
  get height() { return this.#height ?? this.naturalHeight; }
  set height(value) { this.#height = value >>> 0; }

  async decode() {
    await this[REQUEST].pending;
    const { handle, error } = this[SOURCE];
    if (!handle) throw domError('EncodingError', error?.message ?? 'the image has no source');
  }
}

defineInterface(Image);

function loadImage(src) {
  return new Promise((resolve, reject) => {
    const image = new Image();
    image.onload = image.onerror = (error) => {
      image.onload = image.onerror = null;
      if (error) reject(error);
      else resolve(image);
    };
    image.src = src;
    if (image.src === '') reject(new TypeError('loadImage needs a path, a URL or a buffer'));
  });
}

/** What stands behind one of jsdom's elements, which keeps it under a symbol. */
function unwrapElement(element) {
  const key = Object.getOwnPropertySymbols(Object(element)).find((symbol) => symbol.description === 'impl');
  return key && (element[key]._getCanvas?.() ?? element[key]._image);
}

/** The `handle`, `width` and `height` of an image or a canvas. An image that has not loaded has none. */
const findSource = (image) => image?.[SOURCE] ?? unwrapElement(image)?.[SOURCE];

function sourceOf(image) {
  const source = findSource(image);
  if (source === undefined) throw new TypeError('the image must be an Image or a Canvas');
  return source;
}

/** Throws for what can never be drawn, and gives false for an image that has not loaded or is damaged after its start. */
function checkUsable(source) {
  if (source.isDamaged) return false;
  if (source.error) throw source.isCanvas ? source.error : domError('InvalidStateError', `the image is broken: ${source.error.message}`);
  if (source.width === 0 || source.height === 0) throw domError('InvalidStateError', 'a canvas with a side of 0 cannot be drawn');
  return source.handle !== undefined;
}

module.exports = { Image, checkUsable, findSource, loadImage, rasterize, sourceOf };
