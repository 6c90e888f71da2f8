// How the published package, which has no sources, finds its platform's binaries.
'use strict';

const assert = require('node:assert/strict');
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { test } = require('node:test');

const SOURCE = path.dirname(require.resolve('celtree/package.json'));
const { version } = require('celtree/package.json');
const { findAddon, findCommand } = require(path.join(SOURCE, 'render/node/src/built'));
const BINARIES = `celtree-linux-${process.arch}`;

function project(t) {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'celtree-installed-')));
  t.after(() => fs.rmSync(folder, { recursive: true }));
  return folder;
}

function addCeltree(folder) {
  const filter = (file) => !/install\.js$|addon$/.test(file);
  fs.cpSync(path.join(SOURCE, 'render/node'), path.join(folder, 'render/node'), { recursive: true, filter });
  fs.cpSync(path.join(SOURCE, 'package.json'), path.join(folder, 'package.json'));
}

function addBinaries(folder, itsVersion = version) {
  fs.mkdirSync(path.join(folder, 'bin'), { recursive: true });
  fs.writeFileSync(path.join(folder, 'package.json'), JSON.stringify({ name: BINARIES, version: itsVersion }));
  fs.copyFileSync(findAddon(), path.join(folder, 'celtree.node'));
  fs.symlinkSync(findCommand(), path.join(folder, 'bin/celtree'));
}

const node = (cwd, ...args) => spawnSync(process.execPath, args, { cwd, encoding: 'utf8', env: { PATH: process.env.PATH } });
const COUNT_ADDONS = `const copy = require('canvas').createCanvas(2, 2); require('celtree').createCanvas(2, 2).getContext('2d').drawImage(copy, 0, 0);
  Object.keys(require.cache).filter((file) => file.endsWith('.node')).length`;

test('two copies share one addon, even if each has binaries of its own', (t) => {
  const folder = project(t);
  for (const name of ['celtree', 'canvas']) {
    addCeltree(path.join(folder, 'node_modules', name));
    addBinaries(path.join(folder, 'node_modules', name, 'node_modules', BINARIES));
  }
  assert.equal(node(folder, '-p', COUNT_ADDONS).stdout, '1\n');
});

test("the addon and the command are found in pnpm's layout", (t) => {
  const folder = project(t), store = path.join(folder, 'node_modules/.pnpm'), celtree = path.join(store, 'celtree@1/node_modules/celtree');
  addCeltree(celtree);
  addBinaries(path.join(store, 'binaries@1/node_modules', BINARIES));
  fs.symlinkSync(path.join(store, 'binaries@1/node_modules', BINARIES), path.join(celtree, '..', BINARIES));
  for (const name of ['celtree', 'canvas']) fs.symlinkSync(celtree, path.join(folder, 'node_modules', name));
  assert.equal(node(folder, '-p', COUNT_ADDONS).stdout, '1\n');
  assert.match(node(folder, 'node_modules/canvas/render/node/command.js', '--version').stdout, /^celtree \d/);
});

test('binaries that are missing, of another version or not made for the platform are named', (t) => {
  const folder = project(t), load = (before = '') => node(folder, '-e', `${before}; require('canvas')`).stderr;
  addCeltree(path.join(folder, 'node_modules/canvas'));
  assert.match(load(), RegExp(`${BINARIES}@${version}, which is not installed.*--include=optional`));
  addBinaries(path.join(folder, 'node_modules', BINARIES), '0.0.1');
  assert.match(load(), /but found 0\.0\.1/);
  assert.match(load("Object.defineProperty(process, 'arch', { value: 'riscv64' })"), /no binaries for linux-riscv64.*git URL/);
  const musl = `const { existsSync } = fs; fs.existsSync = (file) => /ld-musl/.test(file) || existsSync(file);
    process.report.getReport = () => ({ header: {} })`;
  assert.match(load(musl), /no binaries for linux-\w+-musl/);
});
