'use strict';

const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { createCanvas } = require('canvas');

const context = (width = 20, height = 10, type = undefined) => createCanvas(width, height, type).getContext('2d');
const pixel = (ctx, x = 0, y = 0) => [...ctx.getImageData(x, y, 1, 1).data];

function filled(color, width, height) {
  const ctx = context(width, height);
  ctx.fillStyle = color;
  ctx.fillRect(0, 0, ctx.canvas.width, ctx.canvas.height);
  return ctx;
}

/** A folder from which the installed packages are found, with some files in it. It goes when the test ends. */
function project(t, files = {}) {
  const folder = fs.mkdtempSync(path.join(__dirname, 'project-'));
  const at = (name) => path.join(folder, name);
  const write = (name, text) => { fs.mkdirSync(path.dirname(at(name)), { recursive: true }); fs.writeFileSync(at(name), text); };
  const read = (name) => fs.readFileSync(at(name), 'utf8');
  t.after(() => fs.rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries({ 'package.json': '{}', ...files })) write(name, text);

  function run(program, args, variables = {}) {
    const inherited = Object.entries(process.env).filter(([name]) => !/^(CELTREE_(ACCEPT|UPDATE|REPORT|FAILURES)|NODE_TEST_CONTEXT)$/.test(name));
    const env = { ...Object.fromEntries(inherited), NO_COLOR: '1', ...variables };
    const { status, signal, stdout, stderr } = spawnSync(program, args, { cwd: folder, env, encoding: 'utf8' });
    return { status: signal ?? status, output: stdout + stderr };
  }
  const list = (name) => (fs.existsSync(at(name)) ? fs.readdirSync(at(name)).sort() : []);
  return { at, list, node: (args, variables) => run(process.execPath, args, variables), read, run, write };
}

/** The file of a package's command, or undefined if this set of tools lacks the package. */
function commandOf(name, file) {
  const command = path.join(__dirname, 'node_modules', name, file);
  return fs.existsSync(command) ? command : undefined;
}

/** Numbers from 0 to 1. */
const seeded = (seed) => () => (seed = (seed * 48271) % 2147483647) / 2147483647;

module.exports = { commandOf, context, filled, pixel, project, seeded };
