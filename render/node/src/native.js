'use strict';

const fs = require('node:fs');
const path = require('node:path');

const file = path.resolve(process.env.CELTREE_ADDON || path.join(__dirname, '../../../build/celtree.node'));
if (!fs.existsSync(file)) {
  throw new Error(`celtree's addon is not built, as happens when install scripts are turned off. Run: node ${path.join(__dirname, '../install.js')}`);
}
const native = require(file);

// Jest loads these modules again for each test file, and once more for jsdom, but the addon only once.
// What they keep on the addon lets the objects of all those copies work together.
native.keys ??= {
  TARGET: Symbol('target'), SOURCE: Symbol('source'), PAINT: Symbol('paint'), PIXELS: Symbol('pixels'),
};

module.exports = { native, ...native.keys };
