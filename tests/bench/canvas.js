// Times the same Canvas2D calls in celtree and in Skia, and prints two tables of docs/performance.md.
// usage: canvas.js [USE...]
'use strict';

const { execFileSync } = require('node:child_process');
const { createRequire } = require('node:module');
const { join } = require('node:path');

const TABLES = { 'Everyday use': require('./everyday'), 'Heavy workload': require('./heavy') };
const USES = Object.assign({}, ...Object.values(TABLES));
const MOST_ROUNDS = 5, ENOUGH_MS = 1500;
/** In the mean, so that one lopsided use cannot carry the rest. */
const HIGHEST_RATIO = 10;

let state;
const u = (low, high) => low + ((high - low) * (state = (state * 48271) % 2147483647)) / 2147483647;
const colour = (alpha = 1) => `rgba(${u(0, 256) | 0}, ${u(0, 256) | 0}, ${u(0, 256) | 0}, ${alpha})`;

/** Smooth colour with a little grain, as a photograph has; or a disc of that. */
function paintArt({ createCanvas }, width, height, isDisc) {
  const canvas = createCanvas(width, height), ctx = canvas.getContext('2d'), art = ctx.createImageData(width, height), { data } = art;
  for (let i = 0; i < width * height; i++) {
    const s = (i % width) / width, t = Math.floor(i / width) / height, grain = u(0, 7);
    data[4 * i] = 128 + 100 * Math.sin(9 * s + 4 * t) + grain;
    data[4 * i + 1] = 255 * t + grain;
    data[4 * i + 2] = 128 + 100 * Math.cos(13 * s * t) + grain;
    data[4 * i + 3] = isDisc ? 255 * width * (0.48 - Math.hypot(s - 0.5, t - 0.5)) : 255;
  }
  ctx.putImageData(art, 0, 0);
  return canvas;
}

/** Skia writes the files, so that celtree does not read its own encoders' work. The PNG is slow to make, and seldom wanted. */
function makeFiles(skia) {
  state = 1;
  const png = (...size) => paintArt(skia, ...size).toBuffer('image/png'), photo = paintArt(skia, 2400, 1600);
  let photoPng;
  return {
    ball: png(32, 32, true), largeBall: png(48, 48, true), tiles: png(256, 256), jpeg: photo.toBuffer('image/jpeg'),
    get png() { return (photoPng ??= photo.toBuffer('image/png')); },
  };
}

/** What a use is given: the module, seeded numbers, a maker of contexts, and art. */
async function makeKit(api, files) {
  const [ball, largeBall, tiles, photo] = await Promise.all([files.ball, files.largeBall, files.tiles, files.jpeg].map((file) => api.loadImage(file)));
  const context = (width, height, background) => {
    const ctx = api.createCanvas(width, height).getContext('2d');
    if (background) Object.assign(ctx, { fillStyle: background }).fillRect(0, 0, width, height);
    return ctx;
  };
  return { ...api, u, colour, context, files, ball, largeBall, tiles, photo };
}

async function timeOnce(use, kit) {
  const start = performance.now(), before = process.cpuUsage();
  state = 7919;
  const ctx = await use(kit);
  ctx.getImageData(0, 0, ctx.canvas.width, ctx.canvas.height);
  const wall = performance.now() - start, { user, system } = process.cpuUsage(before);
  await new Promise(setImmediate);
  return { wall, processor: (user + system) / 1000 };
}

/** The best times of celtree and of Skia, which take turns. */
async function race(use) {
  const apis = [require('../..'), createRequire(join(__dirname, '../browser/'))('@napi-rs/canvas')], files = makeFiles(apis[1]);
  const kits = await Promise.all(apis.map((api) => makeKit(api, files))), runs = [[], []], start = performance.now();
  for (let round = 0; round < 2 || (round < MOST_ROUNDS && performance.now() - start < ENOUGH_MS); round++) {
    for (const side of [0, 1]) runs[side].push(await timeOnce(use, kits[side]));
  }
  const best = (times, kind) => Math.min(...times.map((time) => time[kind]));
  return runs.map((times) => ({ wall: best(times, 'wall'), processor: best(times, 'processor') }));
}

function summarise(rows, kind) {
  const worst = rows.reduce((least, row) => (row[kind] < least[kind] ? row : least));
  const mean = Math.exp(rows.reduce((sum, row) => sum + Math.log(Math.min(row[kind], HIGHEST_RATIO)), 0) / rows.length);
  return { mean: `${mean.toFixed(1)}×`, worst: `${worst[kind].toFixed(1)}× (${worst.name})` };
}

/** Each use has a process of its own, so that none inherits another's heap. */
function printTable(title, names) {
  console.log(`\n| ${title} | celtree, ms | Skia, ms | Speed | Processor ms: celtree / Skia | Speed by processor time |\n${'|---'.repeat(6)}|`);
  const rows = names.map((name) => {
    const [ours, theirs] = JSON.parse(execFileSync(process.execPath, [__filename, '--one', name], { encoding: 'utf8' }));
    const row = { name, wall: theirs.wall / ours.wall, processor: theirs.processor / ours.processor };
    console.log(`| ${name} | ${ours.wall.toFixed(1)} | ${theirs.wall.toFixed(1)} | **${row.wall.toFixed(1)}×** `
      + `| ${ours.processor.toFixed(1)} / ${theirs.processor.toFixed(1)} | ${row.processor.toFixed(1)}× |`);
    return row;
  });
  const wall = summarise(rows, 'wall'), processor = summarise(rows, 'processor');
  console.log(`| Geometric mean | | | **${wall.mean}** | | ${processor.mean} |\n| Worst | | | **${wall.worst}** | | ${processor.worst} |`);
}

async function main(words) {
  if (words[0] === '--one') return console.log(JSON.stringify(await race(USES[words[1]])));
  for (const [title, uses] of Object.entries(TABLES)) {
    const names = Object.keys(uses).filter((name) => words.length === 0 || words.includes(name));
    if (names.length > 0) printTable(title, names);
  }
}

main(process.argv.slice(2));
