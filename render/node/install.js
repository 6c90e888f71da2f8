// Compiles the addon and the command when the package is installed from source, with the project's own build. It downloads nothing.
'use strict';

const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { COMMAND, ROOT, findCopies } = require('./src/built');

const PRODUCTS = ['celtree.node', COMMAND];

/** Each tool's Debian package. Once they can run it, configure names whatever else is missing. */
const BUILD_TOOLS = { make: 'make' };
const AUTOTOOLS = { autoreconf: 'autoconf', automake: 'automake', libtoolize: 'libtool', 'pkg-config': 'pkg-config' };

/** Homebrew installs libtoolize as glibtoolize. */
const isInstalled = (tool) => [tool, `g${tool}`].some((name) => spawnSync(name, ['--version']).status === 0);

function checkTools(tools) {
  const missing = Object.keys(tools).filter((tool) => !isInstalled(tool));
  if (missing.length === 0) return;
  throw new Error(`these are missing: ${missing.join(', ')}\nOn Debian or Ubuntu: sudo apt-get install ${missing.map((tool) => tools[tool]).join(' ')}`);
}

function run(cwd, program, ...args) {
  // Without these the compiler would add debugging information, which takes longer.
  const env = { ...process.env, CFLAGS: `-O2 ${process.env.CFLAGS ?? ''}`, CXXFLAGS: `-O2 ${process.env.CXXFLAGS ?? ''}` };
  const { status, stderr, error } = spawnSync(program, args, { cwd, env, encoding: 'utf8', maxBuffer: Infinity });
  if (status !== 0) throw new Error(`"${program} ${args[0]}" failed:\n${stderr || error?.message}`);
}

/** npm installs no dependencies for a folder that it only links to, so then Node's own headers must do. */
function nodeHeaders() {
  try {
    return require('node-api-headers').include_dir;
  } catch {
    return path.resolve(process.execPath, '../../include/node');
  }
}

/** Make and libtool cannot work in a folder whose path has spaces or the like. */
function makeScratch(build) {
  return fs.mkdtempSync(path.join(/^[\w@+./-]+$/.test(build) ? build : os.tmpdir(), 'celtree-'));
}

function compile(scratch) {
  const fonts = process.env.CELTREE_FONTS ? [`--with-fonts=${path.resolve(process.env.CELTREE_FONTS)}`] : [];
  fs.symlinkSync(ROOT, path.join(scratch, 'source'), 'junction');
  fs.symlinkSync(nodeHeaders(), path.join(scratch, 'node-headers'), 'junction');
  run(scratch, 'sh', 'source/configure', '--quiet', '--disable-dependency-tracking', ...fonts);
  run(scratch, 'make', `-j${os.availableParallelism()}`, 'NODE_API_INCLUDE=node-headers', '-o', 'node-api/stamp', ...PRODUCTS);
}

function main() {
  // For a git URL, npm installs a clone only to pack it, and then installs what it packed.
  if (process.env._PACOTE_NO_PREPARE_ && !ROOT.includes(`${path.sep}node_modules${path.sep}`)) return;
  if (findCopies().indexOf(ROOT) > 0) return;
  const hasConfigure = fs.existsSync(path.join(ROOT, 'configure')), build = path.join(ROOT, 'build');
  checkTools(hasConfigure ? BUILD_TOOLS : { ...BUILD_TOOLS, ...AUTOTOOLS });
  if (!hasConfigure) run(ROOT, 'autoreconf', '--install');
  fs.mkdirSync(build, { recursive: true });
  const scratch = makeScratch(build);
  try {
    compile(scratch);
    for (const name of PRODUCTS) {
      // A running process keeps the old file only if the new one is not written into it.
      fs.rmSync(path.join(build, name), { force: true });
      fs.copyFileSync(path.join(scratch, name), path.join(build, name));
    }
  } finally {
    fs.rmSync(scratch, { recursive: true });
  }
}

try {
  main();
} catch (error) {
  console.error(`celtree cannot be built: ${error.message}`);
  process.exitCode = 1;
}
