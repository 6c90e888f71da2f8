// Renders scenes with a real Canvas2D: Chromium (the reference) or, with --skia, @napi-rs/canvas (the speed peer).
// usage: node render.mjs [--skia [--report]] [--scale S] [--animation NAME [--time T | --fps N]] -o DIR SCENE...
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { drawScene } from './canvas2d.mjs';

/** Reads a scene with its includes inlined and its file names made absolute. */
function readScene(file, files = new Set()) {
  const scene = JSON.parse(readFileSync(file, 'utf8'), (key, value) => {
    if (key === 'image') files.add((value = resolve(dirname(file), value)));
    if (key === 'fonts') return value.map((font) => resolve(dirname(file), font));
    if (value?.type === 'scene')
      value.children = [{ ...readScene(resolve(dirname(file), value.file), files).scene.root, included: true }, ...(value.children ?? [])];
    return value;
  });
  return { scene, files: [...files] };
}

async function skia() {
  const { createCanvas, loadImage, GlobalFonts, Path2D } = await import('@napi-rs/canvas');
  globalThis.Path2D = Path2D;
  const images = {};
  return {
    drawing: 0,
    async render({ scene, files }, options) {
      for (const font of scene.fonts ?? []) images[font] ??= GlobalFonts.registerFromPath(font);
      for (const file of files) images[file] ??= await loadImage(file);
      const start = performance.now();
      const canvas = drawScene(scene, { createCanvas, images, ...options });
      if (flags.report) canvas.getContext('2d').getImageData(0, 0, 1, 1); // Skia draws only when read
      this.drawing += performance.now() - start;
      return { png: canvas.encode('png') }; // encodes on a worker thread, beside the next frame
    },
    close() {},
  };
}

/** Text uses the installed fonts, so a scene's `fonts` must be installed too. */
async function browser() {
  const { launchChromium } = await import('./chromium.mjs');
  const instance = await launchChromium();
  const page = await instance.newPage();
  await page.addScriptTag({ content: drawScene.toString() });
  return {
    async render({ scene, files }, options) {
      const encoded = files.map((file) => [file, readFileSync(file, 'base64')]);
      const url = await page.evaluate(async ([json, encoded, options]) => {
        const images = {};
        for (const [file, data] of encoded) {
          images[file] = Object.assign(new Image(), { src: `data:image/png;base64,${data}` });
          await images[file].decode();
        }
        const createCanvas = (width, height) => Object.assign(document.createElement('canvas'), { width, height });
        return window.drawScene(JSON.parse(json), { createCanvas, images, ...options }).toDataURL();
      }, [JSON.stringify(scene), encoded, options]);
      return { png: Buffer.from(url.split(',')[1], 'base64') };
    },
    close: () => instance.close(),
  };
}

const text = { type: 'string' };
const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { skia: { type: 'boolean' }, report: { type: 'boolean' }, output: { ...text, short: 'o' }, scale: text, animation: text, time: text, fps: text },
});
const engine = await (flags.skia ? skia() : browser());
mkdirSync(flags.output, { recursive: true });
const writes = [];
const started = performance.now();
for (const file of positionals) {
  const input = readScene(file), name = basename(file, '.json');
  const count = flags.fps ? Math.max(1, Math.round(input.scene.animations[flags.animation].duration * flags.fps)) : 1;
  for (let i = 0; i < count; i++) {
    const time = flags.fps ? i / flags.fps : Number(flags.time ?? 0);
    const { png } = await engine.render(input, { scale: Number(flags.scale ?? 1), animation: flags.animation, time });
    const target = join(flags.output, flags.fps ? `${name}-${String(i).padStart(4, '0')}.png` : `${name}.png`);
    writes.push(Promise.resolve(png).then((bytes) => writeFileSync(target, bytes)));
    if (writes.length > 2) await writes.shift();
  }
}
await Promise.all(writes);
if (flags.report) console.log(JSON.stringify({ total: performance.now() - started, drawing: engine.drawing, peak: process.resourceUsage().maxRSS }));
await engine.close();
