'use strict';

const fs = require('node:fs');
const path = require('node:path');

/** The path of a file that install.js makes, or of the one that is `given` in its place. */
function findBuilt(name, given = '') {
  const file = path.resolve(given || path.join(__dirname, '../../../build', name));
  if (fs.existsSync(file)) return file;
  throw new Error(`${file} is not built, as happens when install scripts are turned off. Run: node ${path.join(__dirname, '../install.js')}`);
}

module.exports = { findBuilt };
