// Drives the page that `celtree test --report` writes. SCREENSHOTS=DIR keeps a picture of each view.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, afterEach, before, beforeEach, describe, test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { launchChromium } from './chromium.mjs';

const folder = mkdtempSync(join(tmpdir(), 'celtree-report-'));
const oddName = '<img src=x onerror=alert(1)>';
const longName = `m/${'long'.repeat(30)}`;
const specks = [[100, 50], [1800, 500], [960, 1000]];
const desktop = { viewport: { width: 1280, height: 760 } };
const phone = { viewport: { width: 360, height: 700 }, isMobile: true, hasTouch: true };
let browser, page, problems;

function celtree(code, ...words) {
  const run = spawnSync(process.env.CELTREE, words, { cwd: folder, encoding: 'utf8', maxBuffer: Infinity });
  assert.equal(run.status, code, (run.stdout + run.stderr).slice(-2000));
}

function write(name, children, keys) {
  mkdirSync(join(folder, name, '..'), { recursive: true });
  writeFileSync(join(folder, `${name}.json`),
    JSON.stringify({ width: 160, height: 90, background: '#203040', root: { children }, ...keys }));
}

const box = keys => ({ name: 'door', type: 'rect', x: 20, y: 30, width: 40, height: 20, fill: '#ff0000', ...keys });
const put = (name, keys) => write(`s/${name}`, [box(keys)]);
const text = selector => page.locator(selector).innerText();
const ready = () => page.locator('#stage[aria-busy=true]:visible').waitFor({ state: 'detached' });
const rows = () => page.locator('nav details').evaluateAll(all =>
  all.map(group => [...group.querySelectorAll('.text')].map(each => each.textContent)));

async function open(report, link = '') {
  await page.goto(pathToFileURL(join(folder, report, 'index.html')).href + link);
  await ready();
}

async function press(...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await ready();
  }
}

/** Where a point of the picture in `figure` is on the screen. */
function onScreen(figure, x, y) {
  return page.locator(`#${figure} img`).evaluate((image, point) => {
    const { left, top, width } = image.getBoundingClientRect();
    return { x: left + point.x * width / image.naturalWidth, y: top + point.y * width / image.naturalWidth };
  }, { x, y });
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

function makeSimpleReports() {
  for (const name of ['a', 'b', 'same', 'gone']) put(name);
  put('odd', { name: oddName });
  celtree(0, 'test', 's', '--update');
  celtree(0, 'test', 's', '--report', 'green');
  for (const name of ['a', 'b']) put(name, { x: 100 });
  put('odd', { name: oddName, fill: 'blue' });
  write('s/new', [box({ name: 'ball', type: 'ellipse', y: 0 })], { background: 'white' });
  rmSync(join(folder, 's/gone.json'));
  celtree(1, 'test', 's', '--report', 'report');
  put('broken', { width: 'wide' });
  celtree(2, 'test', 's', '--report', 'broken');
}

function makeMixedReport(fill) {
  const squares = count => [...Array(count).keys()].map(i => box({ name: `n${i}`, x: 13 * i, width: 9, fill }));
  write('m/shot10', squares(12));
  write('m/Shot9', squares(1), { test: { shots: [{ name: '0.5s' }, { name: '0.25s' }] } });
  write(longName, [box({ name: 'wide'.repeat(30), fill })]);
  write('m/two  spaces', [box({ fill: fill === 'red' ? '#800000' : '#810000' })],
    { test: { shots: [{ name: 'hp<50' }, { name: 'hp>50' }] } });
  write('m/specks', specks.map(([x, y]) => box({ name: 'speck', x, y, width: 1, height: 1, fill })),
    { width: 1920, height: 1080 });
}

/** 2,000 failures, with enough noise that their pictures do not fit in the page. */
function makeLargeReport(x) {
  let seed = 1;
  const random = () => (seed = seed * 48271 % 2147483647) % 256;
  const dots = [...Array(24 * 24).keys()].map(i => ({
    type: 'rect', x: i % 24, y: Math.floor(i / 24), width: 1, height: 1, fill: `rgb(${random()},${random()},${random()})`,
  }));
  write('noise', dots, { width: 24, height: 24 });
  celtree(0, 'render', 'noise.json', '-o', 'l/noise.png');
  const sprite = { type: 'sprite', image: 'noise.png', scaleX: 1.9, scaleY: 1.9 };
  for (let i = 1; i <= 2000; i++) write(`l/${i}`, [sprite, box({ x, fill: `rgb(${i % 250},${i >> 3},0)` })]);
}

/** Translucent pixels, a node in the corner, times and names that hold each other, and an animation. */
function makeEdgeReports(fill) {
  const shots = ['0.5s', '0s', '10s', '2s'].map(name => ({ name }));
  write('e/level1', [box({ name: 'a node in the corner of the picture, with a long name', x: 157, y: 0, width: 3, height: 3, fill })], { background: 'transparent', test: { shots } });
  write('e/level10', [box({ fill })]);
  const tracks = [{ node: 'door', property: 'y', keys: [[0, 30], [0.25, 30], [1, fill === '#c8643204' ? 30 : 60]] }];
  write('film', [box({ y: 30 }), box({ name: 'clock', y: 0, height: 2 })],
    { animations: { go: { duration: 1, tracks: [...tracks, { node: 'clock', property: 'x', keys: [[0, 0], [1, 80]] }] } } });
  celtree(0, 'render', 'film.json', '--animation', 'go', '--fps', '4', '-o', `${fill.slice(1)}.apng`);
}

before(async () => {
  makeEdgeReports('#c8643204');
  write('e/gone', [box({ fill: 'navy', width: 7 })], { width: 9 });
  celtree(0, 'test', 'e', '--update');
  rmSync(join(folder, 'e/gone.json'));
  makeEdgeReports('#c8643240');
  celtree(1, 'test', 'e', '--report', 'edges', ...Array(9).fill(['--ignore', '0,80,1,1']).flat());
  celtree(1, 'diff', 'c8643204.apng', 'c8643240.apng', '--report', 'shard');
  celtree(1, 'merge', 'shard', '--report', 'film');
  makeSimpleReports();
  makeMixedReport('red');
  makeLargeReport(50);
  celtree(0, 'test', 'm', 'l', '--update');
  makeMixedReport('#00ff00');
  makeLargeReport(100);
  celtree(1, 'test', 'm', '--report', 'mixed');
  celtree(1, 'test', 'l', '--report', 'large');
  browser = await launchChromium();
});

after(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

function eachTestOn(device) {
  beforeEach(async () => {
    page = await browser.newPage({ ...device, offline: true });
    problems = [];
    page.on('pageerror', error => problems.push(error.message));
    page.on('console', message => problems.push(message.text()));
    page.on('request', request => /^(data|file|blob):|index\.html$/.test(request.url()) || problems.push(request.url()));
    await open('report');
  });

  afterEach(async context => {
    if (process.env.SCREENSHOTS) await page.screenshot({ path: join(process.env.SCREENSHOTS, `${context.name}.png`) });
    await page.close();
    assert.deepEqual(problems, []);
  });
}

async function assertCaptionsAreClear() {
  for (const figure of await page.locator('figure:visible').all()) {
    const [caption, pane] = await Promise.all(['figcaption', '.pane'].map(part => figure.locator(part).boundingBox()));
    assert.ok(caption.y + caption.height <= pane.y);
  }
}

/** Every speck has a ring that shows, and `step` brings each to the middle in turn. */
async function assertSpecksAreFound(step) {
  await open('mixed', '#m/specks');
  assert.equal(await text('#region'), '3 regions');
  const zoom = (await onScreen('actual', 1, 0)).x - (await onScreen('actual', 0, 0)).x;
  for (const [x, y] of specks) {
    const across = await Promise.all([-9, -8, -7].map(offset => seen('actual', x + offset / zoom, y)));
    assert.ok(across.includes('255,43,184'), across.join(' '));
  }
  for (const [x, y] of [...specks, specks[0]]) {
    await step();
    const [pane, point] = [await page.locator('#actual .pane').boundingBox(), await onScreen('actual', x + 0.5, y + 0.5)];
    assert.ok(Math.hypot(point.x - pane.x - pane.width / 2, point.y - pane.y - pane.height / 2) < 2);
    assert.deepEqual([await seen('expected', x + 0.5, y + 0.5), await seen('actual', x + 0.5, y + 0.5)], [red, '0,255,0']);
  }
}

describe('on a desktop', () => {
  eachTestOn(desktop);

  test('failures are grouped by cause', async () => {
    assert.deepEqual(await rows(), [
      ['door: x 20 → 100', 's/a', 's/b'],
      [`${oddName}: fill #ff0000 → #0000ff`, 's/odd'],
      ['No golden yet', 's/new'],
      ['Removed shots', 's/golden/gone.png'],
      ['Passed', 's/same'],
    ]);
    assert.equal(await page.locator('img').count(), 3);
  });

  test('every cause is listed with all its shots in natural order', async () => {
    await open('mixed', '#m/shot10');
    const groups = (await rows()).filter(([title]) => /^n\d/.test(title));
    assert.equal(groups.length, 12);
    assert.deepEqual(groups[0], ['n0: fill #ff0000 → #00ff00', 'm/Shot9@0.25s', 'm/Shot9@0.5s', 'm/shot10']);
    assert.equal(await page.locator('#causes button').count(), 12);
    assert.ok(await page.locator('#causes').evaluate(list => list.scrollHeight === list.clientHeight));
    await page.locator('nav details', { hasText: 'n11:' }).locator('a').click();
    assert.match(await text('#causes [aria-current=true]'), /^n11:/);
  });

  test('names are shown as they are', async () => {
    for (const name of ['m/two  spaces@hp<50', 'm/two  spaces@hp>50']) {
      await open('mixed', `#${encodeURIComponent(name)}`);
      assert.deepEqual([await text('#name'), await text('nav [aria-current=true] .text')], [name, name]);
    }
    assert.equal(await text('#amount'), '800 px differ, by up to 1 level');
  });

  test('a removed shot has its picture and its command', async () => {
    await page.getByRole('link', { name: 'gone.png' }).click();
    await ready();
    assert.equal(await seen('expected', 40, 40), red);
    assert.equal(await page.locator('figure:visible').count(), 1);
    assert.equal(await text('#accept-one code'), 'rm -f -- s/golden/gone.manifest s/golden/gone.png');
  });

  test('side by side shows both pictures with the node outlined', async () => {
    assert.deepEqual([await seen('expected', 40, 40), await seen('actual', 40, 40)], [red, sky]);
    for (const [figure, mark, x] of [['expected', 'before', 20], ['actual', 'after', 100]]) {
      const outline = await page.locator(`#${figure} .${mark}`).boundingBox();
      assert.deepEqual({ x: outline.x, y: outline.y }, await onScreen(figure, x, 30));
    }
    await assertCaptionsAreClear();
    await press('o');
    assert.equal(await page.locator('.marks div:visible').count(), 0);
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

  test('scattered pixels are ringed and stepped through', () => assertSpecksAreFound(() => press('n')));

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
    await page.locator('#pixel i').first().waitFor();
    assert.match(await text('#pixel'), /59, 49.*#ff0000ff.*#203040ff/);
    await press('-');
    assert.equal(await text('#zoom'), '1600%');
    await page.locator('#causes button').click();
    assert.equal(await text('#zoom'), '300%', 'both places of the blamed node fit in the pane');
  });

  test('a translucent pixel is read as it is stored', async () => {
    await open('edges', '#e/level1@0s');
    const { x, y } = await onScreen('actual', 158.5, 1.5);
    await page.mouse.move(x, y);
    await page.locator('#pixel i').first().waitFor();
    assert.match(await text('#pixel'), /158, 1.*#bf804004.*#c7643440/);
  });

  test('labels, commands and the knob hide nothing', async () => {
    await open('edges', '#e/level1@0s');
    await press('2');
    const [pane, label, knob] = await Promise.all(['#actual .pane', '#actual .marks span', '#divider'].map(each => page.locator(each).boundingBox()));
    assert.ok(label.x + label.width <= pane.x + pane.width + 0.5 && label.y >= pane.y - 0.5, JSON.stringify([pane, label]));
    const knobBottom = await page.locator('#divider').evaluate(divider => ['top', 'height']
      .reduce((sum, key) => sum + parseFloat(getComputedStyle(divider, '::after')[key]), 0));
    assert.ok(knob.y + knobBottom <= pane.y);
    assert.ok(await page.locator('#accept-all code').evaluate(code => {
      const range = new Range(), box = code.getBoundingClientRect();
      range.setStart(code.firstChild, code.textContent.indexOf('--prune'));
      range.setEndAfter(code.firstChild);
      const end = range.getBoundingClientRect();
      return end.right <= box.right && end.bottom <= box.bottom && end.top >= box.top;
    }));
  });

  test('times sort as numbers, and the filter trims and prefers a whole name', async () => {
    await open('edges');
    await page.fill('#search', ' Level1 ');
    assert.deepEqual((await rows()).flatMap(group => group.slice(1)), ['0s', '0.5s', '2s', '10s'].map(time => `e/level1@${time}`));
    await page.fill('#search', 'evel1');
    assert.equal((await rows()).flatMap(group => group.slice(1)).length, 5);
  });

  test('an animation says which frame is shown, and steps through all that differ', async () => {
    await open('film');
    await press('o');
    assert.equal(await text('#frame'), 'Frame 2, 1 of 2 that differ');
    assert.equal(await seen('actual', 30, 45), red);
    await press('.');
    assert.equal(await text('#frame'), 'Frame 3, 2 of 2 that differ');
    assert.equal(await seen('actual', 30, 45), sky);
    assert.match(await text('#amount'), /^1,600 px differ/);
  });

  test('the keyboard pans', async () => {
    await press('+', '+');
    const { x, y } = await onScreen('actual', 0, 0);
    await press('Shift+ArrowRight', 'ArrowRight', 'Shift+ArrowUp', 'ArrowDown', 'ArrowDown');
    assert.deepEqual(await onScreen('actual', 0, 0), { x: x - 120, y: y - 60 });
    assert.equal(await text('#name'), 's/a');
  });

  test('keys move through the shots, and the focus follows', async () => {
    const names = [];
    for (const key of ['j', 'ArrowDown', 'j', 'j', 'j', 'k']) {
      await press(key);
      names.push(await text('#name'));
      assert.equal(await text(':focus .text'), names.at(-1));
    }
    assert.deepEqual(names, ['s/b', 's/odd', 's/new', 's/golden/gone.png', 's/golden/gone.png', 's/new']);
  });

  test('the pane, the counts and the commands follow the filter', async () => {
    await press('/', ...'fill');
    assert.deepEqual([await text('#name'), await text('#counts .failed')], ['s/odd', '1 of 3 failed']);
    assert.match(await text('#accept-one code'), /odd\.png$/);
    await page.fill('#search', 'door');
    assert.equal(await text('#accept-all code'),
      'celtree test s --update --filter ./s/golden/a.png --filter ./s/golden/b.png');
    await press('Enter', 'j', 'j');
    assert.equal(await text('#name'), 's/b');
    await page.fill('#search', 'b.png');
    assert.equal(await text('nav summary small'), '1');
    await page.fill('#search', 'nothing');
    assert.equal(await page.locator('#shot:visible, .command:visible').count(), 0);
    await press('Escape');
    assert.deepEqual([await page.inputValue('#search'), await text('#counts .failed'), (await rows()).length],
      ['', '3 failed', 5]);
  });

  test('links lead to their shots', async () => {
    await press('j');
    await page.reload();
    assert.equal(await text('#name'), 's/b');
    await page.getByRole('link', { name: 's/odd' }).click();
    await page.goBack();
    await page.locator('#name', { hasText: 's/b' }).waitFor();
    await page.fill('#search', 'door');
    await open('report', '#s/new');
    await page.locator('#name', { hasText: 's/new' }).waitFor();
    await open('green', '#s/a');
    assert.equal(await text('#message'), 'It matches its golden.');
    await open('report', '#s/%unknown');
    assert.match(await text('#verdict'), /no shot “s\/%unknown”/);
  });

  test('copied is true, also on plain http', async () => {
    const copyAndPaste = async key => {
      await press(key);
      await press('c');
      await page.getByText('Copied').waitFor();
      await press('/', 'Control+v');
      return page.inputValue('#search');
    };
    assert.equal(await text('#accept-all code'), 'celtree test s --update --prune');
    assert.equal(await copyAndPaste('k'), 'celtree test s --update --filter ./s/golden/a.png');
    // The page is answered here, and no request leaves the browser.
    await page.route('**/*', route => route.fulfill({ path: join(folder, 'report/index.html') }));
    await page.goto('http://report.invalid/index.html');
    assert.equal(await page.evaluate(() => isSecureContext), false);
    assert.equal(await copyAndPaste('j'), 'celtree test s --update --filter ./s/golden/b.png');
    await press('Escape');
    await page.evaluate(() => { document.execCommand = () => false; });
    await press('c');
    await page.getByText('Copy the selection').waitFor();
    assert.equal(await page.evaluate(() => String(getSelection())), await text('#accept-one code'));
  });

  test('a broken scene comes first, and a clean run says so', async () => {
    await open('broken');
    await press('2', 'z');
    assert.match(await text('#message'), /broken\.json.*width/);
    await open('green');
    assert.equal(await text('#verdict'), 'Every shot matches its golden.');
  });

  test('2,000 failures load one at a time, and none is dropped', async () => {
    const loaded = [];
    page.on('request', request => request.url().endsWith('.js') && loaded.push(request.url()));
    await open('large');
    assert.equal(loaded.length, 1);
    assert.ok(readFileSync(join(folder, 'large/index.html')).length < 3e6);
    assert.ok(await page.locator('nav a').count() < 20);
    assert.equal(await page.evaluate(() => new Set(run.shots.map(shot => shot.pictures)).size), 2000);
    await page.getByText('Show all 2,000').click();
    await page.locator('nav a').last().click();
    await ready();
    assert.deepEqual([await text('#name'), await seen('actual', 120, 40)], ['l/2000', '0,250,0']);
    await page.mouse.move(...Object.values(await onScreen('actual', 120.5, 40.5)));
    await page.locator('#pixel i').first().waitFor();
    assert.match(await text('#pixel'), /#00fa00ff/);
  });

  test('a large page without its folder says so', async () => {
    cpSync(join(folder, 'large/index.html'), join(folder, 'alone/index.html'));
    await open('alone');
    assert.match(await text('#message'), /needs its whole folder/);
    problems = problems.filter(problem => !problem.includes('ERR_FILE_NOT_FOUND'));
  });
});

describe('on a phone', () => {
  eachTestOn(phone);

  async function tap(name) {
    await page.getByRole('button', { name }).tap();
    await ready();
  }

  test('next, previous and the list reach the shots', async () => {
    assert.deepEqual([await seen('expected', 40, 40), await seen('actual', 120, 40)], [red, red]);
    await assertCaptionsAreClear();
    for (const button of ['Next shot', 'Next shot', 'Previous shot']) await tap(button);
    assert.deepEqual([await text('#name'), await text('#position')], ['s/b', '2 of 5']);
    assert.equal(await text('#lead'), 'door: x 20 → 100');
    await tap('All shots');
    assert.ok(await page.locator('#accept-all').isVisible());
    await page.getByRole('link', { name: 's/odd' }).tap();
    await ready();
    assert.equal(await seen('actual', 40, 40), '0,0,255');
  });

  test('nothing overflows', async () => {
    for (const [width, height] of [[320, 568], [700, 360], [360, 700]]) {
      await page.setViewportSize({ width, height });
      for (const link of [longName, 'm/specks']) {
        await open('mixed', `#${link}`);
        for (let turn = 0; turn < 2; turn++) {
          await tap('All shots');
          const wider = await page.locator('html, header, main, #groups, footer').evaluateAll((parts, limit) =>
            parts.filter(part => part.scrollWidth > limit).map(part => part.tagName), width);
          assert.deepEqual(wider, []);
          assert.equal(await page.evaluate(() => document.documentElement.scrollHeight), height);
        }
      }
    }
  });

  test('a pinch zooms about the fingers, and then one finger pans', async () => {
    const session = await page.context().newCDPSession(page);
    const drag = async (...steps) => {
      for (const [i, touchPoints] of steps.entries()) {
        await session.send('Input.dispatchTouchEvent', { type: i ? 'touchMove' : 'touchStart', touchPoints });
      }
      await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    };
    const assertAt = async (wantedX, wantedY) => {
      const point = await onScreen('expected', 60, 40);
      assert.ok(Math.hypot(point.x - wantedX, point.y - wantedY) < 3, JSON.stringify([point, wantedX, wantedY]));
    };
    const [{ x, y }, zoom] = [await onScreen('expected', 60, 40), parseInt(await text('#zoom'))];
    await drag(...[20, 40, 60].map(reach => [{ x, y: y - reach, id: 0 }, { x, y: y + reach, id: 1 }]));
    assert.ok(Math.abs(parseInt(await text('#zoom')) - 3 * zoom) < 4);
    await assertAt(x, y);
    await drag([{ x, y }], [{ x: x + 30, y: y - 20 }], [{ x: x + 50, y: y - 40 }]);
    await assertAt(x + 50, y - 40);
    assert.equal(await page.evaluate(() => visualViewport.scale), 1);
  });

  test('scattered pixels are found by touch', () => assertSpecksAreFound(() => tap('Next region')));
});
