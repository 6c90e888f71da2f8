// A canvas's pixels or draws as the bytes of a file.
'use strict';

const zlib = require('node:zlib');
const { byteCount } = require('./image-data');
const { native } = require('./native');
const { domError, isObject } = require('./webidl');

const PNG_HEADER_END = 33, METRES_PER_INCH = 0.0254;

/** From 1 to 100. As in a browser, a quality that is not from 0 to 1 is the default. */
function percent(quality, fallback) {
  return Math.max(1, Math.round(100 * (typeof quality === 'number' && quality >= 0 && quality <= 1 ? quality : fallback)));
}

/** Adds a pHYs chunk. A gzip file ends with the checksum that PNG uses. */
function withResolution(png, { resolution }) {
  if (!(resolution > 0 && resolution < 1e7)) return png;
  const chunk = Buffer.alloc(21);
  chunk.write('\0\0\0\x09pHYs', 'latin1');
  for (const at of [8, 12]) chunk.writeUInt32BE(Math.round(resolution / METRES_PER_INCH), at);
  chunk[16] = 1;
  chunk.writeUInt32BE(zlib.gzipSync(chunk.subarray(4, 17)).subarray(-8).readUInt32LE(), 17);
  return Buffer.concat([png.subarray(0, PNG_HEADER_END), chunk, png.subarray(PNG_HEADER_END)]);
}

/** Cairo's pixels, as node-canvas gives them: premultiplied, each a 32-bit ARGB in the machine's byte order. */
function encodeRaw(surface) {
  const bytes = new Uint8Array(byteCount(surface.width, surface.height)), words = new Uint32Array(bytes.buffer);
  native.getImageData(surface.pixels(), 0, 0, surface.width, surface.height, bytes);
  for (let i = 0, at = 0; i < words.length; i++, at += 4) {
    const alpha = bytes[at + 3], share = alpha / 255;
    words[i] = (alpha << 24) | ((bytes[at] * share + 0.5) << 16) | ((bytes[at + 1] * share + 0.5) << 8) | (bytes[at + 2] * share + 0.5);
  }
  return Buffer.from(bytes.buffer);
}

function encodePdf(surface, config) {
  const texts = ['title', 'author', 'subject', 'keywords', 'creator'].map((key) => config[key]?.toString());
  const dates = ['creationDate', 'modDate'].map((key) => config[key]?.toISOString().replace(/\.\d+Z$/, 'Z'));
  return native.encodePdf([...surface.pages, surface.pixels()], ...texts, ...dates);
}

/** A format has either its own `encode`, or the addon's `options` and perhaps a `finish`. */
const FORMATS = new Map(Object.entries({
  'image/png': { options: (config) => ['.png', 0, config.compressionLevel > 6 ? 1 : 0], finish: withResolution },
  'image/jpeg': { options: (config) => ['.jpg', percent(config.quality, 0.75), 0] },
  'image/webp': { options: (config) => ['.webp', percent(config.quality, 1), 0] },
  'image/svg+xml': { encode: (surface) => native.encode(surface.pixels(), 'x.svg', 0, 0) },
  'application/pdf': { encode: encodePdf },
  raw: { encode: encodeRaw },
}));
const OWN_TYPES = { image: 'image/png', pdf: 'application/pdf', svg: 'image/svg+xml' };

/** As in a browser, a type that is not known gives PNG. */
function toBrowserType(type) {
  const asked = `${type}`.toLowerCase();
  return asked !== 'raw' && FORMATS.has(asked) ? asked : 'image/png';
}

function plan(surface, type = OWN_TYPES[surface.type], settings) {
  const format = FORMATS.get(`${type}`.toLowerCase()), config = isObject(settings) ? settings : { quality: settings };
  if (!format) throw new TypeError(`"${type}" is not one of ${[...FORMATS.keys()].join(', ')}`);
  if (surface.width === 0 || surface.height === 0) throw domError('InvalidStateError', 'a canvas with a side of 0 cannot be encoded');
  const [extension, ...options] = format.options?.(config) ?? [];
  return { format, config, options: [`x${extension}`, ...options], finish: (bytes) => format.finish?.(bytes, config) ?? bytes };
}

function encode(surface, type, settings) {
  const { format, config, options, finish } = plan(surface, type, settings);
  return format.encode?.(surface, config) ?? finish(native.encode(surface.pixels(), ...options));
}

/** It takes the canvas as it is now, and compresses off the main thread. */
async function encodeLater(surface, type, settings) {
  const { format, config, options, finish } = plan(surface, type, settings);
  return format.encode?.(surface, config) ?? finish(await native.encodeLater(surface.pixels(), ...options));
}

/** It is of the page's own class, where a DOM has replaced Node's. */
async function encodeBlob(surface, asked, quality) {
  const type = toBrowserType(asked);
  return new Blob([await encodeLater(surface, type, quality)], { type });
}

module.exports = { encode, encodeBlob, encodeLater, toBrowserType };
