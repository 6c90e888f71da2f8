// Gives the canvas elements of a DOM that has no canvas of its own, such as happy-dom, a canvas each.
'use strict';

const { Canvas } = require('./canvas');
const { SOURCE } = require('./native');

const SIDES = ['width', 'height'];
const canvases = new WeakMap();

function canvasOf(element) {
  if (!canvases.has(element)) canvases.set(element, new Canvas(element.width, element.height));
  const canvas = canvases.get(element);
  for (const side of SIDES) if (canvas[side] !== element[side]) canvas[side] = element[side];
  return canvas;
}

/** To set a side clears the canvas, even if that side stays the same. */
function resize(element, side) {
  if (SIDES.includes(side) && canvases.has(element)) canvases.get(element)[side] = element[side];
}

function followSize(prototype) {
  for (const side of SIDES) {
    const { get, set } = Object.getOwnPropertyDescriptor(prototype, side);
    Object.defineProperty(prototype, side, { get, set(value) { set.call(this, value); resize(this, side); } });
  }
  for (const name of ['setAttribute', 'removeAttribute']) {
    const change = prototype[name];
    prototype[name] = function changeAttribute(...values) {
      change.apply(this, values);
      resize(this, `${values[0]}`.toLowerCase());
    };
  }
}

function equipElements(prototype) {
  followSize(prototype);
  Object.defineProperty(prototype, SOURCE, { get() { return canvasOf(this)[SOURCE]; } });
  Object.assign(prototype, {
    getContext(...values) {
      const ctx = canvasOf(this).getContext(...values);
      if (ctx) ctx.canvas = this;
      return ctx;
    },
    toDataURL(type = undefined, quality = undefined) { return canvasOf(this).toDataURL(type, quality); },
    toBlob(...values) { canvasOf(this).toBlob(...values); },
  });
}

module.exports = { equipElements };
