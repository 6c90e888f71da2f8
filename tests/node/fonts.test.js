'use strict';

const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const fs = require('node:fs');
const test = require('node:test');
const { FontFace, GlobalFonts, deregisterAllFonts, fonts, registerFont } = require('canvas');
const { context, project } = require('./support');

const FILE = execFileSync('fc-match', ['-f', '%{file}', 'monospace'], { encoding: 'utf8' }), BYTES = fs.readFileSync(FILE);

/** Only the monospaced font of FILE gives these two one width. */
function drawsWithFile(family) {
  const ctx = Object.assign(context(), { font: `20px ${family}, serif` });
  return ctx.measureText('iii').width === ctx.measureText('WWW').width;
}

test('GlobalFonts registers, aliases, lists and removes', () => {
  const key = GlobalFonts.register(BYTES, 'First');
  assert.ok(GlobalFonts.registerFromPath(FILE, 'Second') && GlobalFonts.setAlias('First', 'Third') && !GlobalFonts.setAlias('None', 'Fourth'));
  assert.deepEqual(['First', 'Second', 'Third', 'Fourth'].map((name) => [GlobalFonts.has(name), drawsWithFile(name)].join()),
    ['true,true', 'true,true', 'true,true', 'false,false']);
  assert.deepEqual(GlobalFonts.families.find(({ family }) => family === 'First').styles, [{ weight: 400, width: 'normal', style: 'normal' }]);
  assert.deepEqual([GlobalFonts.remove(key), GlobalFonts.remove(key), drawsWithFile('First'), GlobalFonts.removeAll()], [true, false, false, 2]);
  assert.deepEqual([GlobalFonts.register(Buffer.from('no font')), GlobalFonts.registerFromPath('absent.ttf')], [null, null]);
});

test('registerFont takes bytes', () => {
  registerFont(BYTES, { family: 'Bytes' });
  assert.ok(drawsWithFile('Bytes'));
  deregisterAllFonts();
  assert.ok(!drawsWithFile('Bytes'));
});

test('a FontFace draws while it is loaded and in the set', async () => {
  const given = new FontFace('Given', BYTES), linked = new FontFace('Linked', `url(absent.woff2), url("${FILE}") format("truetype")`);
  assert.deepEqual([given.status, linked.status, drawsWithFile('Given')], ['loaded', 'unloaded', false]);
  fonts.add(given).add(linked);
  assert.deepEqual([drawsWithFile('Given'), fonts.check('bold 9px Linked')], [true, false]);
  assert.deepEqual(await fonts.load('9px "Linked", serif'), [linked]);
  assert.ok(drawsWithFile('Linked'));
  fonts.clear();
  assert.ok(!drawsWithFile('Given') && !drawsWithFile('Linked'));
  await assert.rejects(new FontFace('Bad', Buffer.from('no font')).loaded, { name: 'SyntaxError' });
  await assert.rejects(new FontFace('Bad', 'url(absent.ttf)').load(), { name: 'NetworkError' });
});

test('a missing font is warned of once', (t) => {
  const { output } = project(t).node(['-e', `for (let i = 0; i < 3; i++) {
    const ctx = Object.assign(require('canvas').createCanvas(9, 9).getContext('2d'), { font: 9 + i + 'px Nowhere', fillStyle: 'no colour' });
    ctx.fillText('a', 0, 9);
    ctx.canvas.toBuffer();
  }`]);
  assert.deepEqual(output.match(/CeltreeWarning.*/g).map((line) => line.includes('Nowhere')), [true], output);
});
