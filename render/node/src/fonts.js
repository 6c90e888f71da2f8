// Fonts as node-canvas and @napi-rs/canvas register them.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { flush } = require('./batch');
const { toFileName } = require('./canvas');
const { native } = require('./native');
const { toBytes, toDictionary } = require('./webidl');

const OWN = 0, ORIGINS = [OWN, 1, 2];
const WIDTHS = {
  50: 'ultra-condensed', 62.5: 'extra-condensed', 75: 'condensed', 87.5: 'semi-condensed',
  112.5: 'semi-expanded', 125: 'expanded', 150: 'extra-expanded', 200: 'ultra-expanded',
};

/** The source of each font that is registered, by its number. */
const registered = (native.fonts ??= new Map());

const listFaces = (origin) => native.listFonts(origin)
  .map(([id, weight, stretch, italic, family]) => ({ id, family, weight, width: WIDTHS[stretch] ?? 'normal', style: italic ? 'italic' : 'normal' }));
const isSameFamily = (first, second) => first.toLowerCase() === `${second}`.toLowerCase();

/** `source` is bytes or a path. Draws that wait in the batch must not get the font. */
function addFont(source, { family, weight, style, stretch, unicodeRange }) {
  const words = [family, weight, style, stretch, unicodeRange].map((word) => (word === undefined ? word : `${word}`));
  flush();
  return native.addFont(source, ...words);
}

function removeFont(id) {
  flush();
  return native.removeFont(id);
}

function register(file, face) {
  const bytes = toBytes(file), source = bytes ? Buffer.from(bytes) : path.resolve(toFileName(file)), id = addFont(source, face);
  if (registered.has(id)) removeFont(id);
  else registered.set(id, source);
  return { typefaceId: id };
}

function registerFont(file, face) {
  register(file, toDictionary(face, 'the font face'));
}

function deregisterAllFonts() {
  flush();
  registered.clear();
  native.deregisterFonts();
}

/** @napi-rs/canvas gives null for a file that is missing or is no font. */
function tryToRegister(file, family) {
  try {
    return register(file, { family: family || undefined });
  } catch (error) {
    if (error.name === 'TypeError') throw error;
    return null;
  }
}

const GlobalFonts = {
  register: (bytes, alias = undefined) => tryToRegister(bytes, alias),
  registerFromPath: (file, alias = undefined) => tryToRegister(file, alias),
  has: (family) => ORIGINS.some((origin) => listFaces(origin).some((face) => isSameFamily(face.family, family))),
  remove: (key) => registered.delete(key?.typefaceId) && removeFont(key.typefaceId),
  removeBatch: (keys) => keys.filter(GlobalFonts.remove).length,
  removeAll: () => GlobalFonts.removeBatch([...registered.keys()].map((typefaceId) => ({ typefaceId }))),

  /** The machine's fonts are always there. */
  loadSystemFonts: () => 0,

  loadFontsFromDir(folder) {
    const files = fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true }).sort() : [];
    return files.filter((file) => /\.(ttf|otf|ttc|woff2?)$/i.test(file) && tryToRegister(path.join(folder, file))).length;
  },

  /** Registers each font of a registered family again, under `alias`. */
  setAlias(family, alias) {
    const ids = listFaces(OWN).filter((face) => isSameFamily(face.family, family) && registered.has(face.id)).map(({ id }) => id);
    for (const id of new Set(ids)) register(registered.get(id), { family: alias });
    return ids.length > 0;
  },

  get families() {
    const families = new Map();
    for (const { family, weight, width, style } of ORIGINS.flatMap(listFaces)) {
      if (!families.has(family)) families.set(family, { family, styles: [] });
      families.get(family).styles.push({ weight, width, style });
    }
    return [...families.values()];
  },
};

module.exports = { GlobalFonts, addFont, deregisterAllFonts, registerFont, removeFont };
