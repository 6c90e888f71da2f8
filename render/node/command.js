#!/usr/bin/env node
// `npx celtree`: runs the native command.
'use strict';

const { spawn } = require('node:child_process');
const { findCommand } = require('./src/built');

const SIGNALS = ['SIGHUP', 'SIGINT', 'SIGTERM'];

function fail(error) {
  console.error(`celtree: ${error.message}`);
  process.exit(2);
}

function run() {
  const command = spawn(findCommand(), process.argv.slice(2), { stdio: 'inherit' });
  // A Windows console tells the command itself, and there `kill` would end it at once.
  for (const signal of SIGNALS) process.on(signal, () => process.platform === 'win32' || command.kill(signal));
  command.on('error', fail).on('exit', (status, signal) => {
    process.exitCode = status ?? 128 + require('node:os').constants.signals[signal];
  });
}

try {
  run();
} catch (error) {
  fail(error);
}
