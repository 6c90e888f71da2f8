/** Turns the mouse, the wheel and fingers on the stage into pans, zooms and slides of a viewer. */
class Gestures {
  pointers = new Map();

  constructor(viewer) {
    const listen = (type, handler) => viewer.stage.addEventListener(type, handler, { passive: false });
    this.viewer = viewer;
    listen('wheel', event => this.onWheel(event));
    listen('pointerdown', event => this.onPointerDown(event));
    listen('pointermove', event => this.onPointerMove(event));
    for (const type of ['pointerup', 'pointercancel']) listen(type, event => this.pointers.delete(event.pointerId));
    listen('dblclick', event => viewer.fitted ? viewer.setZoom(viewer.zoom * 4, viewer.pointAt(event)) : viewer.fit());
    // One finger scrolls the page past a fitted picture, but two never do.
    listen('touchmove', event => event.touches.length > 1 && event.cancelable && event.preventDefault());
  }

  onWheel(event) {
    const zoom = this.viewer.zoom * 2 ** (-event.deltaY / 300);
    const whole = event.deltaY < 0 ? Math.ceil(zoom) : Math.floor(zoom);
    event.preventDefault();
    this.viewer.setZoom(zoom > 8 ? whole : zoom, this.viewer.pointAt(event));
  }

  onPointerDown({ button, pointerId, clientX, clientY, target }) {
    if (button !== 0) return;
    this.pointers.set(pointerId, { clientX, clientY, slides: target.id === 'divider' });
    this.viewer.stage.setPointerCapture(pointerId);
  }

  onPointerMove(event) {
    const pointer = this.pointers.get(event.pointerId);
    if (!pointer) return this.viewer.readPixel(this.viewer.pointAt(event));
    const other = [...this.pointers.values()].find(each => each !== pointer);
    const [across, down] = [event.clientX - pointer.clientX, event.clientY - pointer.clientY];
    if (other) this.pinch(other, pointer, event);
    else if (pointer.slides) this.viewer.slide(100 * across / this.viewer.pane().width);
    else if (!this.viewer.fitted || event.pointerType !== 'touch') this.viewer.pan(across, down);
    return Object.assign(pointer, { clientX: event.clientX, clientY: event.clientY });
  }

  /** What lies between the two fingers stays between them. */
  pinch(still, from, to) {
    const distance = point => Math.max(Math.hypot(point.clientX - still.clientX, point.clientY - still.clientY), 1);
    const middle = { clientX: (still.clientX + from.clientX) / 2, clientY: (still.clientY + from.clientY) / 2 };
    this.viewer.setZoom(this.viewer.zoom * distance(to) / distance(from), this.viewer.pointAt(middle));
    this.viewer.pan((to.clientX - from.clientX) / 2, (to.clientY - from.clientY) / 2);
  }
}

