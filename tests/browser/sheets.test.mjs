// PixiJS, Phaser and CSS draw every frame of our sheets, and must match the source images.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { launchChromium } from './chromium.mjs';

const CELL = 64;
const STAGE = { width: 6 * CELL, height: 4 * CELL, background: '#35607a' };
const TOLERANCE = 2;
const RUN = [1, 2, 3, 10].map((number) => `run_${number}.png`);
const NAMES = [...RUN, 'ui/ok button.png', '9é&"<.png', 'blank.png',
  ...[...'abcdefghijklmnopq'].map((letter) => `${letter}.png`)];
const TYPES = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript' };

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'celtree-sheets-'));
const celtree = (...words) => execFileSync(path.resolve(process.env.CELTREE), words.map(String), { cwd: folder });
const place = (names) => names.map((name, i) => ({ name, x: (i % 6) * CELL, y: Math.floor(i / 6) * CELL }));
let browser, server;

function write(name, data) {
  fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
  fs.writeFileSync(path.join(folder, name), data);
}

function serve(request, response) {
  const file = path.join(folder, path.normalize(decodeURIComponent(request.url)));
  fs.readFile(file, (error, data) => {
    response.writeHead(error ? 404 : 200, { 'content-type': TYPES[path.extname(file)] ?? 'application/octet-stream' });
    response.end(data);
  });
}

async function withPage(work, deviceScaleFactor = 1) {
  const page = await browser.newPage({ viewport: STAGE, deviceScaleFactor });
  try {
    await page.goto(`http://127.0.0.1:${server.address().port}/index.html`);
    return await work(page);
  } finally {
    await page.close();
  }
}

/** In the page: translucent noise of many proportions, inside uneven transparent margins. */
function makeSprites(names) {
  let seed = 1;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  return names.map((name) => {
    const [left, top, width, height] = [below(8), below(8), 4 + below(44), 4 + below(44)];
    const canvas = Object.assign(document.createElement('canvas'),
      { width: left + width + below(8), height: top + height + below(8) });
    const pixels = new ImageData(width, height);
    if (name !== 'blank.png') pixels.data.forEach((_, i) => (pixels.data[i] = below(256)));
    canvas.getContext('2d').putImageData(pixels, left, top);
    return canvas.toDataURL().split(',')[1];
  });
}

/** In the page: the greatest difference between a screenshot and the sources on a 2D canvas. */
async function worstDifference({ shot, sources, sprites, stage, scale }) {
  const pixels = async (images) => {
    const context = new OffscreenCanvas(stage.width * scale, stage.height * scale).getContext('2d');
    context.fillStyle = stage.background;
    context.fillRect(0, 0, context.canvas.width, context.canvas.height);
    for (const { url, x, y } of images) {
      context.drawImage(await createImageBitmap(await (await fetch(url)).blob()), x * scale, y * scale);
    }
    return context.getImageData(0, 0, context.canvas.width, context.canvas.height).data;
  };
  const actual = await pixels([{ url: `data:image/png;base64,${shot}`, x: 0, y: 0 }]);
  const expected = await pixels(sprites.map((sprite) => ({ ...sprite, url: `${sources}/${encodeURIComponent(sprite.name)}` })));
  return actual.reduce((worst, level, i) => Math.max(worst, Math.abs(level - expected[i])), 0);
}

// Each engine draws the sprites with their corners in place, and says what it made of the sheet.

async function pixi({ url, sprites, stage, scale }) {
  const app = new PIXI.Application();
  await app.init({ ...stage, resolution: scale, autoDensity: true, preference: 'webgl', autoStart: false, preserveDrawingBuffer: true });
  document.body.append(app.canvas);
  const sheet = await PIXI.Assets.load(url);
  for (const { name, x, y } of sprites) {
    const sprite = app.stage.addChild(PIXI.Sprite.from(name));
    sprite.position.set(x + sprite.anchor.x * sprite.width, y + sprite.anchor.y * sprite.height);
  }
  app.render();
  const { anchor } = app.stage.children[0];
  const run = [sheet, ...sheet.linkedSheets].find((page) => page.animations.run).animations.run;
  return { run: run.map((texture) => texture.label), pivot: [anchor.x, anchor.y], pages: 1 + sheet.linkedSheets.length };
}

function phaser({ url, sprites, stage, loader, renderer }) {
  return new Promise((resolve) => new Phaser.Game({
    width: stage.width, height: stage.height, backgroundColor: stage.background,
    type: Phaser[renderer], banner: false, audio: { noAudio: true }, render: { preserveDrawingBuffer: true },
    scene: {
      preload() {
        const base = url.slice(0, url.lastIndexOf('/') + 1);
        if (loader === 'multiatlas') this.load.multiatlas('sheet', url, base).animation('clips', url);
        else this.load[loader]('sheet', `${base}sheet.png`, url);
      },
      create() {
        const entries = loader === 'aseprite' ? Object.entries(this.cache.json.get('sheet').frames) : [];
        const keyOf = new Map(entries.map(([key, frame]) => [frame.filename, key]));
        // Starling plays frames by the alphabet, so its sheets pad their numbers.
        if (loader === 'atlasXML') for (const number of [1, 2, 3]) keyOf.set(`run_${number}.png`, `run_0${number}.png`);
        if (loader === 'aseprite') this.anims.createFromAseprite('sheet');
        const images = sprites.map(({ name, x, y }) => {
          const image = this.add.image(0, 0, 'sheet', keyOf.get(name) ?? name);
          return image.setPosition(x + image.displayOriginX, y + image.displayOriginY);
        });
        this.game.events.once('postrender', () => {
          this.game.pause();
          resolve({
            run: this.anims.get('run')?.frames.map(({ frame }) => frame.customData.filename),
            pivot: [images[0].originX, images[0].originY],
            pages: this.textures.get('sheet').source.length,
          });
        });
      },
    },
  }));
}

async function css({ url, sprites, time }) {
  const link = Object.assign(document.createElement('link'), { rel: 'stylesheet', href: url });
  await new Promise((resolve) => (document.head.appendChild(link).onload = resolve));
  for (const { name, className = name.replaceAll(' ', '-'), x, y } of sprites) {
    const element = document.body.appendChild(Object.assign(document.createElement('i'), { className }));
    element.style.cssText = `position: absolute; left: ${x}px; top: ${y}px`;
    for (const animation of element.getAnimations()) {
      animation.pause();
      animation.currentTime = time;
    }
    const src = JSON.parse(getComputedStyle(element).backgroundImage.slice(4, -1));
    await Object.assign(new Image(), { src }).decode();
  }
}

/** Gives what the engine said, and its picture's `difference` from the sources. */
function draw(engine, url, { sprites = place(NAMES), sources = 'art', scale = 1, ...settings } = {}) {
  return withPage(async (page) => {
    if (engine !== css) await page.addScriptTag({ url: `${engine.name}.js` });
    const facts = await page.evaluate(engine, { url, sprites, stage: STAGE, scale, ...settings });
    const shot = (await page.screenshot()).toString('base64');
    return { ...facts, difference: await page.evaluate(worstDifference, { shot, sources, sprites, stage: STAGE, scale }) };
  }, scale);
}

async function assertDraws(...drawArguments) {
  const result = await draw(...drawArguments);
  assert.ok(result.difference <= TOLERANCE, `${result.difference} levels from the source`);
  return result;
}

/** Packs into a new folder, and gives its URL. */
function pack(options, input = 'art') {
  const output = path.basename(fs.mkdtempSync(path.join(folder, 'out-')));
  celtree('pack', input, '-o', `${output}/sheet.png`, ...options.split(' '));
  return output;
}

before(async () => {
  write('index.html', `<!doctype html><meta charset="utf-8"><body style="margin: 0; overflow: hidden; background: ${STAGE.background}">`);
  for (const [name, file] of [['pixi', 'pixi.js/dist/pixi.min.js'], ['phaser', 'phaser/dist/phaser.min.js']]) {
    write(`${name}.js`, fs.readFileSync(fileURLToPath(new URL(`node_modules/${file}`, import.meta.url))));
  }
  server = http.createServer(serve).listen(0, '127.0.0.1');
  await once(server, 'listening');
  browser = await launchChromium(['--use-angle=swiftshader', '--enable-unsafe-swiftshader']);
  const images = await withPage((page) => page.evaluate(makeSprites, NAMES));
  NAMES.forEach((name, i) => write(`art/${name}`, Buffer.from(images[i], 'base64')));
});

after(async () => {
  await browser?.close();
  server?.close();
  fs.rmSync(folder, { recursive: true });
});

test('PixiJS draws trimmed, turned and extruded frames from several pages', async () => {
  const result = await assertDraws(pixi, `${pack('--rotate --extrude 1 --max-size 100 --pivot 0.25,1')}/sheet.json`);
  assert.deepEqual([result.run, result.pivot], [RUN, [0.25, 1]]);
  assert.ok(result.pages > 1);
});

test('PixiJS draws frames with no padding, and the comparison notices a wrong turn', async () => {
  const url = `${pack('--rotate --padding 0')}/sheet.json`;
  await assertDraws(pixi, url);
  write(url, fs.readFileSync(path.join(folder, url), 'utf8').replace('"rotated": true', '"rotated": false'));
  assert.ok((await draw(pixi, url)).difference > 50);
});

test('PixiJS draws a clip at double resolution as celtree renders it', async () => {
  write('hero.json', JSON.stringify({
    width: 48, height: 40,
    root: { children: [{ name: 'arm', type: 'rect', x: 20, y: 18, width: 16, height: 6, fill: '#fa0c' }] },
    animations: { run: { duration: 1, tracks: [{ node: 'arm', property: 'rotation', keys: [[0, 0], [1, 6]] }] } },
  }));
  celtree('render', 'hero.json', '--animation', 'run', '--fps', 6, '--scale', 2, '-o', 'frames/run_%04d.png');
  const names = fs.readdirSync(path.join(folder, 'frames')).sort();
  const url = `${pack('--fps 6 --scale 1,2', 'hero.json')}/sheet@2x.json`;
  const result = await assertDraws(pixi, url, { sprites: place(names), sources: 'frames', scale: 2 });
  assert.deepEqual(result.run, names);
});

for (const renderer of ['WEBGL', 'CANVAS']) {
  test(`Phaser draws its own format from several pages with ${renderer}`, async () => {
    const url = `${pack('--format phaser --max-size 100 --pivot 0,1')}/sheet.json`;
    const result = await assertDraws(phaser, url, { loader: 'multiatlas', renderer });
    assert.deepEqual([result.run, result.pivot], [RUN, [0, 1]]);
    assert.ok(result.pages > 1);
  });
}

for (const [format, loader, file] of [['phaser', 'atlas', 'sheet.json'], ['json', 'atlas', 'sheet.json'],
  ['json-array', 'atlas', 'sheet.json'], ['aseprite', 'aseprite', 'sheet.json'], ['starling', 'atlasXML', 'sheet.xml']]) {
  test(`Phaser draws ${format} through load.${loader}`, async () => {
    const result = await assertDraws(phaser, `${pack(`--format ${format}`)}/${file}`, { loader, renderer: 'WEBGL' });
    if (format === 'aseprite') assert.deepEqual(result.run, RUN);
  });
}

test('CSS classes draw their frames, and an animation its frame of the moment', async () => {
  const url = `${pack('--format css --max-size 128 --fps 10')}/sheet.css`;
  await assertDraws(css, url);
  for (const [i, name] of RUN.entries()) {
    await assertDraws(css, url, { sprites: [{ name, className: 'run', x: 0, y: 0 }], time: 450 + 100 * i });
  }
});
