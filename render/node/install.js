// Builds the addon and the command when the package is installed. It needs a C and a C++ compiler, and downloads nothing.
'use strict';

const { execFile, spawnSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { promisify } = require('node:util');
const { ROOT, findCopies } = require('./src/built');

/** Each product is linked from the library, and from the sources in its own folder. */
const PRODUCTS = [
  { name: 'celtree.node', folder: 'render/node/', flags: ['-shared', '-Wl,-z,nodelete'] },
  { name: 'celtree', folder: 'render/cli/', flags: [] },
];

/** These read arguments and write reports. They spend their time in the library, so optimising them would only slow the install. */
const UNHURRIED = /^render\/(cli|golden\/report)\//;

/** Libraries that pkg-config does not know, with a header of each. */
const PLAIN_LIBRARIES = { gif: 'gif_lib.h', dl: 'dlfcn.h' };

/** The Debian package of each tool, and of each library that configure.ac names. */
const DEBIAN_PACKAGES = {
  cc: 'gcc libc6-dev', 'c++': 'g++', 'pkg-config': 'pkg-config', RapidJSON: 'rapidjson-dev', cairo: 'libcairo2-dev',
  expat: 'libexpat1-dev', freetype2: 'libfreetype-dev', 'dlfcn.h': 'libc6-dev', 'gif_lib.h': 'libgif-dev', libwebpdemux: 'libwebp-dev',
  libwebpmux: 'libwebp-dev', 'cairo-ft': 'libcairo2-dev',
};
const debianPackage = (name) => DEBIAN_PACKAGES[name] ?? `lib${name.replace(/^lib/, '')}-dev`;

const words = (text = '') => text.split(/\s+/).filter(Boolean);
const tool = (variable, fallback) => words(process.env[variable] || fallback);
const TOOLS = { cc: tool('CC', 'cc'), 'c++': tool('CXX', 'c++'), 'pkg-config': tool('PKG_CONFIG', 'pkg-config') };

function ask(name, args, input = '') {
  const [program, ...options] = TOOLS[name];
  const { status, stdout } = spawnSync(program, [...options, ...args], { encoding: 'utf8', input });
  return status === 0 ? words(stdout) : null;
}

/** What pkg-config is asked for, such as "cairo >= 1.16". */
function libraries() {
  const lists = fs.readFileSync(path.join(ROOT, 'configure.ac'), 'utf8').matchAll(/PKG_CHECK_MODULES\(\[(?!CHECK)\w+\],\s*\[([^\]]*)\]/g);
  return [...lists].flatMap(([, list]) => list.match(/\S+(\s*>=\s*\S+)?/g));
}

function checkSystem() {
  const missing = [
    ...Object.keys(TOOLS).filter((name) => !ask(name, ['--version'])),
    ...libraries().filter((library) => !ask('pkg-config', ['--exists', library])),
    ...Object.values(PLAIN_LIBRARIES).filter((header) => !ask('cc', ['-fsyntax-only', ...words(process.env.CPPFLAGS), '-xc', '-'], `#include <${header}>`)),
  ];
  if (missing.length === 0) return;
  const packages = new Set(missing.map((name) => debianPackage(words(name)[0])));
  throw new Error(`these are missing: ${missing.join(', ')}\nOn Debian or Ubuntu:\n\n  sudo apt-get install ${[...packages].join(' ')}\n`);
}

/** npm installs no dependencies for a folder that it only links to, so then Node's own headers must do. */
function nodeHeaders() {
  try {
    return require('node-api-headers').include_dir;
  } catch {
    return path.resolve(process.execPath, '../../include/node');
  }
}

/** The largest first, so that no core is left alone with one at the end. */
function sources() {
  return ['lib', 'render']
    .flatMap((folder) => fs.readdirSync(path.join(ROOT, folder), { recursive: true }).map((file) => `${folder}/${file}`))
    .filter((file) => /\.cc?$/.test(file))
    .map((file) => ({ file, text: fs.readFileSync(path.join(ROOT, file), 'utf8') }))
    .sort((a, b) => b.text.length - a.text.length);
}

/** A source that includes NAME.bytes gets the file NAME as a list of numbers. */
function writeEmbeddedFiles(text, folder) {
  for (const [, name] of text.matchAll(/#include "(.+)\.bytes"/g)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, `${name}.bytes`), `${fs.readFileSync(path.join(ROOT, name)).join(',')},\n`);
  }
}

async function run(name, args) {
  const [program, ...options] = TOOLS[name];
  await promisify(execFile)(program, [...options, ...args], { cwd: ROOT, maxBuffer: Infinity }).catch((error) => {
    throw new Error(`${program} failed:\n${error.stderr || error.message}`);
  });
}

/** CELTREE_FONTS may name a folder that has the built-in fonts. */
function findFonts(scratch) {
  const script = path.join(ROOT, 'render/paint/text/find-fonts');
  const { status, stdout, stderr } = spawnSync('sh', [script, process.env.CELTREE_FONTS ?? ''], { encoding: 'utf8' });
  if (status !== 0) throw new Error(stderr);
  fs.writeFileSync(path.join(scratch, 'font-folders.h'), stdout);
}

async function compile(scratch) {
  findFonts(scratch);
  const shared = [
    '-c', '-pipe', '-fPIC', '-pthread', '-fvisibility=hidden', '-ffp-contract=off', '-D_GNU_SOURCE',
    `-DPACKAGE_VERSION="${require('../../package.json').version}"`, '-Ilib', '-Irender', `-I${scratch}`,
    `-I${nodeHeaders()}`, ...ask('pkg-config', ['--cflags', ...libraries()]), ...words(process.env.CPPFLAGS),
  ];
  const flags = {
    cc: ['-std=c11', ...shared, ...words(process.env.CFLAGS)],
    'c++': ['-std=c++11', '-fno-exceptions', '-fno-rtti', '-DNDEBUG', ...shared, ...words(process.env.CXXFLAGS)],
  };
  const queue = sources().map((source, i) => ({ ...source, object: path.join(scratch, `${i}.o`) }));
  const compiled = [...queue];
  await Promise.all(Array.from({ length: os.availableParallelism() }, async () => {
    while (queue.length > 0) {
      const { file, text, object } = queue.shift(), compiler = file.endsWith('.cc') ? 'c++' : 'cc';
      writeEmbeddedFiles(text, scratch);
      const level = UNHURRIED.test(file) ? '-Og' : '-O2';
      await run(compiler, [level, ...flags[compiler], file, '-o', object]).catch((error) => { queue.length = 0; throw error; });
    }
  }));
  return compiled;
}

async function link(product, compiled, scratch) {
  const others = PRODUCTS.filter((other) => other !== product), linked = path.join(scratch, product.name);
  const objects = compiled.filter(({ file }) => !others.some(({ folder }) => file.startsWith(folder))).map(({ object }) => object);
  await run('cc', [...product.flags, '-pthread', '-Wl,--as-needed', ...words(process.env.LDFLAGS), '-o', linked,
    ...objects, ...ask('pkg-config', ['--libs', ...libraries()]), ...Object.keys(PLAIN_LIBRARIES).map((name) => `-l${name}`), '-lm']);
  fs.renameSync(linked, path.join(ROOT, 'build', product.name));
}

async function main() {
  // For a git URL, npm installs a clone only to pack it, and then installs what it packed.
  if (process.env._PACOTE_NO_PREPARE_ && !ROOT.includes(`${path.sep}node_modules${path.sep}`)) return;
  if (findCopies().indexOf(ROOT) > 0) return;
  checkSystem();
  const scratch = path.join(ROOT, 'build/npm');
  fs.mkdirSync(scratch, { recursive: true });
  const compiled = await compile(scratch);
  await Promise.all(PRODUCTS.map((product) => link(product, compiled, scratch)));
  fs.rmSync(scratch, { recursive: true });
}

main().catch((error) => {
  console.error(`celtree cannot be built: ${error.message}`);
  process.exitCode = 1;
});
