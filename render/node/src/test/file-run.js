// The checks of one test file, and what is said and written when they end.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { clearTimeout, setTimeout } = require('node:timers');
const { native } = require('../native');
const { withClaim } = require('./claims');
const { GoldenNames } = require('./names');

/** So long after a check, a report is brought up to date though the file has not ended. */
const REPORT_DELAY_MS = 5000;

const IS_POWERSHELL = process.platform === 'win32' && !process.env.MSYSTEM;
const WITH_VM_MODULES = IS_POWERSHELL ? "$env:NODE_OPTIONS = '--experimental-vm-modules';" : 'NODE_OPTIONS=--experimental-vm-modules';

const withSlashes = (file) => file.replaceAll(path.sep, '/');
const shorten = (file) => withSlashes(path.relative('', file));
const say = (text) => process.stderr.write(`celtree: ${text}\n`);
const goldensAre = (count) => (count === 1 ? ['1 golden is', 'it'] : [`${count} goldens are`, 'them']);

function removeIfEmpty(folder) {
  try {
    fs.rmdirSync(folder);
  } catch {
    // It holds something else.
  }
}

class FileRun {
  #runner;
  #guard;
  #checked = new Set();
  /** For each golden that an update has met, the test file that had it first. */
  #holders = new Map();
  #batches = new Map();
  #timer;
  #olderGoldens = 0;

  /** `file` is undefined for a script that has none. Unless the end of the file `isAwaited`, nothing is put off. */
  constructor({ runner, guard, isAwaited }, file) {
    this.#runner = runner;
    this.#guard = guard;
    this.file = file;
    this.isAwaited = isAwaited;
    this.names = file && new GoldenNames(file);
  }

  #reportBatch() {
    const folder = process.env.CELTREE_REPORT && path.resolve(process.env.CELTREE_REPORT);
    if (folder && !this.#batches.has(folder)) this.#batches.set(folder, native.createReportBatch(withSlashes(folder), this.file && withSlashes(this.file)));
    return this.#batches.get(folder);
  }

  #writeReports(isComplete) {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    for (const batch of this.#batches.values()) native.writeReportBatch(batch, +isComplete);
  }

  #rerunCommand() {
    if (!this.file) return undefined;
    const options = /(^|\s)--experimental-vm-modules\b/.test(process.env.NODE_OPTIONS) ? [WITH_VM_MODULES] : [];
    return [...options, ...this.#runner.rerun(shorten(this.file).replace(/^-/, './-')).map((word) => native.quoteWord(word))].join(' ');
  }

  /** Why the subject does not match, or undefined if it does. */
  check({ subject, width = 0 }, golden, allowances, updates) {
    const key = path.resolve(golden), batch = this.#reportBatch(), rerun = batch && this.#rerunCommand();
    const verify = (holder) => native.verifyGolden(subject, width, withSlashes(golden), allowances, +updates, +(holder !== undefined), rerun, batch,
      this.#guard);
    const mayWrite = updates || process.env.CELTREE_ACCEPT;
    let result, holder = this.#holders.get(key);
    if (!mayWrite) result = verify(holder = undefined);
    else if (holder !== undefined) result = verify(holder);
    else {
      result = withClaim(this.#runner.runId, key, this.file, (other) => verify(holder = other));
      if (holder !== undefined || typeof result !== 'string') this.#holders.set(key, holder ?? this.file ?? '');
    }
    this.#checked.add(key);
    if (typeof result !== 'string') this.#olderGoldens += result;
    if (!this.isAwaited) this.#writeReports(false);
    else if (batch) this.#timer ??= setTimeout(() => this.#writeReports(false), REPORT_DELAY_MS).unref();
    if (typeof result !== 'string') return undefined;
    const finding = result.replace(', and run with CELTREE_UPDATE=1 to accept it', '');
    if (holder === undefined || !updates) return result;
    const where = holder && holder !== this.file ? `, in ${shorten(holder)},` : '';
    return `an earlier check${where} has this golden for a different picture; give each its own\n${finding}`;
  }

  #settleObsolete({ unfinished }, removes) {
    const { orphans, tells } = this.names.findOrphans();
    const obsolete = [...this.names.findUnused(this.#checked, unfinished), ...(tells || removes ? orphans : [])]
      .filter((golden) => native.retireGolden(golden, +removes));
    if (obsolete.length === 0) return;
    const [are, them] = goldensAre(obsolete.length), list = obsolete.map((golden) => `\n  ${shorten(golden)}`).join('');
    say(`${are} obsolete${removes ? ', and now removed' : `; CELTREE_UPDATE=1 or the runner's update flag removes ${them}`}:${list}`);
    if (removes) new Set(obsolete.map((golden) => path.dirname(golden))).forEach(removeIfEmpty);
  }

  finish(updates) {
    const { isAwaited } = this, outcome = isAwaited && this.file && this.#runner.outcome(this.file);
    this.isAwaited = false;
    if (outcome) this.#settleObsolete(outcome, updates);
    if (this.#olderGoldens > 0) {
      const [are, them] = goldensAre(this.#olderGoldens);
      say(`${are} of an older edition, and may differ by antialiasing; CELTREE_UPDATE=1 or the runner's update flag makes ${them} exact again`);
      this.#olderGoldens = 0;
    }
    // A file whose last check was deleted still has results to take out.
    if (outcome && process.env.CELTREE_REPORT && fs.existsSync(process.env.CELTREE_REPORT)) this.#reportBatch();
    if (isAwaited) this.#writeReports(Boolean(outcome));
  }
}

module.exports = { FileRun };
