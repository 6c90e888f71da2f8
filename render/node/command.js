#!/usr/bin/env node
// `npx celtree`: runs the command that install.js has built.
'use strict';

const { spawn } = require('node:child_process');
const { findBuilt } = require('./src/built');

const SIGNALS = ['SIGHUP', 'SIGINT', 'SIGTERM'];

function fail(error) {
  console.error(`celtree: ${error.message}`);
  process.exit(2);
}

function run() {
  const command = spawn(findBuilt('celtree'), process.argv.slice(2), { stdio: 'inherit' });
  for (const signal of SIGNALS) process.on(signal, () => command.kill(signal));
  command.on('error', fail).on('exit', (status, signal) => {
    process.exitCode = status ?? 128 + require('node:os').constants.signals[signal];
  });
}

try {
  run();
} catch (error) {
  fail(error);
}
