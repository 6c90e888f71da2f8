// Times the same Canvas2D calls in celtree and in Skia, and prints a table of docs/performance.md.
// A time runs from createCanvas until getImageData has read every pixel.
'use strict';

const { createRequire } = require('node:module');
const { join } = require('node:path');

const GOALS = { sprites: 4, shapes: 3, paths: 3, chart: 3, labels: 2, clips: 3, effects: 2, readback: 10 };
const WIDTH = 1920, HEIGHT = 1080;
let state;
const u = (low, high) => low + ((high - low) * (state = (state * 48271) % 2147483647)) / 2147483647;
const colour = (alpha = 1) => `rgba(${u(0, 256) | 0}, ${u(0, 256) | 0}, ${u(0, 256) | 0}, ${alpha})`;

/** Calls `draw` `count` times, each under a transform of its own. */
function scatter(ctx, count, draw) {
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
  sprites: (ctx, ball) => scatter(ctx, 5000, () => ctx.drawImage(ball, -24, -24)),
  shapes: (ctx) => scatter(ctx, 5000, (i) => {
    if (i % 2) ctx.arc(0, 0, u(8, 24), 0, 2 * Math.PI); else ctx.roundRect(-20, -15, u(20, 60), u(20, 50), 6);
    Object.assign(ctx, { fillStyle: colour(0.8), strokeStyle: colour(), lineWidth: 2 });
    ctx.fill(); ctx.stroke();
  }),
  paths: (ctx) => scatter(ctx, 3000, () => {
    const ramp = ctx.createLinearGradient(-30, 0, 30, 0), six = () => Array.from({ length: 6 }, () => u(-40, 40));
    ramp.addColorStop(0, colour()); ramp.addColorStop(1, colour());
    ctx.moveTo(0, 0); ctx.bezierCurveTo(...six()); ctx.bezierCurveTo(...six()); ctx.closePath();
    Object.assign(ctx, { fillStyle: ramp, strokeStyle: colour(), lineWidth: 1.5 });
    ctx.setLineDash([6, 3]); ctx.fill(); ctx.stroke();
  }),
  chart: (ctx) => {
    for (let y0 = 120; y0 < HEIGHT; y0 += 120) {
      ctx.beginPath();
      for (let i = 0, y = y0; i < 5000; i++) ctx.lineTo(i * 0.384, (y += u(-3.5, 3.5)));
      Object.assign(ctx, { fillStyle: colour(0.12), strokeStyle: colour(), lineWidth: 2, lineJoin: 'round' });
      ctx.stroke(); ctx.lineTo(WIDTH, HEIGHT); ctx.lineTo(0, HEIGHT); ctx.fill();
    }
  },
  labels: (ctx) => {
    Object.assign(ctx, { font: '14px "DejaVu Sans"', fillStyle: '#fff' });
    for (let i = 0; i < 1200; i++) {
      const text = `Level ${u(0, 999) | 0}`;
      ctx.fillText(text, 90 + 96 * (i % 20) - Math.round(ctx.measureText(text).width), 14 + 18 * ((i / 20) | 0));
    }
  },
  clips: (ctx, ball) => scatter(ctx, 200, () => {
    ctx.arc(0, 0, 60, 0, 2 * Math.PI); ctx.clip();
    for (let i = 0; i < 12; i++) ctx.drawImage(ball, u(-80, 40), u(-80, 40));
  }),
  effects: (ctx) => scatter(ctx, 300, (i) => {
    const effects = [{ shadowColor: '#000a', shadowBlur: 12, shadowOffsetY: 4 }, { globalCompositeOperation: 'multiply' }, { globalCompositeOperation: 'lighter' }];
    Object.assign(ctx, { fillStyle: colour() }, effects[i % 3]);
    ctx.roundRect(-50, -30, u(60, 160), u(40, 100), 10); ctx.fill();
  }),
  // Picking by colour reads a pixel back after every draw.
  readback: (ctx) => scatter(ctx, 2000, () => {
    ctx.fillStyle = colour(); ctx.fillRect(-15, -15, 30, 30);
    ctx.getImageData(u(0, WIDTH) | 0, u(0, HEIGHT) | 0, 1, 1);
  }),
};

async function makeBall({ createCanvas, loadImage }) {
  const canvas = createCanvas(48, 48), ctx = canvas.getContext('2d'), art = ctx.createImageData(48, 48);
  for (let i = 0; i < 48 * 48; i++) art.data.set([255, 5 * (i % 48), i / 9, 128 * (23 - Math.hypot((i % 48) - 23.5, i / 48 - 24))], 4 * i);
  ctx.putImageData(art, 0, 0);
  return loadImage(canvas.toBuffer('image/png'));
}

function timeOnce(api, ball, workload) {
  const start = performance.now(), ctx = api.createCanvas(WIDTH, HEIGHT).getContext('2d');
  state = 7919;
  ctx.fillStyle = '#1b2033';
  ctx.fillRect(0, 0, WIDTH, HEIGHT);
  workload(ctx, ball);
  ctx.getImageData(0, 0, WIDTH, HEIGHT);
  return performance.now() - start;
}

async function main() {
  const apis = [require('../..'), createRequire(join(__dirname, '../browser/'))('@napi-rs/canvas')];
  const balls = await Promise.all(apis.map(makeBall));
  console.log('\n| Workload | celtree, ms | Skia, ms | Speed (goal) |\n|---|---|---|---|');
  for (const [name, workload] of Object.entries(WORKLOADS)) {
    const rounds = Array.from({ length: 5 }, () => apis.map((api, side) => timeOnce(api, balls[side], workload)));
    const [ours, theirs] = [0, 1].map((side) => Math.min(...rounds.map((round) => round[side])));
    console.log(`| ${name} | ${ours.toFixed(0)} | ${theirs.toFixed(0)} | **${(theirs / ours).toFixed(1)}×** (${GOALS[name]}×) |`);
  }
}

main();
