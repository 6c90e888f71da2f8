// Where the files that install.js makes are. A project may have the package under several names, and then only the
// first copy is built. All use its addon, so that their canvases and fonts work together.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { version } = require('../../../package.json');

const ROOT = path.resolve(__dirname, '../../..');
const NAMES = ['celtree', 'canvas', '@napi-rs/canvas'];

/** The folder of the package that is installed as `name`, if that is this version of celtree. */
function findCopy(name) {
  const file = module.paths.map((folder) => path.join(folder, name, 'package.json')).find((place) => fs.existsSync(place));
  const found = file && JSON.parse(fs.readFileSync(file, 'utf8'));
  return found?.name === 'celtree' && found.version === version ? fs.realpathSync(path.dirname(file)) : undefined;
}

function findCopies() {
  const copies = NAMES.map(findCopy).filter(Boolean);
  return copies.includes(ROOT) ? copies : [ROOT];
}

/** The path of the file `name`, or of the one that is `given` in its place. */
function findBuilt(name, given = '') {
  const copies = findCopies(), places = given ? [path.resolve(given)] : copies.map((copy) => path.join(copy, 'build', name));
  const file = places.find((place) => fs.existsSync(place));
  if (file) return file;
  throw new Error(`${places[0]} is not built, as happens when install scripts are turned off. Run: node ${path.join(copies[0], 'render/node/install.js')}`);
}

module.exports = { ROOT, findBuilt, findCopies, findCopy };
