/* Loading a shot's pictures, and reading their pixels. Boxes are [x, y, width, height]. */

const receivedPictures = new Map();

/** Each file of pictures beside a large page calls this. */
function receivePictures(name, pictures) {
  receivedPictures.set(name, pictures);
}

/** Their data URLs by kind, or undefined if their file is not there. */
async function loadPictures(name) {
  const block = byId(`pictures-${name}`);
  if (block) return JSON.parse(block.textContent);
  const script = element('script', { src: `pictures/${name}.js` });
  await new Promise(resolve => document.head.append(Object.assign(script, { onload: resolve, onerror: resolve })));
  script.remove();
  const pictures = receivedPictures.get(name);
  receivedPictures.delete(name);
  return pictures;
}

/** Rejects if one of them is no picture. */
async function imagesOf(pictures) {
  const kinds = Object.entries(pictures).filter(([kind]) => kind in Viewer.captions);
  const entries = kinds.map(([kind, src]) => new Promise((resolve, onerror) => {
    const image = element('img', { onload: () => resolve([kind, image]), onerror, src });
  }));
  return Object.fromEntries(await Promise.all(entries));
}

function readPixels(image, [x, y, width, height]) {
  const context = element('canvas', { width, height }).getContext('2d', { willReadFrequently: true });
  context.drawImage(image, -x, -y);
  return context.getImageData(0, 0, width, height).data;
}

function unite(first, second) {
  if (!first) return second;
  const [left, top] = [0, 1].map(axis => Math.min(first[axis], second[axis]));
  const end = axis => Math.max(first[axis] + first[axis + 2], second[axis] + second[axis + 2]);
  return [left, top, end(0) - left, end(1) - top];
}

/** A box around the red of a difference picture in each square of `side` pixels that has any. */
function changedCells(image, [left, top, width, height], side) {
  const cells = new Map();
  const stripHeight = 512;
  for (let start = top; start < top + height; start += stripHeight) {
    const rows = Math.min(stripHeight, top + height - start);
    const data = readPixels(image, [left, start, width, rows]);
    const isRed = at => data[4 * at] > 200 && data[4 * at + 1] < 60;
    for (let row = 0; row < rows; row++) {
      for (let x = 0; x < width; x++) {
        if (!isRed(row * width + x)) continue;
        let last = Math.min((Math.floor(x / side) + 1) * side, width) - 1;
        const end = last;
        while (!isRed(row * width + last)) last--;
        const key = Math.floor((start - top + row) / side) << 16 | Math.floor(x / side);
        cells.set(key, unite(cells.get(key), [left + x, start + row, last - x + 1, 1]));
        x = end;
      }
    }
  }
  return cells;
}

/** One box for each set of cells that touch. */
function joinCells(cells) {
  const unvisited = new Set(cells.keys());
  const regions = [];
  for (const first of unvisited) {
    const keys = [first];
    unvisited.delete(first);
    for (const key of keys) {
      const around = [-1, 0, 1].flatMap(down => [-1, 0, 1].map(across => key + (down << 16) + across));
      keys.push(...around.filter(other => unvisited.delete(other)));
    }
    regions.push(keys.map(key => cells.get(key)).reduce(unite));
  }
  return regions;
}

/** Boxes that hold every differing pixel, from the top down. Where there would be too many, near ones join. */
function changedRegions(difference, bounds) {
  const mostRegions = 200;
  const longest = Math.max(difference.naturalWidth, difference.naturalHeight);
  for (let side = Math.max(4, Math.round(longest / 100)); ; side *= 2) {
    const regions = joinCells(changedCells(difference, bounds, side));
    if (regions.length <= mostRegions) return regions;
  }
}

