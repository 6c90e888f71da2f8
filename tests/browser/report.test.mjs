// Drives the page that `celtree test --report` writes. SCREENSHOTS=DIR keeps a picture of each view.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, afterEach, before, beforeEach, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { launchChromium } from './chromium.mjs';

const folder = mkdtempSync(join(tmpdir(), 'celtree-report-'));
const oddName = '<img src=x onerror=alert(1)>';
let browser, page, problems;

function celtree(code, ...words) {
  const run = spawnSync(process.env.CELTREE, ['test', 's', ...words], { cwd: folder, encoding: 'utf8' });
  assert.equal(run.status, code, run.stdout + run.stderr);
}

function put(name, node) {
  const box = { name: 'door', type: 'rect', x: 20, y: 30, width: 40, height: 20, fill: '#ff0000', ...node };
  writeFileSync(join(folder, 's', `${name}.json`),
    JSON.stringify({ width: 160, height: 90, background: '#203040', root: { children: [box] } }));
}

const open = report => page.goto(pathToFileURL(join(folder, report, 'index.html')).href);
const text = selector => page.locator(selector).innerText();
const press = async (...keys) => { for (const key of keys) await page.keyboard.press(key); };

/** Where a point of the picture in `figure` is on the screen. */
async function onScreen(figure, x, y) {
  const box = await page.locator(`#${figure} img`).boundingBox();
  return { x: box.x + x * box.width / 160, y: box.y + y * box.height / 90 };
}

/** The colour that a person sees there. */
async function seen(figure, x, y) {
  const png = await page.screenshot({ clip: { ...await onScreen(figure, x, y), width: 1, height: 1 } });
  return page.evaluate(async base64 => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${base64}` });
    const context = new OffscreenCanvas(1, 1).getContext('2d');
    await image.decode();
    context.drawImage(image, 0, 0);
    return context.getImageData(0, 0, 1, 1).data.slice(0, 3).join();
  }, png.toString('base64'));
}

const [red, sky] = ['255,0,0', '32,48,64'];

before(async () => {
  mkdirSync(join(folder, 's'));
  for (const name of ['a', 'b', 'same', 'gone']) put(name);
  put('odd', { name: oddName });
  celtree(0, '--update');
  celtree(0, '--report', 'green');
  for (const name of ['a', 'b']) put(name, { x: 100 });
  put('odd', { name: oddName, fill: 'blue' });
  put('new');
  rmSync(join(folder, 's/gone.json'));
  celtree(1, '--report', 'report');
  put('broken', { width: 'wide' });
  celtree(2, '--report', 'broken');
  browser = await launchChromium();
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

beforeEach(async () => {
  page = await browser.newPage({ viewport: { width: 1280, height: 760 }, offline: true });
  problems = [];
  page.on('pageerror', error => problems.push(error.message));
  page.on('console', message => problems.push(message.text()));
  page.on('request', request => /^data:|index\.html$/.test(request.url()) || problems.push(request.url()));
  await open('report');
});

afterEach(async context => {
  if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${context.name}.png`) });
  await page.close();
  assert.deepEqual(problems, []);
});

test('failures are grouped by cause', async () => {
  const groups = await page.locator('nav details').evaluateAll(all =>
    all.map(group => [...group.children].map(row => row.firstChild.data)));
  assert.deepEqual(groups, [
    ['door: x 20 → 100', 's/a', 's/b'],
    [`${oddName}: fill #ff0000 → #0000ff`, 's/odd'],
    ['No golden yet', 's/new'],
    ['Goldens without a scene', 's/golden/gone.png'],
    ['Passed', 's/same'],
  ]);
  assert.equal(await page.locator('img').count(), 3);
});

test('side by side shows both pictures with the node outlined', async () => {
  assert.deepEqual([await seen('expected', 40, 40), await seen('actual', 40, 40)], [red, sky]);
  for (const [figure, x] of [['expected', 20], ['actual', 100]]) {
    const outline = await page.locator(`#${figure} .marks div`).boundingBox();
    assert.deepEqual({ x: outline.x, y: outline.y }, await onScreen(figure, x, 30));
  }
  await press('o');
  assert.equal(await page.locator('#actual .marks div').isVisible(), false);
});

test('the slider follows the mouse and the keys', async () => {
  await press('2');
  const doors = async () => [await seen('actual', 40, 40), await seen('actual', 120, 40)];
  assert.deepEqual(await doors(), [red, red]);
  await page.locator('#divider').hover();
  await page.mouse.down();
  await page.mouse.move((await onScreen('actual', 10, 0)).x, 400);
  await page.mouse.up();
  assert.deepEqual(await doors(), [sky, red]);
  await press(...Array(20).fill('ArrowRight'));
  assert.deepEqual(await doors(), [red, sky]);
});

test('blink alternates until a key holds it', async () => {
  await page.getByRole('button', { name: 'Blink' }).click();
  for (const state of ['visible', 'hidden', 'visible']) await page.locator('#actual').waitFor({ state });
  await press('ArrowLeft');
  assert.equal(await seen('expected', 40, 40), red);
  await press('ArrowRight');
  assert.equal(await seen('expected', 40, 40), sky);
});

test('diff marks the pixels that differ', async () => {
  await press('4');
  assert.equal(await seen('difference', 120, 40), await seen('difference', 40, 40));
  assert.notEqual(await seen('difference', 80, 40), await seen('difference', 40, 40));
});

test('zoom reaches single pixels and reads them', async () => {
  await press('0');
  assert.equal(await text('#zoom'), '100%');
  const corner = await onScreen('expected', 60, 50);
  await page.mouse.move(corner.x, corner.y);
  await page.mouse.wheel(0, -1500);
  await page.getByText('3200%').waitFor();
  await press('o');
  assert.deepEqual([await seen('expected', 59.9, 49.9), await seen('expected', 60.1, 49.9)], [red, sky]);
  await page.mouse.move(corner.x - 10, corner.y - 10);
  assert.match(await text('#pixel'), /59, 49.*#ff0000ff.*#203040ff/);
  await press('-');
  assert.equal(await text('#zoom'), '1600%');
  await page.locator('#causes button').click();
  assert.equal(await text('#zoom'), '300%', 'both places of the blamed node fit in the pane');
});

test('keys move through the shots, within a filter', async () => {
  const names = [];
  for (const key of ['j', 'ArrowDown', 'j', 'j', 'k']) {
    await press(key);
    names.push(await text('#name'));
  }
  assert.deepEqual(names, ['s/b', 's/odd', 's/new', 's/new', 's/odd']);
  await page.reload();
  assert.equal(await text('#name'), 's/odd');
  await press('/', 'd', 'o', 'o', 'r', 'Enter', 'j', 'j');
  assert.equal(await text('#name'), 's/b');
});

test('the commands that accept are shown and copied', async () => {
  const command = 'celtree test s --update --filter ./s/golden/a.png';
  assert.equal(await text('#accept-all code'), 'celtree test s --update');
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await press('c');
  await page.getByText('Copied').waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), command);
});

test('a broken scene comes first, and a clean run says so', async () => {
  await open('broken');
  await press('2', 'z');
  assert.match(await text('#message'), /broken\.json.*width/);
  await open('green');
  assert.equal(await text('#verdict'), 'Every shot matches its golden.');
});
