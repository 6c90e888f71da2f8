'use strict';

/* Users' text only ever becomes text nodes. */

const byId = id => document.getElementById(id);
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const number = new Intl.NumberFormat('en').format;
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? '' : 's'}`;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** A user's text, with a figure after it. */
function labelled(text, figure) {
  return [element('span', { className: 'text' }, text), ...(figure ? [element('small', {}, figure)] : [])];
}

function setVariables(target, variables) {
  for (const [name, value] of Object.entries(variables)) target.style.setProperty(`--${name}`, value);
}

/** Whether it was copied. Plain http has no `navigator.clipboard`, and the older way may be refused too. */
async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const fill = event => {
      event.clipboardData.setData('text/plain', text);
      event.preventDefault();
    };
    document.addEventListener('copy', fill);
    const copied = document.execCommand('copy');
    document.removeEventListener('copy', fill);
    return copied;
  }
}

