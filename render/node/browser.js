// What a bundler takes for a page, so that the same code draws on the browser's own canvas.
'use strict';

exports.createCanvas = (width, height) => Object.assign(document.createElement('canvas'), { width, height });
exports.createImageData = (...values) => new ImageData(...values);

exports.loadImage = async (src, options) => {
  const image = Object.assign(new Image(), options, { src });
  await image.decode();
  return image;
};

for (const name of ['DOMMatrix', 'DOMPoint', 'FontFace', 'Image', 'ImageBitmap', 'ImageData', 'OffscreenCanvas', 'Path2D']) exports[name] = globalThis[name];
exports.fonts = globalThis.document?.fonts ?? globalThis.fonts;
exports.createImageBitmap = (...values) => createImageBitmap(...values);
