'use strict';

const assert = require('node:assert/strict');
const { once } = require('node:events');
const fs = require('node:fs');
const http = require('node:http');
const test = require('node:test');
const { inspect } = require('node:util');
const { Image, loadImage } = require('canvas');
const { context, filled, pixel, project } = require('./support');

const PNG = filled('lime').canvas.toBuffer();
const linking = (address) => `<svg width="4" height="4"><image href="${address}"/></svg>`;

async function serve(t, answer) {
  const server = http.createServer(answer);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => { server.close(); server.closeAllConnections(); });
  return { server, host: `127.0.0.1:${server.address().port}` };
}

function drawn(image) {
  const ctx = context();
  ctx.drawImage(image, 0, 0, 8, 8);
  return pixel(ctx, 2, 2);
}

test('an SVG file finds the images beside it, and other SVGs read no file', async (t) => {
  const { at, write } = project(t, { 'a.png': PNG, 'a.svg': linking('a.png') });
  const { host } = await serve(t, (request, response) => response.end(linking(at('a.png'))));
  for (const src of [Buffer.from(linking(at('a.png'))), `data:,${encodeURIComponent(linking(at('a.png')))}`, `http://${host}/a.svg`]) {
    assert.deepEqual(drawn(await loadImage(src)), [0, 0, 0, 0]);
  }
  const image = await loadImage(at('a.svg'));
  fs.rmSync(at('a.png'));
  assert.deepEqual(drawn(image), [0, 255, 0, 255]);
  write('b.svg', linking('/a.png'));
  await assert.rejects(loadImage(at('b.svg')), /outside/);
});

test('credentials go to their own origin alone', async (t) => {
  const heard = [], listen = (answer) => serve(t, (request, response) => answer(request, response, heard.push(request.headers.authorization)));
  const other = await listen((request, response) => response.end(PNG));
  const { host } = await listen(({ url }, response) => response.writeHead(302, { location: url === '/a' ? '/b' : `http://${other.host}/` }).end());
  assert.equal((await loadImage(`http://me:a%40%C3%A9@${host}/a`)).width, 20);
  const header = `Basic ${Buffer.from('me:a@é').toString('base64')}`;
  assert.deepEqual(heard, [header, header, undefined]);
});

test('credentials are never shown', async (t) => {
  const { host } = await serve(t, ({ url, socket }, response) => {
    if (url === '/cut') socket.destroy();
    else response.writeHead({ '/gone': 404, '/loop': 302 }[url] ?? 200, { location: '/loop' }).end(url === '/good' ? PNG : 'no picture');
  });
  const addresses = ['gone', 'loop', 'bad', 'cut'].map((path) => `http://me:made-up@${host}/${path}`);
  for (const src of [...addresses, `http://me:made-up/word@${host}/`, `ftp://me:made-up@${host}/`]) {
    await assert.rejects(loadImage(src), (error) => error.message.includes(host) && !inspect(error).includes('made-up'));
  }
  assert.doesNotMatch(inspect(await loadImage(`http://me:made-up@${host}/good`)), /made-up/);
});

test('an answer that is abandoned is closed', async (t) => {
  const heads = { '/error': [500], '/moved': [302, { location: '/good' }], '/huge': [200, { 'content-length': 1 << 29 }], '/replaced': [200] };
  const { server, host } = await serve(t, ({ url }, response) => (url === '/good' ? response.end(PNG) : response.writeHead(...heads[url]).write('endless')));
  for (const path of Object.keys(heads)) {
    const image = Object.assign(new Image(), { src: `http://${host}${path}` });
    const closed = once((await once(server, 'request'))[1], 'close');
    if (path === '/replaced') image.src = PNG;
    assert.equal(await image.decode().then(() => true, () => false), path === '/moved' || path === '/replaced', path);
    await closed;
  }
});

test('a server that stalls meets the deadline', async (t) => {
  const { server, host } = await serve(t, ({ url }, response) => url === '/body' && response.write('a start'));
  const timers = t.mock.method(globalThis, 'setTimeout');
  for (const path of ['/head', '/body']) {
    timers.mock.resetCalls();
    const failed = assert.rejects(loadImage(`http://${host}${path}`), /timed out after 30 seconds/);
    const closed = once((await once(server, 'request'))[1], 'close');
    timers.mock.calls.find((call) => call.arguments[1] === 30000).arguments[0]();
    await Promise.all([failed, closed]);
  }
});

test('a draw that fails blocks no other call, and throws from the next read', async () => {
  const ctx = context(), data = filled('lime').getImageData(0, 0, 2, 2);
  Object.assign(ctx, { shadowColor: 'red', shadowOffsetX: 1e5 }).fillRect(-1e6, 0, 2e6, 9);
  ctx.putImageData(data, 0, 0);
  for (let i = 0; i < 20000; i++) ctx.translate(0, 0);
  assert.throws(() => pixel(ctx), RangeError);
  assert.deepEqual(pixel(ctx), [0, 255, 0, 255]);
});
