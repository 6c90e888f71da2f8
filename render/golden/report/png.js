/* The stored values of a report's PNG. A canvas would round a translucent pixel's colour. */

const decodedImages = new WeakMap();

function paeth(left, up, corner) {
  const [fromLeft, fromUp, fromCorner] = [up - corner, left - corner, left + up - 2 * corner].map(Math.abs);
  return fromLeft <= fromUp && fromLeft <= fromCorner ? left : fromUp <= fromCorner ? up : corner;
}

function unfilter(rows, stride, step) {
  for (let start = 0; start < rows.length; start += stride) {
    const filter = rows[start];
    for (let at = start + 1; filter > 0 && at < start + stride; at++) {
      const hasLeft = at - step > start;
      const left = hasLeft ? rows[at - step] : 0, up = start ? rows[at - stride] : 0;
      if (filter < 4) rows[at] += filter === 1 ? left : filter === 2 ? up : (left + up) >> 1;
      else rows[at] += paeth(left, up, start && hasLeft ? rows[at - stride - step] : 0);
    }
  }
}

/** Gives a function from x and y to [r, g, b, a]. celtree writes these files with 8-bit RGB or RGBA. */
async function decodePng(url) {
  const text = atob(url.slice(url.indexOf(',') + 1)), bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const view = new DataView(bytes.buffer), parts = [];
  for (let at = 8; at < bytes.length; at += view.getUint32(at) + 12) {
    if (text.startsWith('IDAT', at + 4)) parts.push(bytes.subarray(at + 8, at + 8 + view.getUint32(at)));
  }
  const stream = new Blob(parts).stream().pipeThrough(new DecompressionStream('deflate'));
  const rows = new Uint8Array(await new Response(stream).arrayBuffer());
  const step = bytes[25] === 6 ? 4 : 3, stride = 1 + step * view.getUint32(16);
  unfilter(rows, stride, step);
  return (x, y) => {
    const at = y * stride + 1 + x * step;
    return [...rows.subarray(at, at + step), 255].slice(0, 4);
  };
}

async function storedPixel(image, x, y) {
  if (x >= image.naturalWidth || y >= image.naturalHeight) return [0, 0, 0, 0];
  if (!decodedImages.has(image)) decodedImages.set(image, decodePng(image.src));
  return (await decodedImages.get(image))(x, y);
}
