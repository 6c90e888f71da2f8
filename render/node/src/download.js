// An image over HTTP. No error from here holds the URL's credentials.
'use strict';

const { unescape } = require('node:querystring');

const DEADLINE_SECONDS = 30, MOST_REDIRECTS = 20, MOST_BYTES = 256 << 20;
const REDIRECTS = [301, 302, 303, 307, 308];

function checkSize(size) {
  if (size > MOST_BYTES) throw new RangeError('it is past the limit of 256 MB');
}

function parse(address, base) {
  try {
    return new URL(address, base);
  } catch {
    return null;
  }
}

/** Takes the credentials out of `url`, and gives the header that sends them. */
function takeCredentials(url) {
  if (url.username === '' && url.password === '') return undefined;
  const pair = `${unescape(url.username)}:${unescape(url.password)}`;
  url.username = url.password = '';
  return { authorization: `Basic ${Buffer.from(pair).toString('base64')}` };
}

/** The address as a message may show it. */
function withoutCredentials(address) {
  const url = parse(address);
  if (url === null) return address.replace(/\/\/[^]*@/, '//');
  return takeCredentials(url) ? url.href : address;
}

async function follow(address, signal) {
  let url, headers;
  for (let count = 0; count <= MOST_REDIRECTS; count++) {
    const next = parse(address, url);
    if (!/^https?:$/.test(next?.protocol)) throw new TypeError(`it ${url ? 'redirects to what is ' : 'is '}not a valid HTTP URL`);
    headers = takeCredentials(next) ?? (next.origin === url?.origin ? headers : undefined);
    const response = await fetch((url = next).href, { headers, signal, redirect: 'manual' });
    if (!REDIRECTS.includes(response.status) || !response.headers.has('location')) return response;
    address = response.headers.get('location');
    await response.body?.cancel();
  }
  throw new Error(`it redirects more than ${MOST_REDIRECTS} times`);
}

/** Aborting `controller` abandons the download, and closes its connection. */
async function download(address, controller) {
  const timer = setTimeout(() => controller.abort(new Error(`it timed out after ${DEADLINE_SECONDS} seconds`)), DEADLINE_SECONDS * 1000);
  try {
    const response = await follow(address, controller.signal), chunks = [];
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    checkSize(Number(response.headers?.get('content-length')));
    let size = 0;
    for await (const chunk of response.body ?? []) {
      checkSize((size += chunk.length));
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } catch (error) {
    const cause = controller.signal.reason ?? error;
    controller.abort();
    throw cause;
  } finally {
    clearTimeout(timer);
  }
}

module.exports = { checkSize, download, withoutCredentials };
