'use strict';

const path = require('node:path');
const { flush } = require('./src/batch');
const { Canvas, JPEGStream, PDFStream, PNGStream, toFileName } = require('./src/canvas');
const { CanvasRenderingContext2D } = require('./src/context');
const { DOMMatrix, DOMMatrixReadOnly, DOMPoint, DOMPointReadOnly } = require('./src/geometry');
const { Image, loadImage } = require('./src/image');
const { ImageData } = require('./src/image-data');
const { native } = require('./src/native');
const { ImageBitmap, OffscreenCanvas, createImageBitmap } = require('./src/offscreen');
const { CanvasGradient, CanvasPattern } = require('./src/paints');
const { Path2D } = require('./src/path');
const { Scene, loadScene } = require('./src/scene');
const { packSheet } = require('./src/sheet');
const { TextMetrics } = require('./src/text-metrics');
const { toDictionary } = require('./src/webidl');

const createCanvas = (width, height, type) => new Canvas(width, height, type);
const createImageData = (...values) => new ImageData(...values);

function registerFont(file, face) {
  const name = path.resolve(toFileName(file)), { family, weight, style } = toDictionary(face, 'the font face');
  const words = [family, weight, style].map((word) => (word === undefined ? word : `${word}`));
  flush();
  native.registerFont(name, ...words);
}

function deregisterAllFonts() {
  flush();
  native.deregisterFonts();
}

const Context2d = CanvasRenderingContext2D;
const {
  celtree: version, cairo: cairoVersion, freetype: freetypeVersion, 'libjpeg-turbo': jpegVersion,
} = Object.fromEntries(native.listVersions().split('\n').map((line) => line.split(' ')));

// Only bare names, so that `import` finds them.
module.exports = {
  Canvas, CanvasGradient, CanvasPattern, CanvasRenderingContext2D, Context2d, DOMMatrix, DOMMatrixReadOnly, DOMPoint,
  DOMPointReadOnly, Image, ImageBitmap, ImageData, JPEGStream, OffscreenCanvas, PDFStream, PNGStream, Path2D, Scene, TextMetrics,
  createCanvas, createImageBitmap, createImageData, deregisterAllFonts, loadImage, loadScene, packSheet, registerFont,
  cairoVersion, freetypeVersion, jpegVersion, pangoVersion: '', version,
};
