// A scene in any format that the command reads.
'use strict';

const path = require('node:path');
const { traced } = require('./batch');
const { toFileName } = require('./canvas');
const { TARGET, native } = require('./native');
const { INTERNAL, checkKeys, refuseUnlessInternal, toFinite, toLong } = require('./webidl');

const toOptionalText = (value) => (value === undefined ? value : `${value}`);

/** JSON would turn what is not finite into null, which restores the default. */
function toJson(value, key) {
  return JSON.stringify(value ?? null, (_, part) => (typeof part === 'number' ? toFinite(part, key) : part));
}

class Scene {
  #handle;

  constructor(token, handle) {
    refuseUnlessInternal(token);
    const [width, height, ...clips] = native.describeScene(handle), animations = [];
    for (let at = 0; at < clips.length; at += 3) animations.push({ name: clips[at], duration: clips[at + 1], loop: clips[at + 2] });
    this.#handle = handle;
    for (const [name, value] of Object.entries({ width, height, animations })) Object.defineProperty(this, name, { value, enumerable: true });
  }

  set(node, properties) {
    if (typeof node !== 'string' || typeof properties !== 'object') throw new TypeError("set needs a node's path and an object of properties");
    for (const [key, value] of Object.entries(properties)) native.assignInScene(this.#handle, `${node && `${node}.`}${key}=${toJson(value, key)}`);
    return this;
  }

  draw(ctx, options = undefined) {
    const { x = 0, y = 0, camera, animation, time } = checkKeys(options, ['x', 'y', 'camera', 'animation', 'time'], "a draw's options");
    if (!ctx?.[TARGET]?.isCanvas) throw new TypeError('a scene is drawn on a 2D context');
    const settings = [toFinite(x, 'x'), toFinite(y, 'y'), ...[camera, animation].map(toOptionalText), time === undefined ? time : toFinite(time, 'the time')];
    native.drawScene(this.#handle, traced(ctx[TARGET]).pixels(), ...settings);
  }
}

function loadScene(file, options = undefined) {
  const { width = 0, height = 0, level } = checkKeys(options, ['width', 'height', 'level'], "a scene's options");
  const name = path.resolve(toFileName(file));
  return new Scene(INTERNAL, native.loadScene(name, toLong(width, 'the width'), toLong(height, 'the height'), toOptionalText(level)));
}

module.exports = { Scene, loadScene };
