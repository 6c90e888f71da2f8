// Eight heavy workloads at 1080p, which canvas.js times.
'use strict';

const WIDTH = 1920, HEIGHT = 1080;

/** Calls `draw` `count` times, each under a transform of its own. */
function scatter({ ctx, u }, count, draw) {
  for (let i = 0; i < count; i++) {
    const turn = u(0, 6.28), size = u(0.75, 1.75), cos = size * Math.cos(turn), sin = size * Math.sin(turn);
    ctx.save();
    ctx.setTransform(cos, sin, -sin, cos, u(0, WIDTH), u(0, HEIGHT));
    ctx.beginPath();
    draw(i);
    ctx.restore();
  }
}

const WORKLOADS = {
  sprites: ({ ctx, ball, u }) => scatter({ ctx, u }, 5000, () => ctx.drawImage(ball, -24, -24)),
  shapes: ({ ctx, colour, u }) => scatter({ ctx, u }, 5000, (i) => {
    if (i % 2) ctx.arc(0, 0, u(8, 24), 0, 2 * Math.PI); else ctx.roundRect(-20, -15, u(20, 60), u(20, 50), 6);
    Object.assign(ctx, { fillStyle: colour(0.8), strokeStyle: colour(), lineWidth: 2 });
    ctx.fill(); ctx.stroke();
  }),
  paths: ({ ctx, colour, u }) => scatter({ ctx, u }, 3000, () => {
    const ramp = ctx.createLinearGradient(-30, 0, 30, 0), six = () => Array.from({ length: 6 }, () => u(-40, 40));
    ramp.addColorStop(0, colour()); ramp.addColorStop(1, colour());
    ctx.moveTo(0, 0); ctx.bezierCurveTo(...six()); ctx.bezierCurveTo(...six()); ctx.closePath();
    Object.assign(ctx, { fillStyle: ramp, strokeStyle: colour(), lineWidth: 1.5 });
    ctx.setLineDash([6, 3]); ctx.fill(); ctx.stroke();
  }),
  chart: ({ ctx, colour, u }) => {
    for (let y0 = 120; y0 < HEIGHT; y0 += 120) {
      ctx.beginPath();
      for (let i = 0, y = y0; i < 5000; i++) ctx.lineTo(i * 0.384, (y += u(-3.5, 3.5)));
      Object.assign(ctx, { fillStyle: colour(0.12), strokeStyle: colour(), lineWidth: 2, lineJoin: 'round' });
      ctx.stroke(); ctx.lineTo(WIDTH, HEIGHT); ctx.lineTo(0, HEIGHT); ctx.fill();
    }
  },
  labels: ({ ctx, u }) => {
    Object.assign(ctx, { font: '14px "DejaVu Sans"', fillStyle: '#fff' });
    for (let i = 0; i < 1200; i++) {
      const text = `Level ${u(0, 999) | 0}`;
      ctx.fillText(text, 90 + 96 * (i % 20) - Math.round(ctx.measureText(text).width), 14 + 18 * ((i / 20) | 0));
    }
  },
  clips: ({ ctx, ball, u }) => scatter({ ctx, u }, 200, () => {
    ctx.arc(0, 0, 60, 0, 2 * Math.PI); ctx.clip();
    for (let i = 0; i < 12; i++) ctx.drawImage(ball, u(-80, 40), u(-80, 40));
  }),
  effects: ({ ctx, colour, u }) => scatter({ ctx, u }, 300, (i) => {
    const effects = [{ shadowColor: '#000a', shadowBlur: 12, shadowOffsetY: 4 }, { globalCompositeOperation: 'multiply' },
      { globalCompositeOperation: 'lighter' }];
    Object.assign(ctx, { fillStyle: colour() }, effects[i % 3]);
    ctx.roundRect(-50, -30, u(60, 160), u(40, 100), 10); ctx.fill();
  }),
  // Picking by colour reads a pixel back after every draw.
  readback: ({ ctx, colour, u }) => scatter({ ctx, u }, 2000, () => {
    ctx.fillStyle = colour(); ctx.fillRect(-15, -15, 30, 30);
    ctx.getImageData(u(0, WIDTH) | 0, u(0, HEIGHT) | 0, 1, 1);
  }),
};

const asUse = (draw) => (kit) => {
  const ctx = kit.context(WIDTH, HEIGHT, '#1b2033');
  draw({ ...kit, ctx, ball: kit.largeBall });
  return ctx;
};

module.exports = Object.fromEntries(Object.entries(WORKLOADS).map(([name, draw]) => [name, asUse(draw)]));
