// The Node addon beside Chromium, on random calls. SEEDS sets how many; KEEP names a folder for the pictures that differ.
import assert from 'node:assert/strict';
import { mkdirSync, writeFileSync } from 'node:fs';
import { after, test } from 'node:test';
import celtree from '../../render/node/index.js';
import { launchChromium } from './chromium.mjs';
import { THEMES, runRandomCalls } from './random-calls.mjs';

const WIDTH = 160, HEIGHT = 120, SEEDS = Number(process.env.SEEDS ?? 12);
/** Stray and shifted pixels. Chromium draws glyphs from thickened bitmaps. */
const LIMITS = [50, 150], TEXT_LIMITS = [150, 1200];

/** As unlikeness() in likeness.py: pixels outside the range of the reference's 3×3 neighbourhood, and those whose mean is far from it. */
function unlikeness(want, got) {
  const clamp = (value, size) => Math.min(Math.max(value, 0), size - 1);
  const around = (data, x, y, channel) => Array.from({ length: 9 }, (_, i) => {
    const at = 4 * (clamp(y + Math.floor(i / 3) - 1, HEIGHT) * WIDTH + clamp(x + (i % 3) - 1, WIDTH));
    return channel < 3 ? (data[at + channel] * data[at + 3]) / 255 : data[at + 3];
  });
  const sum = (levels) => levels.reduce((total, level) => total + level);
  const counts = [0, 0];
  for (let i = 0; i < WIDTH * HEIGHT; i++) {
    if ([0, 1, 2, 3].every((channel) => want[4 * i + channel] === got[4 * i + channel])) continue;
    const pairs = [0, 1, 2, 3].map((channel) => [want, got].map((data) => around(data, i % WIDTH, Math.floor(i / WIDTH), channel)));
    counts[0] += pairs.some(([theirs, ours]) => ours[4] < Math.min(...theirs) - 8 || ours[4] > Math.max(...theirs) + 8);
    counts[1] += pairs.some(([theirs, ours]) => Math.abs(sum(theirs) - sum(ours)) > 9 * 20);
  }
  return counts;
}

function keep(name, sides) {
  const ctx = celtree.createCanvas(2 * WIDTH, HEIGHT).getContext('2d');
  sides.forEach(({ pixels }, i) => ctx.putImageData(new celtree.ImageData(Uint8ClampedArray.from(pixels), WIDTH), i * WIDTH, 0));
  mkdirSync(process.env.KEEP, { recursive: true });
  writeFileSync(`${process.env.KEEP}/${name}.png`, ctx.canvas.toBuffer());
}

const browser = await launchChromium(), page = await browser.newPage({ offline: true });
after(() => browser.close());
await page.addScriptTag({ content: runRandomCalls.toString() });

const runInChromium = async (theme, seed) => JSON.parse(await page.evaluate((program) => JSON.stringify(globalThis.runRandomCalls({
  createCanvas: (width, height) => Object.assign(document.createElement('canvas'), { width, height }), Path2D,
}, ...program)), [theme, seed]));

for (const theme of THEMES) {
  test(`random calls match Chromium: ${theme}`, async () => {
    const limits = theme === 'text' ? TEXT_LIMITS : LIMITS, failures = [];
    for (let seed = 1; seed <= SEEDS; seed++) {
      const theirs = await runInChromium(theme, seed), ours = runRandomCalls(celtree, theme, seed);
      const wrong = ours.answers.findIndex((answer, i) => `${answer}` !== `${theirs.answers[i]}`);
      if (wrong >= 0) failures.push(`seed ${seed}: ${ours.answers[wrong]}, not ${theirs.answers[wrong][1]}`);
      const [stray, shifted] = unlikeness(theirs.pixels, ours.pixels);
      if (stray <= limits[0] && shifted <= limits[1]) continue;
      failures.push(`seed ${seed}: ${stray} stray, ${shifted} shifted`);
      if (process.env.KEEP) keep(`${theme}-${seed}`, [theirs, ours]);
    }
    assert.deepEqual(failures, []);
  });
}
