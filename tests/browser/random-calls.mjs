// Seeded random Canvas2D programs. The function is sent to the page as text, so it uses nothing outside itself.

export const THEMES = ['shapes', 'strokes', 'paints', 'images', 'composites', 'effects', 'text'];

/** Draws one program on a 160 by 120 canvas, and gives its pixels and what the context answered on the way. */
export function runRandomCalls({ createCanvas, Path2D }, theme, seed) {
  let state = seed * 7919 + theme.length * 104729;
  const between = (low, high) => low + ((high - low) * (state = (state * 48271) % 2147483647)) / 2147483647;
  const whole = (low, high) => Math.floor(between(low, high + 1)), pick = (...list) => list[whole(0, list.length - 1)];
  const point = () => [between(0, 160), between(0, 120)], side = () => pick(-1, 1) * between(2, 65), box = () => [...point(), side(), side()];
  const color = () => pick(`rgb(${whole(0, 255)} ${whole(0, 255)} ${whole(0, 255)})`, `hsla(${whole(0, 359)}, 70%, 50%, 0.6)`, 'teal', '#fa38');
  const ctx = createCanvas(160, 120).getContext('2d'), art = createCanvas(16, 16), answers = [];
  const artPixels = ctx.createImageData(16, 16);
  for (let i = 0; i < 256; i++) artPixels.data.set([16 * (i % 16), i, 255 - i, 255], 4 * i);
  art.getContext('2d').putImageData(artPixels, 0, 0);

  function trace(path) {
    for (let i = whole(2, 4); i > 0; i--) {
      pick(
        () => path.lineTo(...point()), () => path.moveTo(...point()), () => path.rect(...box()),
        // Chromium forgets a subpath of one point when it is closed.
        () => { path.lineTo(...point()); path.lineTo(...point()); path.closePath(); },
        () => path.quadraticCurveTo(...point(), ...point()), () => path.bezierCurveTo(...point(), ...point(), ...point()),
        () => path.arc(...point(), between(8, 40), between(-7, 7), between(-7, 7), pick(true, false)),
        () => path.ellipse(...point(), between(12, 50), between(12, 30), between(0, 3), between(-7, 7), between(-7, 7), pick(true, false)),
        () => path.arcTo(...point(), ...point(), between(4, 20)),
        // After a negative side, Chromium goes on from another corner than the standard does.
        () => { path.roundRect(...box(), Array.from({ length: whole(1, 4) }, () => between(0, 25))); path.moveTo(...point()); },
      )();
    }
    return path;
  }

  /** The leading arguments of fill, stroke or clip. */
  function somePath() {
    if (pick(true, false)) return [trace(new Path2D())];
    ctx.beginPath();
    trace(ctx);
    return [];
  }

  function gradient() {
    const [x, y] = point();
    const ramp = pick(() => ctx.createLinearGradient(x, y, ...point()), () => ctx.createConicGradient(between(0, 6), x, y),
      () => ctx.createRadialGradient(x, y, between(0, 10), x + between(-9, 9), y, between(25, 80)))();
    for (const offset of [0, between(0.3, 0.7), 1]) ramp.addColorStop(offset, color());
    return ramp;
  }

  function pattern() {
    const tiles = ctx.createPattern(art, 'repeat');
    tiles.setTransform({ a: between(1.5, 3), d: between(1.5, 3), b: between(-0.5, 0.5), e: between(0, 9) });
    return tiles;
  }

  const set = (name, make) => () => { ctx[name] = make(); answers.push([name, typeof ctx[name] === 'object' ? 'paint' : ctx[name]]); };
  const fill = () => ctx.fill(...somePath(), pick('nonzero', 'evenodd')), fillRect = () => ctx.fillRect(...box());
  const stroke = () => ctx.stroke(...somePath());

  /** Chromium measures curves coarsely, and turns a rectangle with a negative side round, so its dashes would lie elsewhere. */
  function strokeDashed() {
    ctx.setLineDash([whole(6, 14), whole(8, 12)]);
    ctx.lineDashOffset = between(-9, 9);
    ctx.strokeRect(...box().map(Math.abs));
    ctx.setLineDash([]);
  }

  /** Chromium does not antialias what it clears. */
  function clearPixels() {
    ctx.resetTransform();
    ctx.clearRect(...box().map(Math.round));
  }

  function filtered(draw) {
    const filter = pick('blur(3px)', 'sepia(1)', 'invert(80%) opacity(0.7)', 'hue-rotate(90deg)', 'drop-shadow(4px 3px 2px red)', 'no');
    ctx.save();
    set('filter', () => filter)();
    draw();
    ctx.restore();
  }

  const everywhere = [
    set('fillStyle', color), set('strokeStyle', color), set('globalAlpha', () => pick(1, 0.75, 0.5, 2, NaN)), () => ctx.save(), () => ctx.restore(),
    () => ctx.transform(between(0.85, 1.2), between(-0.2, 0.2), between(-0.2, 0.2), between(0.85, 1.2), between(-15, 15), between(-15, 15)),
    () => pick(() => ctx.rotate(between(-0.3, 0.3)), () => ctx.resetTransform(), () => ctx.getImageData(...point(), 3, 3))(),
  ];
  const calls = {
    shapes: [fill, fill, fillRect, clearPixels, () => { ctx.save(); ctx.clip(...somePath()); fillRect(); fill(); ctx.restore(); },
      () => answers.push(['isPointInPath', ctx.isPointInPath(...somePath(), ...point())])],
    strokes: [stroke, stroke, () => ctx.strokeRect(...box()), set('lineWidth', () => whole(2, 7)), set('lineCap', () => pick('butt', 'round', 'square', 'x')),
      set('lineJoin', () => pick('miter', 'round', 'bevel')), set('miterLimit', () => whole(0, 6)),
      strokeDashed],
    paints: [fill, fillRect, stroke, set('fillStyle', gradient), set('strokeStyle', gradient), set('fillStyle', pattern)],
    images: [() => ctx.drawImage(art, ...point()), () => ctx.drawImage(art, ...point(), between(20, 70), between(20, 70)),
      () => ctx.drawImage(art, whole(-3, 6), whole(-3, 6), whole(6, 14), whole(6, 14), ...point(), between(20, 60), between(20, 60)),
      () => ctx.putImageData(artPixels, whole(-8, 150), whole(-8, 110), whole(0, 6), whole(0, 6), whole(-6, 16), whole(4, 16))],
    composites: [fill, fillRect, fillRect, set('globalCompositeOperation', () => pick('source-over', 'source-atop', 'source-in', 'source-out',
      'destination-over', 'destination-out', 'destination-atop', 'copy', 'xor', 'lighter', 'multiply', 'screen', 'overlay', 'darken',
      'lighten', 'hard-light', 'soft-light', 'difference', 'exclusion', 'luminosity'))],
    effects: [fill, fillRect, () => ctx.drawImage(art, ...point(), 40, 40), set('shadowColor', color), set('shadowBlur', () => whole(0, 12)),
      set('shadowOffsetX', () => whole(-9, 9)), set('shadowOffsetY', () => whole(-9, 9)),
      () => filtered(fill), () => filtered(fillRect)],
    text: [() => ctx.fillText(pick('Score', 'AV jig'), ...point()), () => ctx.fillText('Too wide', ...point(), between(30, 90)),
      () => ctx.strokeText('Go', ...point()), set('font', () => `${pick('', 'bold ')}${whole(22, 40)}px "DejaVu Sans"`),
      set('textAlign', () => pick('start', 'end', 'center', 'right')), set('direction', () => pick('ltr', 'rtl')),
      set('textBaseline', () => pick('alphabetic', 'top', 'middle', 'bottom')), () => { ctx.letterSpacing = `${whole(1, 4)}px`; }],
  }[theme];

  Object.assign(ctx, { font: '24px "DejaVu Sans"', lineWidth: 3 });
  for (let i = 0; i < 40; i++) pick(...(between(0, 1) < 0.35 ? everywhere : calls))();
  return { answers, pixels: Array.from(ctx.getImageData(0, 0, 160, 120).data) };
}
