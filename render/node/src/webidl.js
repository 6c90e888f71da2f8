// The conversions and errors that Web IDL gives every method. A number is converted with `+`.
'use strict';

const { types } = require('node:util');

const isObject = (value) => (typeof value === 'object' && value !== null) || typeof value === 'function';

const domError = (name, message) => new DOMException(message, name);

function tooFew(method, least, count) {
  return new TypeError(`${method} needs ${least} argument${least === 1 ? '' : 's'}, not ${count}`);
}

/** `[EnforceRange] long` */
function toLong(value, what) {
  const number = Math.trunc(+value);
  if (!(number >= -0x80000000 && number <= 0x7fffffff)) throw new TypeError(`${what} must be a finite 32-bit number`);
  return number + 0;
}

/** `double`, which unlike `unrestricted double` must be finite. */
function toFinite(value, what) {
  const number = +value;
  if (!Number.isFinite(number)) throw new TypeError(`${what} must be finite`);
  return number;
}

/** The index of an enumeration's value among `words`. */
function toEnum(value, words, what) {
  const word = `${value}`, index = words.indexOf(word);
  if (index < 0) throw new TypeError(`${what} must be one of ${words.join(', ')}, not "${word}"`);
  return index;
}

function toDictionary(value, what) {
  if (value === undefined || value === null) return {};
  if (!isObject(value)) throw new TypeError(`${what} must be an object`);
  return value;
}

/** Options of our own, where a key that is not `known` is a mistake. */
function checkKeys(value, known, what) {
  const options = toDictionary(value, what), unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown !== undefined) throw new TypeError(`${what} have no "${unknown}", only ${known.join(', ')}`);
  return options;
}

const isIterable = (value) => isObject(value) && typeof value[Symbol.iterator] === 'function';

/** `most` also ends an iterator that would never stop. */
function toSequence(value, convert, most, what) {
  if (!isIterable(value)) throw new TypeError(`${what} must be a list`);
  const items = [];
  for (const item of value) {
    if (items.length === most) throw new RangeError(`${what} is past the limit of ${most} items`);
    items.push(convert(item));
  }
  return items;
}

/** The bytes of a buffer or view from any realm, or null. */
function toBytes(value) {
  if (ArrayBuffer.isView(value)) return Buffer.from(value.buffer, value.byteOffset, value.byteLength);
  return types.isAnyArrayBuffer(value) ? Buffer.from(value) : null;
}

/** Gives a class what an interface has: a tag, and members that `for…in` finds. */
function defineInterface(type, ...mixins) {
  for (const source of [type, ...mixins]) {
    for (const [name, member] of Object.entries(Object.getOwnPropertyDescriptors(source.prototype))) {
      if (name !== 'constructor') Object.defineProperty(type.prototype, name, { ...member, enumerable: true });
    }
  }
  setClassName(type, type.name);
}

/** Libraries such as Chart.js know a canvas or an image by a browser's name for its class. */
const setClassName = (type, name) => Object.defineProperty(type.prototype, Symbol.toStringTag, { value: name, configurable: true });

/** The first argument of a constructor that users may not call. */
const INTERNAL = Symbol('internal');

function refuseUnlessInternal(token) {
  if (token !== INTERNAL) throw new TypeError('Illegal constructor');
}

module.exports = {
  INTERNAL, checkKeys, defineInterface, domError, isIterable, isObject, refuseUnlessInternal, setClassName, toBytes,
  toDictionary, toEnum, toFinite, toLong, toSequence, tooFew,
};
