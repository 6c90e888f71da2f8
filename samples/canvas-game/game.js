// Breakout. It knows only Canvas2D, so it runs in a page (index.html) and in Node (game.test.js).
'use strict';

const WIDTH = 320, HEIGHT = 240, RADIUS = 5;
const PADDLE = { y: 222, width: 56, height: 8, speed: 4 };
const BRICK = { width: 36, height: 12, colors: ['#ef476f', '#ffd166', '#06d6a0'] };

function newGame() {
  const bricks = BRICK.colors.flatMap((color, row) => Array.from({ length: 8 }, (_, i) => ({ x: 2 + 40 * i, y: 40 + 16 * row, color })));
  return { bricks, paddle: WIDTH / 2, ball: { x: WIDTH / 2, y: 200, dx: 2, dy: -3 }, score: 0, isOver: false };
}

/** One sixtieth of a second, in which the paddle moves towards `aim`. */
function step(game, aim) {
  const { ball } = game;
  if (game.isOver) return;
  game.paddle += Math.max(-PADDLE.speed, Math.min(PADDLE.speed, aim - game.paddle));
  ball.x += ball.dx;
  ball.y += ball.dy;
  const hit = game.bricks.findIndex(({ x, y }) => ball.x > x - RADIUS && ball.x < x + BRICK.width + RADIUS
    && ball.y > y - RADIUS && ball.y < y + BRICK.height + RADIUS);
  const isReturned = ball.dy > 0 && Math.abs(ball.y + RADIUS - PADDLE.y) < 3 && Math.abs(ball.x - game.paddle) < PADDLE.width / 2 + RADIUS;
  if (hit >= 0) {
    game.bricks.splice(hit, 1);
    game.score += 10;
  }
  if (ball.x < RADIUS || ball.x > WIDTH - RADIUS) ball.dx = -ball.dx;
  if (hit >= 0 || isReturned || ball.y < RADIUS) ball.dy = -ball.dy;
  game.isOver = ball.y > HEIGHT + RADIUS || game.bricks.length === 0;
}

function fillRounded(ctx, color, x, y, { width, height }) {
  ctx.fillStyle = color;
  ctx.beginPath();
  ctx.roundRect(x, y, width, height, 4);
  ctx.fill();
}

function drawBall(ctx, { x, y }) {
  ctx.save();
  ctx.fillStyle = ctx.shadowColor = '#ffffff';
  ctx.shadowBlur = 10;
  ctx.beginPath();
  ctx.arc(x, y, RADIUS, 0, 2 * Math.PI);
  ctx.fill();
  ctx.restore();
}

function draw(ctx, game) {
  ctx.reset();
  const sky = ctx.createLinearGradient(0, 0, 0, HEIGHT);
  sky.addColorStop(0, '#10163a');
  sky.addColorStop(1, '#2b4570');
  ctx.fillStyle = sky;
  ctx.fillRect(0, 0, WIDTH, HEIGHT);
  for (const { x, y, color } of game.bricks) fillRounded(ctx, color, x, y, BRICK);
  fillRounded(ctx, '#8ecae6', game.paddle - PADDLE.width / 2, PADDLE.y, PADDLE);
  drawBall(ctx, game.ball);
  ctx.font = '16px "DejaVu Sans"';
  ctx.fillStyle = '#f1faee';
  ctx.fillText(`Score ${game.score}`, 8, 24);
  if (!game.isOver) return;
  ctx.font = 'bold 32px "DejaVu Sans"';
  ctx.textAlign = 'center';
  ctx.fillText(game.bricks.length > 0 ? 'Game over' : 'You win', WIDTH / 2, 150);
}

if (typeof module === 'object') module.exports = { HEIGHT, WIDTH, draw, newGame, step };
