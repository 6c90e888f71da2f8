// What a canvas and its context share: the addon's canvas, and the part of the state that only JavaScript has.
'use strict';

const { flush } = require('./batch');
const { native } = require('./native');

/** A state is replaced and never changed, so that save() copies nothing. */
const INITIAL_STATE = {
  fillPaint: null, strokePaint: null,
  options: { imageSmoothingEnabled: true, patternQuality: 'good', quality: 'good', textDrawingMode: 'path' },
};

class Surface {
  constructor(width, height, type) {
    // The batch would keep earlier canvases alive.
    flush();
    this.handle = native.createCanvas(width, height, type === 'image' ? 0 : 1);
    this.isCanvas = true;
    this.type = type;
    this.width = width;
    this.height = height;
    this.isOpaque = false;
    /** Why it has no pixels, if its size is past a limit. */
    this.error = null;
    /** The handles of a PDF's finished pages. */
    this.pages = [];
    this.state = INITIAL_STATE;
    this.saved = [];
    /** Once there is a context: itself, its `canvas`, and its attributes. */
    this.context = this.owner = this.settings = null;
  }

  forgetState() {
    this.state = INITIAL_STATE;
    this.saved = [];
  }

  /** The standard lets a canvas have any size, so a limit is thrown only when its pixels are wanted. */
  resize(width, height) {
    flush();
    Object.assign(this, { width, height, error: null });
    this.forgetState();
    try {
      native.resetCanvas(this.handle, width, height, +this.isOpaque);
    } catch (error) {
      this.error = error;
      native.resetCanvas(this.handle, 0, 0, +this.isOpaque);
    }
  }

  /** The handle, for a call that reads or writes pixels. */
  pixels() {
    if (this.error) throw this.error;
    flush();
    return this.handle;
  }

  startPage(width, height) {
    const finished = this.pixels();
    this.handle = native.createCanvas(width, height, 1);
    this.pages.push(finished);
    this.resize(width, height);
  }
}

module.exports = { Surface };
