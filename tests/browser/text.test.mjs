// Text beside Chromium's, in the same font files: its widths, and its pictures. KEEP names a folder for the pictures.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import celtree from '../../render/node/index.js';
import { launchChromium } from './chromium.mjs';

const installed = (family) => execFileSync('fc-list', ['-f', '%{file}\n', family], { encoding: 'utf8' }).trim().split('\n').sort().at(-1);
const made = mkdtempSync(`${tmpdir()}/celtree-fonts-`);
execFileSync(process.env.PYTHON ?? 'python3', ['-B', fileURLToPath(new URL('../text/made_fonts.py', import.meta.url)), made]);

const FONTS = [
  ['Kerned', installed('Liberation Sans:style=Regular')], ['Wide', installed('DejaVu Sans:style=Book')],
  ['Indic', installed('Lohit Devanagari')], ['Thai', installed('Loma:style=Regular')],
  ['Han', installed('Noto Sans CJK JP:style=Regular')], ['Emoji', installed('Noto Color Emoji')],
  ['Paints', `${made}/paints.ttf`], ['Axes', `${made}/axes.ttf`, { weight: '100 900' }],
  ['Middle', `${made}/axes.ttf`, { weight: '300 600' }],
];

const PARAGRAPHS = {
  Latin: ['Kerned', 'A Year of Travel: “To Tokyo,” Wayne said.', 'The office’s fine waffle, at 11.5% (naïve cafe\u0301).'],
  ligatures: ['Wide', 'The office’s fine waffle fjord', 'Straße, Ærø and a soft\u00adhyphen\u200bhere'],
  Arabic: ['Wide', 'مرحباً بالعالم، هذا نصٌّ عربي (2024) للتجربة.', 'السعر 15% من celtree 0.3 لا أكثر'],
  Hebrew: ['Wide', 'שָׁלוֹם עולם, זהו טקסט (לדוגמה) מספר 12.', 'He said "שלום עולם" and left, אחד 1-2.'],
  Devanagari: ['Indic', 'नमस्ते दुनिया, यह हिन्दी का एक वाक्य है।', 'क्षत्रिय श्रृंखला द्वारा र्क कि'],
  Thai: ['Thai', 'สวัสดีชาวโลก น้ำที่ปั่นป่วนอยู่ในแก้ว', 'ผู้ใหญ่หาผ้าใหม่ ให้สะใภ้ใช้คล้องคอ'],
  CJK: ['Han', '「「こんにちは」」、世界。（（テスト））アメリカタイプ', '他说：「你好！」・《书》《名》，，안녕 하세요 (「a」)'],
  fallback: ['Kerned, Han, Indic, Wide, Emoji', 'Mixed 世界、「引用」 हिन्दी مرحبا end', 'Go 👨‍👩‍👧 🇫🇷 👍🏽 ❤️ 1️⃣ now'],
};

const SETTINGS = [
  {}, { direction: 'rtl' }, { letterSpacing: '1.5px' }, { letterSpacing: '-0.05em' }, { fontKerning: 'none' }, { fontKerning: 'normal' },
  { textRendering: 'geometricPrecision' }, { textRendering: 'optimizeLegibility' }, { textRendering: 'optimizeSpeed' },
  { fontVariantCaps: 'small-caps' },
];

/** Runs in both. */
function draw(createCanvas, { font, lines, settings, width = 0, height = 0 }) {
  const ctx = createCanvas(width || 1, height || 1).getContext('2d');
  Object.assign(ctx, { font, textAlign: 'left', fillStyle: 'white' }, settings);
  ctx.fillRect(0, 0, width, height);
  ctx.fillStyle = '#204080';
  lines.forEach((line, i) => ctx.fillText(line, 10, Math.round(((i + 0.7) * height) / lines.length)));
  const pixels = width ? ctx.getImageData(0, 0, width, height).data : [];
  return { widths: lines.map((line) => ctx.measureText(line).width), pixels: Array.from(pixels, (level) => String.fromCharCode(level)).join('') };
}

const browser = await launchChromium(), page = await browser.newPage({ offline: true });
after(() => { rmSync(made, { recursive: true }); return browser.close(); });
await page.addScriptTag({ content: draw.toString() });
for (const [family, file, descriptors] of FONTS) {
  celtree.registerFont(file, { family, ...descriptors });
  await page.evaluate(async ([name, bytes, more]) => {
    document.fonts.add(await new globalThis.FontFace(name, Uint8Array.fromBase64(bytes), more).load());
  }, [family, readFileSync(file, 'base64'), descriptors]);
}

const inBoth = async (job) => [
  await page.evaluate((it) => globalThis.draw((width, height) => Object.assign(document.createElement('canvas'), { width, height }), it), job),
  draw(celtree.createCanvas, job),
];

async function wrongWidths(job, tolerance = 0.025) {
  const [theirs, ours] = await inBoth(job);
  return job.lines.flatMap((line, i) => (Math.abs(theirs.widths[i] - ours.widths[i]) <= tolerance
    ? [] : [`${job.font} ${JSON.stringify(job.settings)} ${line}: ${ours.widths[i]}, not ${theirs.widths[i]}`]));
}

/** The largest difference between the means of a square of pixels, in any channel. */
async function unlikeness(name, job, side) {
  const { width, height } = job, sides = (await inBoth(job)).map(({ pixels }) => Buffer.from(pixels, 'latin1'));
  if (process.env.KEEP) {
    const ctx = celtree.createCanvas(width, 2 * height).getContext('2d');
    sides.forEach((pixels, i) => ctx.putImageData(new celtree.ImageData(Uint8ClampedArray.from(pixels), width), 0, i * height));
    mkdirSync(process.env.KEEP, { recursive: true });
    writeFileSync(`${process.env.KEEP}/${name}.png`, ctx.canvas.toBuffer());
  }
  const sums = new Map();
  sides[0].forEach((level, at) => {
    const square = 4 * (Math.floor(at / 4 / width / side) * width + Math.floor(((at >> 2) % width) / side)) + (at % 4);
    sums.set(square, (sums.get(square) ?? 0) + level - sides[1][at]);
  });
  assert.ok(sides[0].some((level) => level < 100), 'Chromium drew nothing');
  return [...sums.values()].reduce((most, sum) => Math.max(most, Math.abs(sum) / side ** 2), 0);
}

for (const [name, [families, ...lines]] of Object.entries(PARAGRAPHS)) {
  test(`widths are Chromium's: ${name}`, async () => {
    const wrong = [];
    // With geometricPrecision, we take a space from the font of the word before it.
    const applies = ({ textRendering }) => name !== 'fallback' || textRendering !== 'geometricPrecision';
    for (const size of ['16px', '10pt', 'italic bold 33.3px'])
      for (const settings of size === '16px' ? SETTINGS.filter(applies) : [{}]) wrong.push(...await wrongWidths({ font: `${size} ${families}`, lines, settings }));
    assert.deepEqual(wrong, []);
  });

  test(`pictures are Chromium's: ${name}`, async () => {
    // Right to left, Chromium wrongly turns round the words of a line that is all Devanagari.
    const direction = name === 'Devanagari' ? 'ltr' : 'rtl';
    for (const [i, settings] of [{}, { direction, letterSpacing: '2px' }].entries()) {
      const most = await unlikeness(`${name}-${i}`, { font: `40px ${families}`, lines, settings, width: 1200, height: 140 }, 4);
      assert.ok(most < 64, `${JSON.stringify(settings)}: ${most}`);
    }
  });
}

test('a variable font follows weight, stretch and size', async () => {
  const wrong = [];
  for (const family of ['Axes', 'Middle'])
    for (const font of ['100 20px', '350 20px', 'bold 20px', '900 20px', 'condensed 20px', 'expanded 500 20px', '10px', '37px', '80px'])
      wrong.push(...await wrongWidths({ font: `${font} ${family}`, lines: ['III'] }, 0.1));
  assert.deepEqual(wrong, []);
});

test('every kind of COLRv1 paint is drawn as in Chromium', async () => {
  const most = await unlikeness('paints', { font: '64px Paints', lines: ['abcdefghijklm', 'nopqrstuvwxyz'], width: 860, height: 180 }, 4);
  assert.ok(most < 40, `${most}`);
});

test('bitmap emoji are shrunk as in Chromium', async () => {
  const most = await unlikeness('emoji', { font: '28px Emoji', lines: ['😀🍕🚀🐙🎉🌍'], width: 240, height: 48 }, 1);
  assert.ok(most < 24, `${most}`);
});
