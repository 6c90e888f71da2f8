// npm install && npm test. Change a colour in game.js to see a failure; CELTREE_UPDATE=1 npm test accepts it.
'use strict';

const test = require('node:test');
const { createCanvas } = require('celtree');
const { assertGolden } = require('celtree/test');
const { HEIGHT, WIDTH, draw, newGame, step } = require('./game');

function play(steps, aim) {
  const canvas = createCanvas(WIDTH, HEIGHT), game = newGame();
  for (let i = 0; i < steps; i++) step(game, aim(game));
  draw(canvas.getContext('2d'), game);
  return canvas;
}

test('the first frame', () => assertGolden(play(0), 'golden/start.png'));
test('ten seconds of following the ball', () => assertGolden(play(600, ({ ball }) => ball.x), 'golden/rally.png'));
test('a paddle that stays in the corner', () => assertGolden(play(600, () => 30), 'golden/over.png'));
