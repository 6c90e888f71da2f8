// Where the addon and the command are: in build/, if install.js has compiled them, or else in this platform's package.
// A project may have celtree under several names. All use the first copy's addon, so that their canvases and fonts work together.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { version } = require('../../../package.json');

const ROOT = path.resolve(__dirname, '../../..');
const INSTALLER = 'render/node/install.js';
const NAMES = ['celtree', 'canvas', '@napi-rs/canvas'];
const SYSTEMS = { darwin: 'macos', win32: 'windows' };
const PLATFORMS = ['linux-x64', 'linux-arm64', 'macos-arm64', 'macos-x64', 'windows-x64'];
const COMMAND = process.platform === 'win32' ? 'celtree.exe' : 'celtree';

const readPackage = (file) => JSON.parse(fs.readFileSync(file, 'utf8'));

/** The folder of the package that is installed as `name`, if that is this version of celtree. */
function findCopy(name) {
  const file = module.paths.map((folder) => path.join(folder, name, 'package.json')).find((place) => fs.existsSync(place));
  const found = file && readPackage(file);
  return found?.name === 'celtree' && found.version === version ? fs.realpathSync(path.dirname(file)) : undefined;
}

function findCopies() {
  const copies = NAMES.map(findCopy).filter(Boolean);
  return copies.includes(ROOT) ? copies : [ROOT];
}

/** Node's report takes a while to make, so it is asked only where musl is installed. */
function hasMusl() {
  return process.platform === 'linux' && ['x86_64', 'aarch64'].some((processor) => fs.existsSync(`/lib/ld-musl-${processor}.so.1`))
    && !process.report?.getReport().header.glibcVersionRuntime;
}

function resolveFrom(folder, name) {
  try {
    return require.resolve(`${name}/package.json`, { paths: [folder] });
  } catch {
    return undefined;
  }
}

function findPlatformPackage(copy) {
  const platform = `${SYSTEMS[process.platform] ?? process.platform}-${process.arch}${hasMusl() ? '-musl' : ''}`, name = `celtree-${platform}`;
  if (!PLATFORMS.includes(platform)) {
    throw new Error(`celtree has no binaries for ${platform}, only for ${PLATFORMS.join(', ')}. To compile it, install it from its git URL.`);
  }
  const file = resolveFrom(copy, name), found = file && readPackage(file).version;
  if (found === version) return path.dirname(file);
  throw new Error(`celtree needs its optional dependency ${name}@${version}, ${file ? `but found ${found}` : 'which is not installed'}. `
    + 'Install again with optional dependencies (npm install --include=optional). '
    + 'If node_modules or the lock file came from another system, remove it first.');
}

function find(name, packagedIn) {
  const copies = findCopies(), installer = path.join(copies[0], INSTALLER);
  const built = copies.map((copy) => path.join(copy, 'build', name)).find((place) => fs.existsSync(place));
  if (built) return built;
  if (!fs.existsSync(installer)) return path.join(findPlatformPackage(copies[0]), packagedIn, name);
  throw new Error(`${path.join(copies[0], 'build', name)} is not built, as happens when install scripts are turned off. Run: node ${installer}`);
}

const findAddon = () => find('celtree.node', '.');
const findCommand = () => find(COMMAND, 'bin');

module.exports = { COMMAND, ROOT, findAddon, findCommand, findCopies, findCopy };
