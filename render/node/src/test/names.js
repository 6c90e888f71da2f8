// The goldens that are named after their tests. Those of `chart.test.js` lie in `chart.test.js-goldens/`.
'use strict';

const { createHash } = require('node:crypto');
const fs = require('node:fs');
const path = require('node:path');

const FOLDER_ENDING = '-goldens', LONGEST = 56;
const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d)$/i;

const shortHash = (text) => createHash('sha256').update(text).digest('hex').slice(0, 8);
const wordsOf = (name) => name.match(/[\p{L}\p{N}]+/gu) ?? [];

/** The start of the stem of every golden of the test or suite `name`, and of the tests inside it. */
const readablePart = (name) => [...wordsOf(name).join('-')].slice(0, LONGEST).join('');

/** A name that loses something on the way, as "hp < 50" and "hp > 50" would, gains a hash. */
function stemOf(name) {
  const readable = readablePart(name), isWhole = readable.replaceAll('-', ' ') === name && name !== '' && !RESERVED_ON_WINDOWS.test(name);
  return isWhole ? readable : `${readable}_${shortHash(name)}`;
}

const folderOf = (testFile) => testFile + FOLDER_ENDING;

function listFolder(folder) {
  try {
    return fs.readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    if (error.code === 'ENOENT' || error.code === 'ENOTDIR') return [];
    throw error;
  }
}

/** Where case is ignored, a test whose name has changed only in case still uses its old golden. */
const spellingOnDisk = (file) => (fs.existsSync(file) ? fs.realpathSync.native(file) : file);

const picturesIn = (folder) => listFolder(folder).filter((entry) => entry.isFile() && entry.name.endsWith('.png')).map(({ name }) => path.join(folder, name));

class GoldenNames {
  #counts = new Map();
  #tests = new Map();

  constructor(testFile) { this.testFile = path.resolve(testFile); }

  /** Checks of one name are numbered from the second. A test that is tried again gets the same goldens again. */
  next({ test, name, attempt }) {
    if (!this.#tests.has(test)) this.#tests.set(test, { goldens: [], attempt, used: 0 });
    const own = this.#tests.get(test);
    if (own.attempt !== attempt) Object.assign(own, { attempt, used: 0 });
    if (own.used === own.goldens.length) {
      const count = (this.#counts.get(name) ?? 0) + 1;
      this.#counts.set(name, count);
      own.goldens.push(path.join(folderOf(this.testFile), `${stemOf(name)}${count > 1 ? `.${count}` : ''}.png`));
    }
    return own.goldens[own.used++];
  }

  /** The pictures in the folder that are not among the `checked`, and that no `unfinished` test may have. */
  findUnused(checked, unfinished) {
    const starts = unfinished.map(readablePart), used = new Set([...checked].map(spellingOnDisk));
    return picturesIn(folderOf(this.testFile)).filter((file) => !used.has(spellingOnDisk(file.replace(/@page-\d+\.png$/, '.png')))
      && !starts.some((start) => path.basename(file).startsWith(start)));
  }

  /** The pictures of test files beside this one that are gone. Only one of the files that remain `tells` of them. */
  findOrphans() {
    const folder = path.dirname(this.testFile);
    const owners = listFolder(folder).filter((entry) => entry.isDirectory() && /\.[cm]?[jt]sx?-goldens$/.test(entry.name))
      .map(({ name }) => path.join(folder, name.slice(0, -FOLDER_ENDING.length))).sort();
    const gone = owners.filter((file) => !fs.existsSync(file)), teller = owners.find((file) => !gone.includes(file));
    return { orphans: gone.map(folderOf).flatMap(picturesIn), tells: (teller ?? this.testFile) === this.testFile };
  }
}

module.exports = { GoldenNames, shortHash };
