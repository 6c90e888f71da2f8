'use strict';

const path = require('node:path');
const { findAddon } = require('./built');

const native = require(process.env.CELTREE_ADDON ? path.resolve(process.env.CELTREE_ADDON) : findAddon());

// Jest loads these modules again for each test file, and once more for jsdom, but the addon only once.
// What they keep on the addon lets the objects of all those copies work together.
native.keys ??= {
  TARGET: Symbol('target'), SOURCE: Symbol('source'), PAINT: Symbol('paint'), PIXELS: Symbol('pixels'),
};

module.exports = { native, ...native.keys };
