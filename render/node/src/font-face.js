// FontFace, and the set that a page has as `document.fonts`.
'use strict';

const { addFont, removeFont } = require('./fonts');
const { fetchBytes } = require('./image');
const { defineInterface, domError, toBytes, toDictionary, tooFew } = require('./webidl');

const DEFAULTS = { style: 'normal', weight: 'normal', stretch: 'normal', unicodeRange: 'U+0-10FFFF', display: 'auto' };
const URLS = /url\(\s*(?:"([^"]*)"|'([^']*)'|([^)\s]*))\s*\)/gi;

/** For each face: its `descriptors`, `status` and `loaded`, its `bytes` once it has them, and its `id` while it draws. */
const states = new WeakMap();

const unquote = (name) => name.trim().replace(/^(["'])(.*)\1$/, '$2');

/** Makes the addon's fonts agree with the face, and with whether it is in the set. */
function update(face) {
  const state = states.get(face), { id, bytes, descriptors } = state;
  state.id = bytes && fonts.has(face) ? addFont(bytes, { ...descriptors, family: unquote(descriptors.family) }) : undefined;
  if (id !== undefined) removeFont(id);
}

/** To add a font is the way to learn whether it is one. */
function accept(face, bytes) {
  const state = states.get(face), trial = addFont(bytes, { ...state.descriptors, family: unquote(state.descriptors.family) });
  Object.assign(state, { bytes, status: 'loaded' });
  update(face);
  removeFont(trial);
  state.resolve(face);
}

function refuse(face, name, error) {
  states.get(face).status = 'error';
  states.get(face).reject(domError(name, `the font "${face.family}" cannot be loaded: ${error.message}`));
}

async function fetchFirst(face, urls) {
  let failure = new Error('its source has no url()');
  for (const url of urls) {
    try {
      return accept(face, await fetchBytes(url));
    } catch (error) {
      failure = error;
    }
  }
  return refuse(face, 'NetworkError', failure);
}

class FontFace {
  constructor(family, source, descriptors = undefined) {
    if (arguments.length < 2) throw tooFew('FontFace', 2, arguments.length);
    const given = toDictionary(descriptors, 'the descriptors'), bytes = toBytes(source);
    const state = { descriptors: { family: `${family}` }, status: 'unloaded', source: bytes ? '' : `${source}` };
    for (const [key, fallback] of Object.entries(DEFAULTS)) state.descriptors[key] = `${given[key] ?? fallback}`;
    state.loaded = new Promise((resolve, reject) => { Object.assign(state, { resolve, reject }); });
    state.loaded.catch(() => {});
    states.set(this, state);
    try {
      if (bytes) accept(this, Buffer.from(bytes));
    } catch (error) {
      refuse(this, 'SyntaxError', error);
    }
  }

  get status() { return states.get(this).status; }
  get loaded() { return states.get(this).loaded; }

  load() {
    const state = states.get(this);
    if (state.status === 'unloaded') {
      state.status = 'loading';
      fetchFirst(this, [...state.source.matchAll(URLS)].map(([, double, single, bare]) => double ?? single ?? bare));
    }
    return state.loaded;
  }
}

for (const key of ['family', ...Object.keys(DEFAULTS)]) {
  Object.defineProperty(FontFace.prototype, key, {
    get() { return states.get(this).descriptors[key]; },
    set(value) {
      states.get(this).descriptors[key] = `${value}`;
      update(this);
    },
    configurable: true,
  });
}

defineInterface(FontFace);

/** The faces of the families that a value of `font` lists. The first family follows the size. */
function facesFor(font) {
  const families = `${font}`.toLowerCase().replace(/^.*?[\d.]+(?:[a-z]+|%)(?:\s*\/\s*\S+)?\s+/, '').split(',').map(unquote);
  return [...fonts].filter((face) => families.includes(unquote(face.family).toLowerCase()));
}

const events = new EventTarget();

class FontFaceSet extends Set {
  get status() { return [...this].some((face) => face.status === 'loading') ? 'loading' : 'loaded'; }
  get ready() { return Promise.allSettled([...this].filter((face) => face.status === 'loading').map((face) => face.loaded)).then(() => this); }

  /** A draw cannot wait for a font, so one that is added starts to load at once. */
  add(face) {
    if (!states.has(face)) throw new TypeError('only a FontFace can be added');
    if (this.has(face)) return this;
    super.add(face);
    update(face);
    if (face.status === 'unloaded') face.load().then(() => 'loadingdone', () => 'loadingerror').then((type) => events.dispatchEvent(new Event(type)));
    return this;
  }

  delete(face) {
    if (!super.delete(face)) return false;
    update(face);
    return true;
  }

  clear() { for (const face of this) this.delete(face); }
  check(font) { return facesFor(font).every((face) => face.status === 'loaded'); }
  load(font) { return Promise.all(facesFor(font).map((face) => face.load())); }
  addEventListener(...values) { events.addEventListener(...values); }
  removeEventListener(...values) { events.removeEventListener(...values); }
}

const fonts = new FontFaceSet();

module.exports = { FontFace, fonts };
