// Image loads as node-canvas's does: a buffer, a data URL or a file is decoded before `src =` returns.
'use strict';

const { resolveObjectURL } = require('node:buffer');
const fs = require('node:fs');
const { fileURLToPath } = require('node:url');
const { checkSize, download, withoutCredentials } = require('./download');
const { SOURCE, TARGET, native } = require('./native');
const { defineInterface, domError, setClassName, toBytes } = require('./webidl');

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
  // A test's update must not replace it.
  const guard = globalThis[Symbol.for('celtree.test')]?.guard;
  if (guard) native.addGuardInput(guard, file);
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
  return { handle, width, height, svg: document && { document, rasters: new Map([[`${width}x${height}`, { handle, width, height }]]) } };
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

let currentTurn = null;

/** An object that stands for the code that is running now. */
function thisTurn() {
  if (currentTurn === null) queueMicrotask(() => { currentTurn = null; });
  return (currentTurn ??= {});
}

/** A handler that is there already is called at once. Otherwise one may still be set in this turn, as in a browser. */
function announce(image, request) {
  const { error } = image[SOURCE], handler = image[error ? 'onerror' : 'onload'];
  request.untoldIn = typeof handler === 'function' ? undefined : thisTurn();
  if (!request.untoldIn) handler.call(image, ...(error ? [error] : []));
}

/** Nothing waits for an image until it has a handler, so a loop that never yields can drop its images. */
function announceLate(image) {
  const request = image[REQUEST];
  if (request.untoldIn === currentTurn) queueMicrotask(() => image[REQUEST] === request && request.untoldIn && announce(image, request));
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

function loadLater(image, request, arrival) {
  request.pending = arrival.then(
    (bytes) => finish(image, request, () => ({ bytes })),
    (error) => finish(image, request, () => { throw error; }),
  );
}

async function readBlobUrl(url) {
  const blob = resolveObjectURL(url);
  if (!blob) throw new Error('no Blob has this URL');
  return Buffer.from(await readBlob(blob));
}

const isRemote = (src) => typeof src === 'string' && /^\s*(?!file:)[a-z]{2,}:\/\//i.test(src);

/** The bytes at a path or a URL of any kind. */
async function fetchBytes(src) {
  if (src.startsWith('blob:')) return readBlobUrl(src);
  return isRemote(src) ? download(src, new AbortController()) : read(src).bytes;
}

function load(image, src) {
  image[REQUEST]?.controller?.abort(new Error('the image has another source now'));
  // Not enumerable, so that logging an image shows no password.
  const request = (image[REQUEST] = Object.defineProperty({ pending: null }, 'src', { value: src }));
  image[SOURCE] = {};
  if (src === '') return;
  if (typeof src === 'string' && src.startsWith('blob:')) return loadLater(image, request, readBlobUrl(src));
  if (!isRemote(src)) return finish(image, request, () => read(src));
  request.controller = new AbortController();
  loadLater(image, request, download(src, request.controller));
}

class Image {
  static MODE_IMAGE = 1;
  static MODE_MIME = 2;
  #width;
  #height;
  #onload = null;
  #onerror = null;

  constructor(width = undefined, height = undefined) {
    this.dataMode = Image.MODE_IMAGE;
    if (width !== undefined) this.width = width;
    if (height !== undefined) this.height = height;
    load(this, '');
  }

  get src() { return this[REQUEST].src; }
  set src(value) { load(this, toBytes(value) ?? `${value}`); }
  get onload() { return this.#onload; }
  set onload(handler) { this.#onload = handler; announceLate(this); }
  get onerror() { return this.#onerror; }
  set onerror(handler) { this.#onerror = handler; announceLate(this); }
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
setClassName(Image, 'HTMLImageElement');

const isBlob = (value) => /^\[object (Blob|File)\]$/.test(Object.prototype.toString.call(value)) || typeof value?.arrayBuffer === 'function';

/** The Blob of an older jsdom can be read only by its FileReader. */
async function readBlob(blob) {
  checkSize(blob.size ?? 0);
  if (blob.arrayBuffer) return blob.arrayBuffer();
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new globalThis.FileReader(), { onload: () => resolve(reader.result), onerror: () => reject(reader.error) });
    reader.readAsArrayBuffer(blob);
  });
}

async function readStream(stream) {
  const chunks = [];
  let size = 0;
  for await (const chunk of stream) {
    checkSize((size += chunk.length));
    chunks.push(Buffer.from(chunk));
  }
  return Buffer.concat(chunks);
}

function loadImage(src) {
  if (isBlob(src)) return readBlob(src).then(loadImage);
  if (src?.[Symbol.asyncIterator]) return readStream(src).then(loadImage);
  if (src?.[REQUEST]) return loadImage(src.src);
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

const hidden = (element, name) => element[Object.getOwnPropertySymbols(element).find(({ description }) => description === name)];
const elementImages = new WeakMap();

/** happy-dom keeps the bytes of an image that it has fetched. jsdom 31 gives its image only to its own contexts. */
function copyElementImage(element, bytes) {
  if (bytes || /^\s*data:/i.test(element.src)) return Object.assign(new Image(), { src: bytes ?? element.src })[SOURCE];
  const { naturalWidth: width, naturalHeight: height } = element;
  if (!(width > 0 && height > 0)) return {};
  const ctx = Object.assign(element.ownerDocument.createElement('canvas'), { width, height }).getContext('2d');
  ctx.drawImage(element, 0, 0, width, height);
  return ctx[TARGET];
}

function sourceOfElement(element) {
  if (element.nodeName === 'CANVAS') return hidden(element, 'impl')?._getCanvas?.()?.[SOURCE] ?? element.getContext('2d')?.[TARGET];
  const own = hidden(element, 'impl')?._image?.[SOURCE], bytes = hidden(element, 'buffer') ?? undefined, known = elementImages.get(element);
  if (own?.handle || own?.error) return own;
  if (known?.source.handle && known.src === element.src && known.bytes === bytes) return known.source;
  const source = copyElementImage(element, bytes);
  elementImages.set(element, { src: element.src, bytes, source });
  return source;
}

/** The `handle`, `width` and `height` of an image, a canvas or a DOM's element. An image that has not loaded has none. */
const findSource = (image) => image?.[SOURCE] ?? (image?.nodeName === 'CANVAS' || image?.nodeName === 'IMG' ? sourceOfElement(image) : undefined);

function sourceOf(image) {
  const source = findSource(image);
  if (source === undefined) throw new TypeError('the image must be an Image or a Canvas');
  return source;
}

/** Throws for what can never be drawn, and gives false for an image that has not loaded or is damaged after its start. */
function checkUsable(source) {
  if (source.isClosed) throw domError('InvalidStateError', 'the ImageBitmap is closed');
  if (source.isDamaged) return false;
  if (source.error) throw source.isCanvas ? source.error : domError('InvalidStateError', `the image is broken: ${source.error.message}`);
  if (source.width === 0 || source.height === 0) throw domError('InvalidStateError', 'a canvas with a side of 0 cannot be drawn');
  return source.handle !== undefined;
}

module.exports = { Image, fetchBytes, checkUsable, findSource, isBlob, loadImage, rasterize, sourceOf };
