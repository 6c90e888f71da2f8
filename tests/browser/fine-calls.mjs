// Seeded drawings of things about a pixel in size. The function is sent to the page as text, so it uses nothing outside itself.

/** Draws twelve of one `kind` on a 160 by 120 canvas, and gives its pixels. */
export function drawFinely({ createCanvas }, kind, seed) {
  let state = seed * 7919 + 104729;
  const between = (low, high) => low + ((high - low) * (state = (state * 48271) % 2147483647)) / 2147483647;
  const pick = (...list) => list[Math.floor(between(0, list.length))], point = () => [between(5, 155), between(5, 115)];
  const ctx = createCanvas(160, 120).getContext('2d');
  const line = () => { ctx.moveTo(...point()); ctx.lineTo(...point()); };
  const thin = (trace) => () => { ctx.lineWidth = pick(1, 1, 0.5, 0.2); ctx.beginPath(); trace(); ctx.stroke(); };

  function noise(side) {
    const art = createCanvas(side, side), pixels = ctx.createImageData(side, side);
    for (let i = 0; i < side * side; i++) pixels.data.set([between(0, 255), (255 * (i % side)) / side, 255 * ((i / side) & 8 && 1), 255], 4 * i);
    art.getContext('2d').putImageData(pixels, 0, 0);
    return art;
  }

  const resized = (quality, side, least, most) => () => {
    const size = Math.round(side * between(least, most));
    ctx.imageSmoothingQuality = quality;
    ctx.drawImage(noise(side), ...point().map(Math.round), size, size);
  };
  const draw = {
    lines: thin(line),
    corners: thin(() => { line(); ctx.lineTo(...point()); if (pick(true, false)) ctx.closePath(); }),
    caps: thin(() => { ctx.lineCap = pick('round', 'square'); line(); }),
    dashes: thin(() => { ctx.setLineDash([pick(2, 5, 9), pick(3, 4)]); line(); }),
    scaled: thin(() => { ctx.setTransform(pick(0.5, 0.8, 1), 0, 0, pick(0.6, 1), 0, 0); line(); }),
    shaded: thin(() => {
      ctx.strokeStyle = ctx.createLinearGradient(0, 0, 160, 120);
      ['red', 'blue'].forEach((color, i) => ctx.strokeStyle.addColorStop(i, color));
      line();
    }),
    curves: thin(() => { ctx.moveTo(...point()); ctx.bezierCurveTo(...point(), ...point(), ...point()); }),
    circles: thin(() => ctx.arc(...point(), between(5, 40), 0, 2 * Math.PI)),
    rings: thin(() => ctx.arc(...point(), pick(2, 3, 3, 4), 0, 2 * Math.PI)),
    frames: thin(() => ctx.strokeRect(...point(), between(3, 40), between(3, 40))),
    boxes: thin(() => ctx.rect(...point(), between(3, 40), between(3, 40))),
    points: () => { ctx.beginPath(); ctx.arc(...point(), between(1, 5), 0, 2 * Math.PI); ctx.fill(); },
    rects: () => ctx.fillRect(...point(), between(0.2, 9), between(0.2, 9)),
    bars: () => { ctx.beginPath(); ctx.rect(...point(), between(0.2, 30), between(0.2, 30)); ctx.fill(); },
    'enlarged finely': resized('high', 16, 1.5, 4),
    'shrunk finely': resized('high', 128, 0.5, 0.9),
    averaged: resized('high', 128, 0.1, 0.5),
  }[kind];

  for (let i = 0; i < 12; i++) draw();
  return Array.from(ctx.getImageData(0, 0, 160, 120).data);
}
