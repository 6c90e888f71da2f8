// Thin lines, small points, fractional rects and resized images, held to Chromium pixel by pixel.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import celtree from '../../render/node/index.js';
import { launchChromium } from './chromium.mjs';
import { drawFinely } from './fine-calls.mjs';

/** Levels: the mean error of the pixels that either side inks, and the error that 99 in 100 of them stay within. */
const LIMITS = {
  lines: [1, 3], corners: [1, 3], caps: [1, 3], dashes: [1, 3], scaled: [1, 4], shaded: [1, 3], boxes: [1, 4], frames: [1.5, 24],
  curves: [4, 44], circles: [2.5, 12], rings: [1.5, 4], points: [8.5, 60], rects: [0.5, 2], bars: [1, 8],
  'enlarged finely': [0.2, 1], 'shrunk finely': [3.5, 30],
  // Under half size we average, where Chromium mixes two mipmaps.
  averaged: [13, 40],
};

const browser = await launchChromium(), page = await browser.newPage({ offline: true });
after(() => browser.close());
await page.addScriptTag({ content: drawFinely.toString() });

const drawInChromium = async (kind, seed) => JSON.parse(await page.evaluate((program) => JSON.stringify(globalThis.drawFinely({
  createCanvas: (width, height) => Object.assign(document.createElement('canvas'), { width, height }),
}, ...program)), [kind, seed]));

function* errorsBetween(want, got) {
  const level = (data, i) => (i % 4 === 3 ? data[i] : (data[i] * data[i | 3]) / 255);
  for (let i = 0; i < want.length; i += 4) {
    if (want[i + 3] || got[i + 3]) yield Math.max(...[0, 1, 2, 3].map((channel) => Math.abs(level(want, i + channel) - level(got, i + channel))));
  }
}

for (const [kind, limits] of Object.entries(LIMITS)) {
  test(`as in Chromium: ${kind}`, async () => {
    const errors = [];
    for (let seed = 1; seed <= 4; seed++) errors.push(...errorsBetween(await drawInChromium(kind, seed), drawFinely(celtree, kind, seed)));
    errors.sort((a, b) => a - b);
    const found = [errors.reduce((sum, error) => sum + error) / errors.length, errors[Math.floor(0.99 * errors.length)]];
    assert.ok(found.every((error, i) => error <= limits[i]), `${kind} is off by ${found.map((error) => error.toFixed(1)).join(' and ')}`);
  });
}
