/** Shows one shot's pictures, with one pan and zoom for all of them. */
class Viewer {
  static captions = { expected: 'Golden', actual: 'Now', difference: 'Difference' };

  stage = byId('stage');
  view = 'side';
  zoom = 1;
  centre = { x: 0, y: 0 };
  split = 50;
  fitted = true;
  images = null;

  constructor() {
    this.gestures = new Gestures(this);
    new ResizeObserver(() => this.images && this.refresh()).observe(this.stage);
    this.toggleOutlines();
    this.slide(0);
  }

  /** Until the next show(), so that no picture is ever seen under another shot's name. */
  clear() {
    this.images = null;
    this.stage.ariaBusy = true;
    this.stage.inert = true;
    clearInterval(this.blinking);
    byId('pixel').replaceChildren();
  }

  show(shot, images, keepsPlace = false) {
    const longest = side => Math.max(...Object.values(images).map(image => image[side]));
    const size = [longest('naturalWidth'), longest('naturalHeight')];
    Object.assign(this, { shot, images, size, fitted: !keepsPlace || this.fitted, region: -1 });
    for (const [id, image] of Object.entries(images)) {
      const { naturalWidth: width, naturalHeight: height } = image;
      const shown = byId(id).querySelector('img');
      shown.replaceWith(Object.assign(image, { alt: shown.alt }));
      byId(id).querySelector('figcaption')
        .replaceChildren(Viewer.captions[id], element('small', {}, `${width} × ${height}`));
      setVariables(byId(id), { width, height });
    }
    const bounds = this.crop(shot.bounds);
    this.regions = images.difference && bounds ? changedRegions(images.difference, bounds) : [];
    setVariables(this.stage, { aspect: size[0] / size[1] });
    this.mark();
    this.setView(this.view);
    this.stage.ariaBusy = false;
    this.stage.inert = false;
  }

  /** The part of a box that is in the picture, or null. */
  crop(box) {
    if (!box) return null;
    const [left, top] = [0, 1].map(axis => Math.max(box[axis], 0));
    const [right, bottom] = [0, 1].map(axis => Math.min(box[axis] + box[axis + 2], this.size[axis]));
    return right > left && bottom > top ? [left, top, right - left, bottom - top] : null;
  }

  /**
   * Rings each changed region, and outlines where the blamed nodes were, dashed, and are now. The box
   * of a file is around all that draw it, which says less than the rings.
   */
  mark(causes = this.shot.causes.filter(cause => cause.kind !== 'file')) {
    const boxAt = ([left, top, width, height], className) => {
      const box = element('div', { className });
      setVariables(box, { left, top, width, height });
      return box;
    };
    // Many objects of a map may have one name.
    const identify = cause => cause.kind === 'data' ? `${cause.subject} ${cause.old_bounds} ${cause.new_bounds}` : cause.subject;
    const nodes = [...new Map(causes.map(cause => [identify(cause), cause])).values()];
    const outlines = (key, className, isLabelled) => nodes.filter(cause => this.crop(cause[key])).map(cause => {
      const box = boxAt(this.crop(cause[key]), className);
      if (nodes.length <= 4 && isLabelled(cause)) box.append(element('span', {}, cause.subject || '(root)'));
      return box;
    });
    const before = isLabelled => outlines('old_bounds', 'before', isLabelled);
    const after = () => outlines('new_bounds', 'after', () => true);
    const rings = () => this.regions.map((box, i) => boxAt(box, i === this.region ? 'region current' : 'region'));
    const place = (id, boxes) => byId(id).querySelector('.marks').replaceChildren(...rings(), ...boxes);
    place('expected', before(() => true));
    place('actual', after());
    place('difference', [...before(cause => !cause.new_bounds), ...after()]);
    byId('regions').hidden = this.regions.length === 0;
    byId('region').value = this.region < 0
      ? counted(this.regions.length, 'region') : `Region ${this.region + 1} of ${this.regions.length}`;
  }

  /** Zooms to one cause, and outlines it alone. */
  focus(cause) {
    const boxes = [cause.old_bounds, cause.new_bounds].map(box => this.crop(box)).filter(Boolean);
    this.region = -1;
    this.mark([cause]);
    this.placeLabels();
    if (boxes.length > 0) this.frame(boxes.reduce(unite));
    this.stage.scrollIntoView({ block: 'nearest' });
  }

  stepRegion(direction) {
    const count = this.regions.length;
    if (count === 0) return;
    this.region = (Math.max(this.region, direction < 0 ? 0 : -1) + direction + count) % count;
    this.mark();
    this.frame(this.regions[this.region]);
  }

  showWhole() {
    this.region = -1;
    this.mark();
    this.fit();
  }

  setView(view) {
    const isPair = Object.keys(this.images).length === 3;
    const shown = isPair ? view : 'side';
    const figures = shown === 'diff' ? ['difference'] : ['expected', 'actual'].filter(id => this.images[id]);
    this.view = view;
    this.stage.dataset.view = figures.length === 1 && !isPair ? 'single' : shown;
    for (const figure of this.stage.querySelectorAll('figure')) figure.hidden = !figures.includes(figure.id);
    for (const button of byId('views').children) button.ariaPressed = button.dataset.view === view;
    byId('views').hidden = !isPair;
    byId('divider').hidden = shown !== 'slider';
    clearInterval(this.blinking);
    if (shown === 'blink') this.blinking = setInterval(() => this.stage.classList.toggle('flipped'), 500);
    this.refresh();
  }

  /** Moves the slider, or stops the blinking on one picture. The other views pan. */
  nudge(direction) {
    const { view } = this.stage.dataset;
    if (view === 'slider') {
      this.slide(5 * direction);
    } else if (view === 'blink') {
      clearInterval(this.blinking);
      this.stage.classList.toggle('flipped', direction > 0);
    } else {
      this.look(direction, 0);
    }
  }

  slide(percent) {
    this.split = clamp(this.split + percent, 0, 100);
    byId('divider').ariaValueNow = Math.round(this.split);
    setVariables(this.stage, { split: `${this.split}%` });
  }

  toggleOutlines() {
    byId('outlines').ariaPressed = this.stage.classList.toggle('outlined');
    this.placeLabels();
  }

  nextBackdrop() {
    this.stage.dataset.backdrop = (Number(this.stage.dataset.backdrop ?? 0) + 1) % 3;
  }

  pane() {
    return this.stage.querySelector('figure:not([hidden]) .pane').getBoundingClientRect();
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
    this.place();
  }

  /** Fills the pane with a box, at a whole zoom if it can, so that pixels stay square. */
  frame([x, y, width, height], margin = 60) {
    const pane = this.pane();
    const zoom = Math.min((pane.width - margin) / width, (pane.height - margin) / height, 24);
    this.centre = { x: x + width / 2, y: y + height / 2 };
    this.setZoom(zoom >= 2 ? Math.floor(zoom) : zoom);
  }

  /** The picture's point `pivot` stays where it is on the screen. */
  setZoom(wanted, pivot = this.centre) {
    const zoom = clamp(wanted, 1 / 128, 128);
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

  /** Moves the picture by pixels of the screen. */
  pan(across, down) {
    this.centre = { x: this.centre.x - across / this.zoom, y: this.centre.y - down / this.zoom };
    this.fitted = false;
    this.place();
  }

  /** One step of an arrow key. */
  look(across, down) {
    if (!this.fitted) this.pan(-60 * across, -60 * down);
  }

  place() {
    const pane = this.pane();
    this.centre = { x: clamp(this.centre.x, 0, this.size[0]), y: clamp(this.centre.y, 0, this.size[1]) };
    setVariables(this.stage, {
      zoom: `${this.zoom}px`,
      x: `${Math.round(pane.width / 2 - this.centre.x * this.zoom)}px`,
      y: `${Math.round(pane.height / 2 - this.centre.y * this.zoom)}px`,
    });
    this.stage.classList.toggle('fitted', this.fitted);
    this.stage.classList.toggle('magnified', this.zoom >= 2);
    this.stage.classList.toggle('gridded', this.zoom >= 12 && Number.isInteger(this.zoom));
    byId('zoom').value = `${Math.round(this.zoom * 100)}%`;
    this.placeLabels();
  }

  /** Pushes each label into its pane, while any of its box is there. */
  placeLabels() {
    for (const label of this.stage.querySelectorAll('.marks span')) {
      const pane = label.closest('.pane').getBoundingClientRect();
      Object.assign(label.style, { translate: '', maxWidth: `${pane.width}px` });
      const [own, box] = [label, label.parentNode].map(each => each.getBoundingClientRect());
      if (box.right < pane.left || box.left > pane.right || box.bottom < pane.top || box.top > pane.bottom) continue;
      const across = clamp(0, pane.left - own.left, pane.right - own.right);
      // Below a low box, the label hides none of it.
      const below = box.bottom + 2 + own.height < pane.bottom ? box.bottom + 2 - own.top : pane.top - own.top;
      label.style.translate = `${across}px ${own.top < pane.top ? below : 0}px`;
    }
  }

  /** The point of the picture at a point of the screen. */
  pointAt({ clientX, clientY }) {
    const figure = this.stage.querySelector('figure:not([hidden])');
    const under = document.elementFromPoint(clientX, clientY)?.closest('figure') ?? figure;
    const corner = under.querySelector('img').getBoundingClientRect();
    return { x: (clientX - corner.x) / this.zoom, y: (clientY - corner.y) / this.zoom };
  }

  async readPixel(point) {
    const [x, y] = [Math.floor(point.x), Math.floor(point.y)], { images } = this;
    const sample = async id => {
      const levels = await storedPixel(images[id], x, y);
      const colour = '#' + levels.map(level => level.toString(16).padStart(2, '0')).join('');
      return [element('i', { style: `background: ${colour}` }), `${Viewer.captions[id]} ${colour}`];
    };
    const ids = images && this.crop([x, y, 1, 1]) ? ['expected', 'actual'].filter(id => images[id]) : [];
    this.pointed = point;
    const samples = await Promise.all(ids.map(sample));
    if (this.pointed !== point || this.images !== images) return;
    byId('pixel').replaceChildren(...(ids.length ? [`${x}, ${y}`, ...samples.flat()] : []));
  }
}

