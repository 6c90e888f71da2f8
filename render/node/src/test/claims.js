// Which test file of a run has recorded a golden first. The workers of a run share that in a temporary folder.
'use strict';

const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { shortHash } = require('./names');

const PATIENCE_MS = 30000, PAUSE_MS = 5;
let runFolder;

function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return error.code === 'EPERM';
  }
}

/** It is null where there is no private folder to be had. Those of runs that have ended are removed. */
function openRunFolder(runId) {
  const user = process.getuid?.() ?? 0, top = path.join(os.tmpdir(), `celtree-runs-${user}`);
  try {
    fs.mkdirSync(top, { recursive: true, mode: 0o700 });
    const stats = fs.lstatSync(top);
    if (!stats.isDirectory() || stats.uid !== user) return null;
    for (const name of fs.readdirSync(top)) if (!isAlive(+name)) fs.rmSync(path.join(top, name), { recursive: true, force: true });
    fs.mkdirSync(path.join(top, `${runId}`), { recursive: true });
    return path.join(top, `${runId}`);
  } catch {
    return null;
  }
}

/** A worker that was killed leaves its lock, so the wait has an end. */
function withLock(lock, act) {
  for (let waited = 0; waited < PATIENCE_MS && fs.mkdirSync(lock, { recursive: true }) === undefined; waited += PAUSE_MS) {
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSE_MS);
  }
  try {
    return act();
  } finally {
    fs.rmSync(lock, { recursive: true, force: true });
  }
}

/**
 * Calls `check` with the other test file that has had `golden` in this run, if any, and gives its result.
 * A file claims a golden once, so to meet its own claim is to have begun another run, as in watch mode.
 */
function withClaim(runId, golden, testFile, check) {
  if (runId !== undefined && runFolder === undefined) runFolder = openRunFolder(runId);
  if (!runFolder) return check(undefined);
  // Names that differ only in case are one file on some systems.
  const name = golden.toUpperCase(), ledger = path.join(runFolder, shortHash(name) + shortHash(`${name}/`));
  return withLock(`${ledger}.lock`, () => {
    const claims = fs.existsSync(ledger) ? JSON.parse(fs.readFileSync(ledger, 'utf8')) : [];
    const others = claims.includes(testFile) ? [] : claims.filter((file) => fs.existsSync(file));
    fs.writeFileSync(ledger, JSON.stringify([...others, testFile]));
    return check(others[0]);
  });
}

module.exports = { withClaim };
