'use strict';

const { Canvas, JPEGStream, PDFStream, PNGStream } = require('./src/canvas');
const { CanvasRenderingContext2D } = require('./src/context');
const { FontFace, fonts } = require('./src/font-face');
const { GlobalFonts, deregisterAllFonts, registerFont } = require('./src/fonts');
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

const createCanvas = (width, height, type) => new Canvas(width, height, type);
const createImageData = (...values) => new ImageData(...values);

/** node-canvas's name for a library that is not used here. */
const pangoVersion = '';

const Context2d = CanvasRenderingContext2D;
const {
  celtree: version, cairo: cairoVersion, freetype: freetypeVersion, 'libjpeg-turbo': jpegVersion,
} = Object.fromEntries(native.listVersions().split('\n').map((line) => line.split(' ')));

// Only bare names, so that `import` finds them.
module.exports = {
  Canvas, CanvasGradient, CanvasPattern, CanvasRenderingContext2D, Context2d, DOMMatrix, DOMMatrixReadOnly, DOMPoint,
  DOMPointReadOnly, FontFace, GlobalFonts, Image, ImageBitmap, ImageData, JPEGStream, OffscreenCanvas, PDFStream, PNGStream, Path2D, Scene, TextMetrics,
  createCanvas, createImageBitmap, createImageData, deregisterAllFonts, fonts, loadImage, loadScene, packSheet, registerFont,
  cairoVersion, freetypeVersion, jpegVersion, pangoVersion, version,
};
