// CanvasRenderingContext2D: what draws, and what asks about the drawing.
'use strict';

const { COMMAND, begin, beginWith, numbers, put4, settled, traced, write4 } = require('./batch');
const { CanvasState, keepingState } = require('./context-state');
const { checkUsable, rasterize, sourceOf } = require('./image');
const { byteCount, convertColors, pixelsOf, toColorSpace, wrapPixels } = require('./image-data');
const { TARGET, native } = require('./native');
const { CanvasGradient, CanvasPattern } = require('./paints');
const { CanvasPath, isPath, toPathHandle } = require('./path');
const { measureText } = require('./text-metrics');
const { INTERNAL, defineInterface, domError, refuseUnlessInternal, toEnum, toFinite, toLong, tooFew } = require('./webidl');

const FILL_RULES = ['nonzero', 'evenodd'];
const REPETITIONS = ['', 'repeat', 'repeat-x', 'repeat-y', 'no-repeat'];
/** The pixels that an SVG image gets for each point of a PDF or SVG canvas. */
const VECTOR_DENSITY = 4;

const toFillRule = (rule) => (rule === undefined ? 0 : toEnum(rule, FILL_RULES, 'the fill rule'));

/** fill() and clip(), with or without a Path2D. */
function usePath(surface, command, count, first, second) {
  const hasPath = count > 1 || isPath(first), path = hasPath ? toPathHandle(first) : undefined;
  const rule = toFillRule(hasPath ? second : first);
  numbers[beginWith(traced(surface), command, 2, path) + 1] = rule;
}

function drawText(surface, command, text, x, y, maxWidth) {
  const width = maxWidth === undefined ? Number.MAX_VALUE : +maxWidth, at = beginWith(traced(surface), command, 4, text);
  numbers[at + 1] = x;
  numbers[at + 2] = y;
  numbers[at + 3] = width;
}

function drawSvg(surface, source, [left, top, across, down, x, y, width, height]) {
  if (across === 0 || down === 0) return;
  const [a, b, c, d] = native.getTransform(settled(surface)), density = surface.type === 'image' ? 1 : VECTOR_DENSITY;
  const raster = rasterize(source, density * Math.abs((Math.hypot(a, b) * width) / across), density * Math.abs((Math.hypot(c, d) * height) / down));
  const scaleX = raster.width / source.width, scaleY = raster.height / source.height;
  const at = beginWith(traced(surface), COMMAND.drawImagePart, 9, raster.handle);
  write4(at + 1, left * scaleX, top * scaleY, across * scaleX, down * scaleY);
  write4(at + 5, x, y, width, height);
}

function createGradient(surface, ...values) {
  for (let i = 0; i < values.length; i++) values[i] = toFinite(values[i], "a gradient's number");
  if (values.length === 6 && (values[2] < 0 || values[5] < 0)) throw domError('IndexSizeError', 'a gradient cannot have a negative radius');
  return new CanvasGradient(INTERNAL, native.createGradient(surface.handle, ...values));
}

/** V8 keeps an array of up to 64 bytes in its heap, and moves it out at a great cost if the addon sees it. */
const FEW_PIXELS = new Uint8ClampedArray(new ArrayBuffer(64));

function readPixels(surface, x, y, width, height) {
  const size = byteCount(width, height);
  // The addon writes every byte, so a large array need not be cleared first.
  const data = size <= FEW_PIXELS.length ? FEW_PIXELS : new Uint8ClampedArray(size < 65536 ? new ArrayBuffer(size) : Buffer.allocUnsafeSlow(size).buffer);
  native.getImageData(surface.pixels(), x, y, width, height, data);
  return data === FEW_PIXELS ? data.slice(0, size) : data;
}

function forAddon(pixels) {
  if (pixels.length > FEW_PIXELS.length) return pixels;
  FEW_PIXELS.set(pixels);
  return FEW_PIXELS;
}

class CanvasRenderingContext2D {
  constructor(token, canvas, surface, settings) {
    refuseUnlessInternal(token);
    Object.defineProperty(this, TARGET, { value: surface });
    surface.owner = canvas;
    surface.settings = settings;
  }

  get canvas() { return this[TARGET].owner; }

  /** Read-only, but for jsdom, which puts its element here. */
  set canvas(element) { if (element?.nodeName === 'CANVAS') this[TARGET].owner = element; }

  getContextAttributes() { return { ...this[TARGET].settings }; }
  isContextLost() { return false; }
  beginPath() { begin(this[TARGET], COMMAND.beginPath, 0); }

  clearRect(x, y, width, height) {
    if (arguments.length < 4) throw tooFew('clearRect', 4, arguments.length);
    put4(traced(this[TARGET]), COMMAND.clearRect, +x, +y, +width, +height);
  }

  fillRect(x, y, width, height) {
    if (arguments.length < 4) throw tooFew('fillRect', 4, arguments.length);
    put4(traced(this[TARGET]), COMMAND.fillRect, +x, +y, +width, +height);
  }

  strokeRect(x, y, width, height) {
    if (arguments.length < 4) throw tooFew('strokeRect', 4, arguments.length);
    put4(traced(this[TARGET]), COMMAND.strokeRect, +x, +y, +width, +height);
  }

  fill(first = undefined, second = undefined) { usePath(this[TARGET], COMMAND.fill, arguments.length, first, second); }
  clip(first = undefined, second = undefined) { usePath(this[TARGET], COMMAND.clip, arguments.length, first, second); }
  stroke(path = undefined) { beginWith(traced(this[TARGET]), COMMAND.stroke, 1, arguments.length > 0 ? toPathHandle(path) : undefined); }

  drawFocusIfNeeded(first, second = undefined) {
    const path = arguments.length > 1 ? toPathHandle(first) : undefined, element = arguments.length > 1 ? second : first;
    if (element?.nodeType !== 1) throw new TypeError('drawFocusIfNeeded needs an element');
    if (element.ownerDocument.activeElement === element && this[TARGET].owner.contains?.(element)) {
      beginWith(traced(this[TARGET]), COMMAND.drawFocus, 1, path);
    }
  }

  isPointInPath(first, second, third = undefined, fourth = undefined) {
    if (arguments.length < 2) throw tooFew('isPointInPath', 2, arguments.length);
    const hasPath = arguments.length > 3 || (arguments.length === 3 && isPath(first));
    const query = hasPath ? [toPathHandle(first), +second, +third, toFillRule(fourth)] : [undefined, +first, +second, toFillRule(third)];
    return native.isPointInside(settled(this[TARGET]), ...query);
  }

  isPointInStroke(first, second, third = undefined) {
    if (arguments.length < 2) throw tooFew('isPointInStroke', 2, arguments.length);
    const query = arguments.length > 2 ? [toPathHandle(first), +second, +third] : [undefined, +first, +second];
    return native.isPointInside(settled(this[TARGET]), ...query);
  }

  fillText(text, x, y, maxWidth = undefined) {
    if (arguments.length < 3) throw tooFew('fillText', 3, arguments.length);
    drawText(this[TARGET], COMMAND.fillText, `${text}`, +x, +y, maxWidth);
  }

  strokeText(text, x, y, maxWidth = undefined) {
    if (arguments.length < 3) throw tooFew('strokeText', 3, arguments.length);
    drawText(this[TARGET], COMMAND.strokeText, `${text}`, +x, +y, maxWidth);
  }

  measureText(text) {
    if (arguments.length < 1) throw tooFew('measureText', 1, arguments.length);
    const line = `${text}`;
    return measureText(settled(this[TARGET]), line);
  }

  drawImage(image, a, b, c = undefined, d, e, f, g, h) {
    const count = arguments.length;
    if (count !== 3 && count !== 5 && count < 9) throw new TypeError(`drawImage needs 3, 5 or 9 arguments, not ${count}`);
    const source = sourceOf(image);
    a = +a; b = +b; c = count > 3 ? +c : 0; d = count > 3 ? +d : 0;
    e = count > 5 ? +e : 0; f = count > 5 ? +f : 0; g = count > 5 ? +g : 0; h = count > 5 ? +h : 0;
    if (0 * a * b * c * d * e * f * g * h !== 0 || !checkUsable(source)) return;
    if (source.svg !== undefined) {
      // As in node-canvas, an SVG has the size that it is given.
      const size = count === 3 ? [image.width, image.height] : [c, d];
      return drawSvg(this[TARGET], source, count > 5 ? [a, b, c, d, e, f, g, h] : [0, 0, source.width, source.height, a, b, ...size]);
    }
    const command = count === 3 ? COMMAND.drawImage : count === 5 ? COMMAND.drawImageScaled : COMMAND.drawImagePart;
    const at = beginWith(traced(this[TARGET]), command, Math.min(count, 9), source.handle);
    // What is written past the command's end is overwritten by the next one.
    write4(at + 1, a, b, c, d);
    if (count > 5) write4(at + 5, e, f, g, h);
  }

  createLinearGradient(x0, y0, x1, y1) {
    if (arguments.length < 4) throw tooFew('createLinearGradient', 4, arguments.length);
    return createGradient(this[TARGET], x0, y0, x1, y1);
  }

  createRadialGradient(x0, y0, r0, x1, y1, r1) {
    if (arguments.length < 6) throw tooFew('createRadialGradient', 6, arguments.length);
    return createGradient(this[TARGET], x0, y0, r0, x1, y1, r1);
  }

  createConicGradient(startAngle, x, y) {
    if (arguments.length < 3) throw tooFew('createConicGradient', 3, arguments.length);
    return createGradient(this[TARGET], startAngle, x, y);
  }

  createPattern(image, repetition) {
    if (arguments.length < 2) throw tooFew('createPattern', 2, arguments.length);
    const source = sourceOf(image), word = repetition === null ? '' : `${repetition}`;
    if (!checkUsable(source)) return null;
    if (!REPETITIONS.includes(word)) throw domError('SyntaxError', `"${word}" is not a way to repeat a pattern`);
    const pixels = native.captureImage(settled(source));
    return new CanvasPattern(INTERNAL, native.createPattern(this[TARGET].handle, pixels, word), pixels);
  }

  createImageData(first, second = undefined, settings = undefined) {
    if (this[TARGET] === undefined) throw new TypeError('Illegal invocation');
    const { width, height, colorSpace } = arguments.length < 2
      ? pixelsOf(first)
      : { width: Math.abs(toLong(first, 'the width')), height: Math.abs(toLong(second, 'the height')), colorSpace: toColorSpace(settings) };
    return wrapPixels(new Uint8ClampedArray(byteCount(width, height)), width, height, colorSpace);
  }

  getImageData(x, y, width, height, settings = undefined) {
    if (arguments.length < 4) throw tooFew('getImageData', 4, arguments.length);
    x = toLong(x, 'x'); y = toLong(y, 'y'); width = toLong(width, 'the width'); height = toLong(height, 'the height');
    const colorSpace = toColorSpace(settings), across = Math.abs(width), down = Math.abs(height);
    const left = toLong(Math.min(x, x + width), 'the left edge'), top = toLong(Math.min(y, y + height), 'the top edge');
    const data = readPixels(this[TARGET], left, top, across, down);
    return wrapPixels(colorSpace === 'srgb' ? data : convertColors(data, colorSpace), across, down, colorSpace);
  }

  putImageData(imageData, x, y, ...rest) {
    if (arguments.length !== 3 && arguments.length < 7) throw new TypeError(`putImageData needs 3 or 7 arguments, not ${arguments.length}`);
    const { data, width, height, colorSpace } = pixelsOf(imageData);
    const [left, top, ...dirty] = [x, y, ...(rest.length > 0 ? rest.slice(0, 4) : [0, 0, width, height])].map((value) => toLong(value, 'a position'));
    if (data.length < 4 * width * height) throw domError('InvalidStateError', "the image data's buffer is detached");
    const pixels = colorSpace === 'srgb' ? data : convertColors(data.slice(), 'srgb');
    native.putImageData(traced(this[TARGET]).pixels(), left, top, width, height, forAddon(pixels), ...dirty);
  }

  /** node-canvas's: ends a PDF's page. The state carries over, but for the clip and what is saved. */
  addPage(width = this[TARGET].width, height = this[TARGET].height) {
    const surface = this[TARGET], size = [toLong(width, 'the width'), toLong(height, 'the height')];
    if (surface.type !== 'pdf') throw new TypeError("addPage needs a canvas of the type 'pdf'");
    keepingState(this, () => surface.startPage(...size));
  }
}

defineInterface(CanvasRenderingContext2D, CanvasState, CanvasPath);

module.exports = { CanvasRenderingContext2D };
