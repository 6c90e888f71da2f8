// Everyday uses of a canvas, which canvas.js times. Each returns the context that is read last.
'use strict';

const times = (count, body) => { for (let i = 0; i < count; i++) body(i); };
const present = (ctx) => ctx.getImageData(0, 0, ctx.canvas.width, ctx.canvas.height);
const WORDS = 'the quick brown fox jumps over a lazy dog while seven wizards quietly box five dozen liquor jugs at midnight'.split(' ');
const MODES = ['multiply', 'screen', 'overlay', 'darken', 'lighten', 'color-dodge', 'color-burn', 'hard-light', 'soft-light', 'difference',
  'exclusion', 'hue', 'saturation', 'color', 'luminosity'];
const withStops = (gradient, count, colour) => { times(count, (i) => gradient.addColorStop(i / (count - 1), colour())); return gradient; };
let serial = 0;

module.exports = {
  'small-canvases': ({ context, colour }) => {
    let ctx;
    times(1000, () => { ctx = context(32, 32); ctx.fillStyle = colour(); ctx.arc(16, 16, 12, 0, 7); ctx.fill(); present(ctx); });
    return ctx;
  },
  'text-cards': ({ context, colour, u }) => {
    let ctx;
    times(10, () => {
      ctx = context(1200, 630, colour());
      Object.assign(ctx, { fillStyle: '#fff', font: 'bold 64px "DejaVu Sans"' });
      times(3, (line) => ctx.fillText(Array.from({ length: 4 }, () => WORDS[u(0, WORDS.length) | 0]).join(' '), 60, 180 + 90 * line));
      ctx.canvas.toBuffer('image/png');
    });
    return ctx;
  },
  'text-wrapping': ({ context, u }) => {
    const ctx = context(900, 1400, '#fff');
    Object.assign(ctx, { fillStyle: '#222', font: '15px "DejaVu Serif"' });
    for (let y = 20, line = ''; y < 1400;) {
      const word = WORDS[u(0, WORDS.length) | 0];
      if (ctx.measureText(`${line} ${word}`).width < 860) line += ` ${word}`; else { ctx.fillText(line, 10, y); line = word; y += 20; }
    }
    return ctx;
  },
  'text-sizes': ({ context, colour, u }) => {
    const ctx = context(1280, 720, '#fff');
    times(600, (i) => {
      Object.assign(ctx, { fillStyle: colour(), font: `${i % 2 ? 'bold ' : ''}${u(10, 60) | 0}px "DejaVu ${['Sans', 'Serif', 'Sans Mono'][i % 3]}"` });
      ctx.save(); ctx.translate(u(0, 1280), u(0, 720)); ctx.rotate(i % 4 ? 0 : u(-1, 1)); ctx.fillText(WORDS[i % WORDS.length], 0, 0); ctx.restore();
    });
    return ctx;
  },
  'text-cjk': ({ context, u }) => {
    const ctx = context(1280, 720, '#fff');
    Object.assign(ctx, { fillStyle: '#000', font: '18px "Noto Sans CJK SC"' });
    times(30, (row) => ctx.fillText(String.fromCodePoint(...Array.from({ length: 68 }, () => u(0x4e00, 0x5600) | 0)), 10, 22 + 23 * row));
    return ctx;
  },
  'text-outlined': ({ context, colour, u }) => {
    const ctx = context(1280, 720, '#246');
    Object.assign(ctx, { font: 'bold 28px "DejaVu Sans"', lineWidth: 4, lineJoin: 'round', strokeStyle: '#000' });
    times(500, () => {
      const text = `+${u(1, 9999) | 0}`, x = u(0, 1200), y = u(20, 720); ctx.fillStyle = colour(); ctx.strokeText(text, x, y); ctx.fillText(text, x, y);
    });
    return ctx;
  },
  'text-page': ({ context, u }) => {
    const ctx = context(1000, 1400, '#fff');
    Object.assign(ctx, { fillStyle: '#111', font: '13px "DejaVu Sans"' });
    times(85, (row) => ctx.fillText(Array.from({ length: 26 }, () => WORDS[u(0, WORDS.length) | 0]).join(' '), 10, 18 + 16 * row));
    return ctx;
  },
  'text-cells': ({ context, u }) => {
    const ctx = context(960, 600, '#000'), inks = ['#ccc', '#9f9', '#f99', '#9cf'];
    ctx.font = '13px "DejaVu Sans Mono"';
    times(3 * 120 * 37, (i) => {
      if (i % (120 * 37) === 0) { present(ctx); ctx.fillStyle = '#000'; ctx.fillRect(0, 0, 960, 600); }
      if (i % 6 === 0) ctx.fillStyle = inks[u(0, 4) | 0];
      ctx.fillText(String.fromCharCode(u(33, 127)), 8 * (i % 120), 14 + 16 * (((i / 120) | 0) % 37));
    });
    return ctx;
  },
  'text-counters': ({ context, u }) => {
    const ctx = context(1600, 900, '#fff');
    Object.assign(ctx, { font: '12px "Liberation Sans"', fillStyle: '#222', textAlign: 'right' });
    // No number comes again, in this run or the next.
    times(20 * 60, (i) => ctx.fillText(`${u(0, 1e3).toFixed(1)}${(serial++ % 1e4).toString().padStart(4, '0')}`, 78 + 80 * (i % 20), 13 + 15 * ((i / 20) | 0)));
    return ctx;
  },
  'text-on-map': ({ context, u }) => {
    const ctx = context(1280, 720, '#dec');
    Object.assign(ctx, { font: '13px "DejaVu Sans"', lineWidth: 3, lineJoin: 'round', strokeStyle: '#fff', fillStyle: '#333', textAlign: 'center' });
    times(400, (i) => {
      const name = `${WORDS[i % WORDS.length]} street`;
      ctx.save(); ctx.translate(u(0, 1280), u(0, 720)); ctx.rotate(i % 2 ? 0 : u(-1.5, 1.5));
      ctx.strokeText(name, 0, 0); ctx.fillText(name, 0, 0); ctx.restore();
    });
    return ctx;
  },
  'text-headlines': ({ context, colour, u }) => {
    const ctx = context(1280, 720, '#fff');
    ctx.lineWidth = 5;
    times(60, (i) => {
      const x = u(0, 900), y = u(100, 720);
      Object.assign(ctx, { fillStyle: colour(), font: `bold ${[90, 130, 200][i % 3]}px "DejaVu Sans"` });
      ctx.fillText(WORDS[i % WORDS.length], x, y);
      if (i % 2) ctx.strokeText(WORDS[i % WORDS.length], x, y);
    });
    return ctx;
  },
  'text-zooming': ({ context, u }) => {
    const ctx = context(1280, 720, '#fff');
    Object.assign(ctx, { fillStyle: '#222', font: '12px "DejaVu Sans"' });
    // No scale comes again, in this run or the next.
    times(20, () => {
      const scale = u(1, 2) + 1e-5 * (serial++ % 1000);
      ctx.setTransform(scale, 0, 0, scale, 0, 0);
      times(60, (i) => ctx.fillText(`${WORDS[i % WORDS.length]} ${i}`, u(0, 600), u(0, 360)));
    });
    return ctx;
  },
  'text-shadowed': ({ context, colour, u }) => {
    const ctx = context(1280, 720, '#68a');
    Object.assign(ctx, { font: 'bold 22px "DejaVu Sans"', shadowColor: '#000a', shadowBlur: 4, shadowOffsetY: 2 });
    times(300, (i) => { ctx.fillStyle = colour(); ctx.fillText(WORDS[i % WORDS.length], u(0, 1200), u(20, 720)); });
    return ctx;
  },
  'text-emoji': ({ context, u }) => {
    const ctx = context(1280, 720, '#fff');
    ctx.font = '28px "Noto Color Emoji"';
    times(1000, () => ctx.fillText(String.fromCodePoint(u(0x1f600, 0x1f640) | 0), u(0, 1250), u(28, 720)));
    return ctx;
  },
  'text-arabic': ({ context, u }) => {
    const ctx = context(1000, 1000, '#fff'), words = 'كتاب مدرسة في على الشمس القمر مدينة جميلة البحر طريق'.split(' ');
    Object.assign(ctx, { fillStyle: '#111', font: '16px "DejaVu Sans"', direction: 'rtl' });
    times(45, (row) => ctx.fillText(Array.from({ length: 18 }, () => words[u(0, words.length) | 0]).join(' '), 990, 20 + 22 * row));
    return ctx;
  },
  'game-loop': ({ context, tiles, ball, u }) => {
    const ctx = context(640, 360);
    ctx.imageSmoothingEnabled = false;
    times(60, (frame) => {
      ctx.clearRect(0, 0, 640, 360);
      times(41 * 23, (i) => ctx.drawImage(tiles, (i * 7 % 16) * 16, (i * 3 % 16) * 16, 16, 16, (i % 41) * 16 - (frame % 16), ((i / 41) | 0) * 16, 16, 16));
      times(40, () => ctx.drawImage(ball, u(0, 600) | 0, u(0, 330) | 0));
      present(ctx);
    });
    return ctx;
  },
  particles: ({ context, colour, u }) => {
    const ctx = context(1280, 720, '#000');
    times(100000, () => { ctx.fillStyle = colour(0.5); ctx.fillRect(u(0, 1280), u(0, 720), 2, 2); });
    return ctx;
  },
  'scatter-plot': ({ context, u }) => {
    const ctx = context(1280, 720, '#fff');
    ctx.fillStyle = 'rgba(30, 90, 200, 0.4)';
    times(50000, () => { ctx.beginPath(); ctx.arc(u(0, 1280), u(0, 720), 2.5, 0, 2 * Math.PI); ctx.fill(); });
    return ctx;
  },
  hairlines: ({ context, u }) => {
    const ctx = context(1280, 720, '#fff');
    ctx.strokeStyle = 'rgba(0, 0, 0, 0.1)';
    times(5000, () => { ctx.beginPath(); ctx.moveTo(u(0, 1280), u(0, 720)); ctx.lineTo(u(0, 1280), u(0, 720)); ctx.stroke(); });
    return ctx;
  },
  'radial-glows': ({ context, colour, u }) => {
    const ctx = context(1280, 720, '#000');
    ctx.globalCompositeOperation = 'lighter';
    times(1000, () => {
      const x = u(0, 1280), y = u(0, 720), glow = ctx.createRadialGradient(x, y, 0, x, y, 40);
      glow.addColorStop(0, colour(0.3)); glow.addColorStop(1, 'rgba(0, 0, 0, 0)');
      ctx.fillStyle = glow; ctx.fillRect(x - 40, y - 40, 80, 80);
    });
    return ctx;
  },
  patterns: ({ context, tiles, u }) => {
    const ctx = context(1280, 720, '#fff');
    ctx.fillStyle = ctx.createPattern(tiles, 'repeat');
    times(400, () => { ctx.setTransform(1, 0.2, -0.2, 1, u(0, 1280), u(0, 720)); ctx.beginPath(); ctx.arc(0, 0, 70, 0, 7); ctx.fill(); });
    return ctx;
  },
  'shadowed-sprites': ({ context, ball, u }) => {
    const ctx = context(1280, 720, '#ccd');
    Object.assign(ctx, { shadowColor: '#0008', shadowBlur: 8, shadowOffsetY: 3 });
    times(300, () => ctx.drawImage(ball, u(0, 1280), u(0, 720)));
    return ctx;
  },
  'blurred-photo': ({ context, photo }) => {
    const ctx = context(1200, 800);
    ctx.filter = 'blur(12px) saturate(1.4) brightness(0.8)';
    ctx.drawImage(photo, 0, 0, 1200, 800);
    return ctx;
  },
  'soft-light': ({ context, photo, colour }) => {
    const ctx = context(1200, 800);
    ctx.drawImage(photo, 0, 0);
    for (const mode of ['soft-light', 'overlay', 'color', 'color-dodge']) {
      Object.assign(ctx, { globalCompositeOperation: mode, fillStyle: colour(0.5) }); ctx.fillRect(0, 0, 1200, 800);
    }
    return ctx;
  },
  'tinted-sprites': ({ context, ball, colour, u }) => {
    const ctx = context(1280, 720, '#222'), scratch = context(32, 32);
    times(1500, () => {
      scratch.globalCompositeOperation = 'copy'; scratch.drawImage(ball, 0, 0);
      Object.assign(scratch, { globalCompositeOperation: 'source-atop', fillStyle: colour(0.5) }); scratch.fillRect(0, 0, 32, 32);
      ctx.drawImage(scratch.canvas, u(0, 1280) | 0, u(0, 720) | 0);
    });
    return ctx;
  },
  'pixel-effects': ({ context, photo }) => {
    const ctx = context(1280, 720);
    ctx.drawImage(photo, 0, 0);
    times(30, (i) => { const image = present(ctx); image.data[4 * i] = 0; ctx.putImageData(image, 0, 0); });
    return ctx;
  },
  'hit-tests': ({ context, Path2D, u }) => {
    const ctx = context(400, 400, '#fff'), star = new Path2D();
    times(200, (i) => star.lineTo(200 + (i % 2 ? 190 : 120) * Math.cos(i * Math.PI / 100), 200 + (i % 2 ? 190 : 120) * Math.sin(i * Math.PI / 100)));
    let inside = 0;
    times(20000, () => { inside += ctx.isPointInPath(star, u(0, 400), u(0, 400)); });
    ctx.fillStyle = '#000'; ctx.fillRect(0, 0, inside / 50, 400);
    return ctx;
  },
  'jpeg-thumbnail': async ({ context, loadImage, files }) => {
    const ctx = context(300, 200);
    ctx.imageSmoothingQuality = 'high';
    ctx.drawImage(await loadImage(Buffer.from(files.jpeg)), 0, 0, 300, 200);
    ctx.canvas.toBuffer('image/jpeg');
    return ctx;
  },
  'png-round-trip': async ({ context, loadImage, files }) => {
    const ctx = context(2400, 1600);
    ctx.drawImage(await loadImage(Buffer.from(files.png)), 0, 0);
    ctx.canvas.toBuffer('image/png');
    return ctx;
  },
  layers: ({ context, ball, colour, u }) => {
    const ctx = context(1280, 720), [back, actors, hud] = [context(1280, 720, '#234'), context(1280, 720), context(1280, 720)];
    times(200, () => { back.fillStyle = colour(); back.fillRect(u(0, 1280), u(0, 720), 60, 40); });
    times(30, (frame) => {
      actors.clearRect(0, 0, 1280, 720);
      times(50, () => actors.drawImage(ball, u(0, 1280) | 0, u(0, 720) | 0));
      hud.clearRect(10, 10, 200, 20); hud.fillRect(10, 10, 5 * frame, 20);
      for (const layer of [back, actors, hud]) ctx.drawImage(layer.canvas, 0, 0);
      ctx.getImageData(0, 0, 1, 1);
    });
    return ctx;
  },
  spreadsheet: ({ context, u }) => {
    const ctx = context(1600, 900, '#fff');
    Object.assign(ctx, { font: '12px "DejaVu Sans"', strokeStyle: '#ccc' });
    times(20 * 45, (i) => {
      const x = 80 * (i % 20), y = 20 * ((i / 20) | 0);
      ctx.save(); ctx.beginPath(); ctx.rect(x, y, 80, 20); ctx.clip();
      ctx.fillStyle = y % 40 ? '#f4f6fa' : '#fff'; ctx.fillRect(x, y, 80, 20);
      ctx.fillStyle = '#222'; ctx.fillText(u(0, 1e4).toFixed(2), x + 4, y + 14);
      ctx.restore(); ctx.strokeRect(x + 0.5, y + 0.5, 80, 20);
    });
    return ctx;
  },
  'scrolling-terminal': ({ context, u }) => {
    const ctx = context(960, 600, '#000');
    ctx.font = '14px "DejaVu Sans Mono"';
    times(100, () => {
      ctx.drawImage(ctx.canvas, 0, 20, 960, 580, 0, 0, 960, 580);
      ctx.fillStyle = '#000'; ctx.fillRect(0, 580, 960, 20);
      ctx.fillStyle = '#9f9'; ctx.fillText(`$ ${WORDS[u(0, WORDS.length) | 0]}`, 4, 594);
    });
    return ctx;
  },
  'glyph-atlas': ({ context, colour, u }) => {
    const atlas = context(1024, 1024), ctx = context(960, 600, '#000');
    times(6000, (i) => {
      const cell = i % 20 ? u(0, i / 20) | 0 : i / 20, x = 12 * (cell % 80), y = 20 * ((cell / 80) | 0);
      if (i % 20 === 0) { atlas.fillStyle = colour(); atlas.fillRect(x + 2, y + 3, 8, 14); }
      ctx.drawImage(atlas.canvas, x, y, 12, 20, 12 * (i % 80), 20 * (((i / 80) | 0) % 30), 12, 20);
    });
    return ctx;
  },
  'map-regions': ({ context, Path2D, colour, u }) => {
    const ctx = context(1280, 720, '#bde'), regions = Array.from({ length: 144 }, (_, n) => {
      const path = new Path2D(), x = 40 + 80 * (n % 16), y = 40 + 80 * (n >> 4);
      times(300, (i) => { const r = u(34, 38); path.lineTo(x + r * Math.cos(i * Math.PI / 150), y + r * Math.sin(i * Math.PI / 150)); });
      path.closePath();
      return path;
    });
    for (const region of regions) { ctx.fillStyle = colour(); ctx.fill(region); ctx.stroke(region); }
    times(100, () => { const x = u(0, 1280), y = u(0, 720), hit = regions.find((region) => ctx.isPointInPath(region, x, y)); if (hit) ctx.fill(hit); });
    return ctx;
  },
  'paint-with-undo': ({ context, colour, u }) => {
    const ctx = context(1024, 768, '#fff'), history = [];
    Object.assign(ctx, { lineWidth: 12, lineCap: 'round' });
    times(30, (stroke) => {
      history.push(present(ctx));
      ctx.strokeStyle = colour();
      for (let i = 0, x = u(0, 1024), y = u(0, 768); i < 60; i++) {
        ctx.beginPath(); ctx.moveTo(x, y); ctx.lineTo((x += u(-9, 12)), (y += u(-9, 12))); ctx.stroke();
      }
      if (stroke % 3 === 2) ctx.putImageData(history.pop(), 0, 0);
    });
    return ctx;
  },
  'pixel-by-pixel': ({ context, u }) => {
    const ctx = context(256, 256, '#468');
    times(10000, () => { const x = u(0, 256) | 0, y = u(0, 256) | 0, dot = ctx.getImageData(x, y, 1, 1); dot.data[0] += 90; ctx.putImageData(dot, x, y); });
    return ctx;
  },
  'heat-map': ({ context, u }) => {
    const ctx = context(1200, 800);
    times(300 * 200, (i) => { ctx.fillStyle = `hsl(${u(0, 240) | 0}, 80%, 50%)`; ctx.fillRect(4 * (i % 300), 4 * ((i / 300) | 0), 4, 4); });
    return ctx;
  },
  'sheet-cutting': ({ context, tiles }) => {
    let ctx;
    times(256, (i) => { ctx = context(16, 16); ctx.drawImage(tiles, -16 * (i % 16), -16 * (i >> 4)); ctx.canvas.toBuffer('image/png'); });
    return ctx;
  },
  'stepwise-shrink': ({ context, photo }) => {
    let ctx = context(2400, 1600);
    ctx.drawImage(photo, 0, 0);
    times(3, () => {
      const { canvas } = ctx; ctx = context(canvas.width / 2, canvas.height / 2); ctx.drawImage(canvas, 0, 0, canvas.width / 2, canvas.height / 2);
    });
    return ctx;
  },
  'jpeg-rotation': async ({ context, loadImage, files }) => {
    const ctx = context(1600, 2400);
    ctx.setTransform(0, 1, -1, 0, 1600, 0);
    ctx.drawImage(await loadImage(Buffer.from(files.jpeg)), 0, 0);
    ctx.canvas.toBuffer('image/jpeg');
    return ctx;
  },
  'motion-trails': ({ context, colour, u }) => {
    const ctx = context(800, 600, '#000');
    times(60, () => {
      ctx.fillStyle = 'rgba(0, 0, 0, 0.1)'; ctx.fillRect(0, 0, 800, 600);
      times(100, () => {
        ctx.save(); ctx.translate(u(0, 800), u(0, 600)); ctx.globalAlpha = 0.7; ctx.fillStyle = colour(); ctx.fillRect(-3, -3, 6, 6); ctx.restore();
      });
      ctx.getImageData(0, 0, 1, 1);
    });
    return ctx;
  },
  'conic-gauges': ({ context, colour, u }) => {
    const ctx = context(1280, 720, '#fff');
    ctx.lineWidth = 14;
    times(300, () => {
      const x = u(0, 1280), y = u(0, 720);
      ctx.strokeStyle = withStops(ctx.createConicGradient(0, x, y), 4, colour);
      ctx.beginPath(); ctx.arc(x, y, 80, 0, 5); ctx.stroke();
    });
    return ctx;
  },
  'gradient-backdrops': ({ context, colour }) => {
    const ctx = context(1920, 1080, '#fff');
    ctx.globalAlpha = 0.5;
    times(4, () => {
      for (const gradient of [ctx.createLinearGradient(0, 0, 0, 1080), ctx.createLinearGradient(0, 0, 1920, 1080),
        ctx.createRadialGradient(700, 400, 20, 900, 500, 900)]) {
        ctx.fillStyle = withStops(gradient, 5, colour); ctx.fillRect(0, 0, 1920, 1080);
      }
    });
    return ctx;
  },
  'blended-sprites': ({ context, photo, ball, u }) => {
    const ctx = context(1280, 720);
    ctx.drawImage(photo, 0, 0);
    times(3000, (i) => { ctx.globalCompositeOperation = MODES[i % MODES.length]; ctx.drawImage(ball, u(0, 1280), u(0, 720), 48, 48); });
    return ctx;
  },
  'grid-lines': ({ context }) => {
    const ctx = context(1600, 900, '#fff');
    ctx.strokeStyle = '#ccc';
    times(20, () => {
      ctx.beginPath();
      times(45, (i) => { ctx.moveTo(0, 20 * i + 0.5); ctx.lineTo(1600, 20 * i + 0.5); });
      times(20, (i) => { ctx.moveTo(80 * i + 0.5, 0); ctx.lineTo(80 * i + 0.5, 900); });
      ctx.stroke();
    });
    return ctx;
  },
  'time-series': ({ context, colour, u }) => {
    const ctx = context(1280, 720, '#fff');
    times(20, () => {
      let y = u(200, 500);
      ctx.strokeStyle = colour(); ctx.beginPath();
      times(4000, (i) => ctx.lineTo(i * 0.32, y += u(-4, 4)));
      ctx.stroke();
    });
    return ctx;
  },
  'round-avatars': ({ context, photo, u }) => {
    const ctx = context(1280, 720, '#fff');
    times(400, () => {
      const x = u(0, 1200), y = u(0, 640);
      ctx.save(); ctx.beginPath(); ctx.arc(x + 40, y + 40, 40, 0, 7); ctx.clip();
      ctx.drawImage(photo, u(0, 2000) | 0, u(0, 1400) | 0, 128, 128, x, y, 80, 80); ctx.restore();
    });
    return ctx;
  },
  'shadowed-cards': ({ context, colour, u }) => {
    const ctx = context(1280, 720, '#eee');
    Object.assign(ctx, { shadowColor: '#0006', shadowBlur: 24, shadowOffsetY: 8 });
    times(60, () => { ctx.fillStyle = colour(); ctx.beginPath(); ctx.roundRect(u(0, 1000), u(0, 550), 280, 160, 12); ctx.fill(); });
    return ctx;
  },
  'photo-filters': ({ context, photo }) => {
    const ctx = context(1200, 800);
    for (const filter of ['grayscale(1)', 'sepia(0.7) contrast(1.2)', 'hue-rotate(90deg)', 'blur(1px)']) { ctx.filter = filter; ctx.drawImage(photo, 0, 0); }
    return ctx;
  },
  'photo-zoom': ({ context, photo }) => {
    const ctx = context(1280, 720);
    times(12, (i) => {
      ctx.imageSmoothingQuality = i % 4 ? 'low' : 'high'; ctx.drawImage(photo, -40 * i, -30 * i, 2500 + 200 * i, 1700 + 130 * i);
      ctx.getImageData(0, 0, 1, 1);
    });
    return ctx;
  },
  'eraser-strokes': ({ context, colour, u }) => {
    const ctx = context(1280, 720, '#fff');
    Object.assign(ctx, { lineWidth: 18, lineCap: 'round' });
    times(5000, (i) => {
      const x = u(0, 1280), y = u(0, 720);
      Object.assign(ctx, { strokeStyle: colour(0.6), globalCompositeOperation: i % 3 ? 'source-over' : 'destination-out' });
      ctx.beginPath(); ctx.moveTo(x, y); ctx.lineTo(x + u(-30, 30), y + u(-30, 30)); ctx.stroke();
    });
    return ctx;
  },
  'masked-photos': ({ context, photo }) => {
    let ctx;
    times(20, () => {
      ctx = context(400, 400);
      ctx.drawImage(photo, 0, 0, 1600, 1600, 0, 0, 400, 400);
      ctx.globalCompositeOperation = 'destination-in'; ctx.arc(200, 200, 190, 0, 7); ctx.fill();
      present(ctx);
    });
    return ctx;
  },
  'hatched-bars': ({ context, u }) => {
    const ctx = context(1280, 720, '#fff'), tile = context(8, 8);
    tile.fillRect(0, 0, 4, 4);
    times(500, () => { ctx.fillStyle = ctx.createPattern(tile.canvas, 'repeat'); ctx.fillRect(u(0, 1200) | 0, u(0, 500) | 0, 60, 200); });
    return ctx;
  },
  'cross-fade': ({ context, photo }) => {
    const ctx = context(1280, 720);
    times(10, (frame) => {
      ctx.globalAlpha = 1; ctx.drawImage(photo, 0, 0, 1280, 720);
      ctx.globalAlpha = frame / 10; ctx.drawImage(photo, -500, -500);
      ctx.getImageData(0, 0, 1, 1);
    });
    return ctx;
  },
  'ray-caster': ({ context, tiles }) => {
    const ctx = context(640, 480);
    times(8, (frame) => {
      ctx.fillRect(0, 0, 640, 480);
      times(640, (x) => { const height = 200 + 150 * Math.sin(x / 90 + frame); ctx.drawImage(tiles, x % 256, 0, 1, 256, x, 240 - height / 2, 1, height); });
      ctx.getImageData(0, 0, 1, 1);
    });
    return ctx;
  },
  'dashed-grid': ({ context }) => {
    const ctx = context(1280, 720, '#fff');
    ctx.setLineDash([4, 3]);
    times(100, (i) => {
      ctx.beginPath(); ctx.moveTo(0, 7 * i + 0.5); ctx.lineTo(1280, 7 * i + 0.5); ctx.stroke();
      ctx.beginPath(); ctx.moveTo(12 * i + 0.5, 0); ctx.lineTo(12 * i + 0.5, 720); ctx.stroke();
    });
    return ctx;
  },
  'retina-chart': ({ context, colour, u }) => {
    const ctx = context(2000, 1200, '#fff');
    ctx.scale(2, 2);
    times(60, (i) => {
      ctx.beginPath(); ctx.moveTo(0, 10 * i + 0.5); ctx.lineTo(1000, 10 * i + 0.5); ctx.moveTo(16 * i + 0.5, 0); ctx.lineTo(16 * i + 0.5, 600); ctx.stroke();
    });
    times(100, (i) => { ctx.fillStyle = colour(); ctx.fillRect(10 * i, u(0, 500), 8, 600); });
    return ctx;
  },
  'clipped-markers': ({ context, colour, u }) => {
    const ctx = context(1280, 720, '#fff');
    ctx.lineWidth = 2;
    times(200, () => {
      ctx.save(); ctx.beginPath(); ctx.rect(40.5, 20.5, 1200, 660); ctx.clip();
      ctx.strokeStyle = colour(); ctx.beginPath(); ctx.arc(u(0, 1280), u(0, 720), 6, 0, 7); ctx.stroke(); ctx.restore();
    });
    return ctx;
  },
  'thick-lines': ({ context, colour, u }) => {
    const ctx = context(1280, 720, '#fff');
    ctx.lineWidth = 3;
    times(2000, () => { ctx.strokeStyle = colour(); ctx.beginPath(); ctx.moveTo(u(0, 1280), u(0, 720)); ctx.lineTo(u(0, 1280), u(0, 720)); ctx.stroke(); });
    return ctx;
  },
  hills: ({ context, colour, u }) => {
    const ctx = context(1920, 1080, '#fff');
    times(60, (hill) => {
      ctx.beginPath(); ctx.moveTo(0, 1080);
      times(21, (i) => ctx.lineTo(96 * i, 16 * hill + u(0, 90)));
      ctx.lineTo(1920, 1080); ctx.fillStyle = colour(); ctx.fill();
    });
    return ctx;
  },
  'stroke-hit-tests': ({ context, Path2D, u }) => {
    const ctx = context(400, 400, '#fff'), wire = new Path2D();
    times(20, () => wire.bezierCurveTo(u(0, 400), u(0, 400), u(0, 400), u(0, 400), u(0, 400), u(0, 400)));
    ctx.lineWidth = 6;
    times(500, () => ctx.isPointInStroke(wire, u(0, 400), u(0, 400)));
    return ctx;
  },
  'shadowed-bars': ({ context, colour, u }) => {
    const ctx = context(1280, 720, '#fff');
    Object.assign(ctx, { shadowColor: '#0006', shadowBlur: 10 });
    times(300, () => { ctx.fillStyle = colour(); ctx.fillRect(u(0, 1200), u(0, 500), u(20, 200), u(40, 300)); });
    return ctx;
  },
  'text-sharp-shadows': ({ context, u }) => {
    const ctx = context(1280, 720, '#48c');
    Object.assign(ctx, { font: '16px "DejaVu Sans"', fillStyle: '#fff', shadowColor: '#000', shadowOffsetX: 1, shadowOffsetY: 1 });
    times(1500, (i) => ctx.fillText(WORDS[i % WORDS.length], u(0, 1200), u(16, 720)));
    return ctx;
  },
  'fine-zoom-out': ({ context, photo }) => {
    const ctx = context(800, 600);
    ctx.imageSmoothingQuality = 'high';
    // Sizes seldom come again, in this run or the next.
    times(30, (frame) => { const width = 1100 - 20 * frame - (serial++ % 17); ctx.drawImage(photo, 0, 0, width, width / 1.5); ctx.getImageData(0, 0, 1, 1); });
    return ctx;
  },
  spectrogram: ({ context }) => {
    const ctx = context(800, 256, '#000'), column = ctx.createImageData(1, 256);
    times(400, (frame) => { ctx.drawImage(ctx.canvas, -1, 0); column.data.fill(255).fill(frame % 256, 0, 3); ctx.putImageData(column, 799, 0); });
    return ctx;
  },
  minimap: ({ context, colour, u }) => {
    const world = context(2048, 2048, '#484'), ctx = context(800, 600, '#000');
    times(30, () => {
      world.fillStyle = colour(); world.fillRect(u(0, 2000), u(0, 2000), 50, 50);
      ctx.drawImage(world.canvas, 0, 0, 200, 200); ctx.getImageData(0, 0, 1, 1);
    });
    return ctx;
  },
  'svg-icons': async ({ context, loadImage }) => {
    const ctx = context(400, 240);
    for (let i = 0; i < 40; i++) {
      const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="48" height="48"><circle cx="24" cy="24" r="${5 + i / 3}" fill="red"/></svg>`;
      ctx.drawImage(await loadImage(Buffer.from(svg)), 48 * (i % 8), 48 * (i >> 3));
    }
    return ctx;
  },
};
