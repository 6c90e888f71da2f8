'use strict';

const byId = id => document.getElementById(id);
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function setVariables(target, variables) {
  for (const [name, value] of Object.entries(variables)) target.style.setProperty(`--${name}`, value);
}

/** Shows one shot's pictures, with one pan and zoom for all of them. */
class Viewer {
  static captions = { expected: 'Golden', actual: 'Now', difference: 'Difference' };
  static figuresOfView = {
    side: ['expected', 'actual'], slider: ['expected', 'actual'], blink: ['expected', 'actual'],
    diff: ['difference'], single: ['actual'],
  };

  stage = byId('stage');
  view = 'side';
  zoom = 1;
  centre = { x: 0, y: 0 };
  split = 50;
  fitted = true;

  constructor() {
    this.stage.addEventListener('wheel', event => this.onWheel(event), { passive: false });
    this.stage.addEventListener('pointerdown', event => this.onPointerDown(event));
    this.stage.addEventListener('pointermove', event => this.onPointerMove(event));
    this.stage.addEventListener('lostpointercapture', () => { this.drag = null; });
    new ResizeObserver(() => this.shot && this.refresh()).observe(this.stage);
    this.toggleOutlines();
    this.slide(0);
  }

  show(shot, pictures) {
    const sizes = { expected: shot.golden_size ?? [0, 0], actual: shot.size };
    sizes.difference = shot.size.map((side, i) => Math.max(side, sizes.expected[i]));
    Object.assign(this, { shot, size: sizes.difference, fitted: true, paired: !!pictures.expected });
    for (const [id, [width, height]] of Object.entries(sizes)) {
      const figure = byId(id);
      if (pictures[id]) figure.querySelector('img').src = pictures[id];
      figure.querySelector('figcaption').textContent = `${Viewer.captions[id]} · ${width}×${height}`;
      setVariables(figure, { width, height });
    }
    this.mark(shot.causes);
    byId('views').hidden = !this.paired;
    byId('pixel').replaceChildren();
    this.setView(this.view);
  }

  /** The part of a box that is in the picture, or null. */
  crop(box) {
    if (!box) return null;
    const [left, top] = [0, 1].map(axis => Math.max(box[axis], 0));
    const [right, bottom] = [0, 1].map(axis => Math.min(box[axis] + box[axis + 2], this.size[axis]));
    return right > left && bottom > top ? [left, top, right - left, bottom - top] : null;
  }

  /** Outlines where the blamed nodes were, dashed, and where they are now. */
  mark(causes) {
    const nodes = [...new Map(causes.map(cause => [cause.subject, cause])).values()];
    const outlines = (key, className, isLabelled) => nodes.filter(cause => this.crop(cause[key])).map((cause, i) => {
      const [left, top, width, height] = this.crop(cause[key]);
      const box = element('div', { className });
      if (i < 8 && isLabelled(cause)) box.append(element('span', {}, cause.subject || '(root)'));
      setVariables(box, { left, top, width, height });
      return box;
    });
    const before = isLabelled => outlines('old_bounds', 'before', isLabelled);
    const after = () => outlines('new_bounds', 'after', () => true);
    const place = (id, boxes) => byId(id).querySelector('.marks').replaceChildren(...boxes);
    place('expected', before(() => true));
    place('actual', after());
    place('difference', [...before(cause => !cause.new_bounds), ...after()]);
  }

  /** Zooms to one cause, and outlines it alone. */
  focus(cause) {
    const boxes = [cause.old_bounds, cause.new_bounds].map(box => this.crop(box)).filter(Boolean);
    const low = axis => Math.min(...boxes.map(box => box[axis]));
    const extent = axis => Math.max(...boxes.map(box => box[axis] + box[axis + 2])) - low(axis);
    this.mark([cause]);
    if (boxes.length > 0) this.frame([low(0), low(1), extent(0), extent(1)]);
  }

  setView(view) {
    const shown = this.paired ? view : 'single';
    this.view = view;
    this.stage.dataset.view = shown;
    for (const figure of this.stage.querySelectorAll('figure')) {
      figure.hidden = !Viewer.figuresOfView[shown].includes(figure.id);
    }
    for (const button of byId('views').children) button.ariaPressed = button.dataset.view === view;
    byId('divider').hidden = shown !== 'slider';
    clearInterval(this.blinking);
    if (shown === 'blink') this.blinking = setInterval(() => this.stage.classList.toggle('flipped'), 500);
    this.refresh();
  }

  /** The left and right keys move the slider, or stop the blinking on one picture. */
  nudge(direction) {
    if (this.view === 'slider') this.slide(5 * direction);
    clearInterval(this.blinking);
    this.stage.classList.toggle('flipped', direction > 0);
  }

  slide(percent) {
    this.split = clamp(this.split + percent, 0, 100);
    byId('divider').ariaValueNow = Math.round(this.split);
    setVariables(this.stage, { split: `${this.split}%` });
  }

  toggleOutlines() {
    byId('outlines').ariaPressed = this.stage.classList.toggle('outlined');
  }

  nextBackdrop() {
    this.stage.dataset.backdrop = (Number(this.stage.dataset.backdrop ?? 0) + 1) % 3;
  }

  pane() {
    return this.stage.querySelector('figure:not([hidden])').getBoundingClientRect();
  }

  refresh() {
    const [across, down] = [this.stage.clientWidth / this.size[0], this.stage.clientHeight / this.size[1]];
    this.stage.classList.toggle('stacked', down > 1.2 * across);
    if (this.fitted) this.fit();
    else this.place();
  }

  fit() {
    this.frame([0, 0, ...this.size], 12);
    this.fitted = true;
  }

  /** Fills the pane with a box, at a whole zoom if it can, so that pixels stay square. */
  frame([x, y, width, height], margin = 60) {
    const pane = this.pane();
    const zoom = Math.min((pane.width - margin) / width, (pane.height - margin) / height, 48);
    this.centre = { x: x + width / 2, y: y + height / 2 };
    this.setZoom(zoom >= 2 ? Math.floor(zoom) : zoom);
  }

  /** The picture's point `pivot` stays where it is on the screen. */
  setZoom(wanted, pivot = this.centre) {
    const zoom = clamp(wanted, 1 / 64, 128);
    const ratio = this.zoom / zoom;
    this.centre = {
      x: pivot.x + (this.centre.x - pivot.x) * ratio,
      y: pivot.y + (this.centre.y - pivot.y) * ratio,
    };
    Object.assign(this, { zoom, fitted: false });
    this.place();
  }

  stepZoom(direction) {
    this.setZoom(2 ** (direction * (Math.floor(direction * Math.log2(this.zoom)) + 1)));
  }

  place() {
    const pane = this.pane();
    this.centre = { x: clamp(this.centre.x, 0, this.size[0]), y: clamp(this.centre.y, 0, this.size[1]) };
    setVariables(this.stage, {
      zoom: `${this.zoom}px`,
      x: `${Math.round(pane.width / 2 - this.centre.x * this.zoom)}px`,
      y: `${Math.round(pane.height / 2 - this.centre.y * this.zoom)}px`,
    });
    this.stage.classList.toggle('magnified', this.zoom >= 2);
    this.stage.classList.toggle('gridded', this.zoom >= 12 && Number.isInteger(this.zoom));
    byId('zoom').value = `${Math.round(this.zoom * 100)}%`;
  }

  pointAt(event) {
    const figure = event.target.closest('figure') ?? this.stage.querySelector('figure:not([hidden])');
    const corner = figure.querySelector('img').getBoundingClientRect();
    return { x: (event.clientX - corner.x) / this.zoom, y: (event.clientY - corner.y) / this.zoom };
  }

  onWheel(event) {
    event.preventDefault();
    const zoom = this.zoom * 2 ** (-event.deltaY / 300);
    const whole = event.deltaY < 0 ? Math.ceil(zoom) : Math.floor(zoom);
    this.setZoom(zoom > 8 ? whole : zoom, this.pointAt(event));
  }

  onPointerDown(event) {
    this.drag = { x: event.clientX, y: event.clientY, slides: event.target.id === 'divider' };
    this.stage.setPointerCapture(event.pointerId);
  }

  onPointerMove(event) {
    if (!this.drag) return this.readPixel(this.pointAt(event));
    const [across, down] = [event.clientX - this.drag.x, event.clientY - this.drag.y];
    Object.assign(this.drag, { x: event.clientX, y: event.clientY });
    if (this.drag.slides) return this.slide(100 * across / this.pane().width);
    this.centre = { x: this.centre.x - across / this.zoom, y: this.centre.y - down / this.zoom };
    this.fitted = false;
    return this.place();
  }

  readPixel(point) {
    const [x, y] = [Math.floor(point.x), Math.floor(point.y)];
    const inside = x >= 0 && y >= 0 && x < this.size[0] && y < this.size[1];
    const sample = id => {
      const context = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
      context.drawImage(byId(id).querySelector('img'), x, y, 1, 1, 0, 0, 1, 1);
      const colour = '#' + [...context.getImageData(0, 0, 1, 1).data]
        .map(level => level.toString(16).padStart(2, '0')).join('');
      return [element('i', { style: `background: ${colour}` }), `${Viewer.captions[id]} ${colour}`];
    };
    const ids = this.paired ? ['expected', 'actual'] : ['actual'];
    byId('pixel').replaceChildren(...(inside ? [`${x}, ${y}`, ...ids.flatMap(sample)] : []));
  }
}
