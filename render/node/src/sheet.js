// A sprite sheet. Its options go to the library as a project of one sheet.
'use strict';

const { toPicture } = require('./picture');
const { native } = require('./native');
const { toDictionary } = require('./webidl');

/** Its name, and then a canvas's handle and -1, a file's bytes and 0, or pixels and their width. */
function toSprite([name, value]) {
  const { surface, bytes, width = 0 } = toPicture(value);
  return surface ? [`${name}`, surface.pixels(), -1] : [`${name}`, bytes, width];
}

function packSheet(options) {
  const { images = {}, check = false, strict = false, ...sheet } = toDictionary(options, "a sheet's options");
  const sprites = (Symbol.iterator in Object(images) ? [...images] : Object.entries(images)).flatMap(toSprite);
  const hasInputs = sprites.length === 0 || [sheet.inputs ?? []].flat().length > 0;
  // A project's sheet must have an input, so it is lent one, which the addon drops.
  const project = JSON.stringify({ sheets: [hasInputs ? sheet : { ...sheet, inputs: '.' }] });
  return native.packSheet(project, +hasInputs, sprites, +Boolean(check), +Boolean(strict));
}

module.exports = { packSheet };
