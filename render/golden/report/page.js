/* The results, the chosen shot, and the keys. */

const report = JSON.parse(byId('report').textContent);
const run = JSON.parse(byId('run').textContent);
const states = { different: 'failed', missing: 'new', error: 'broken' };
const staleMessages = {
  prunable: 'No scene has this golden any more.',
  foreign: 'No scene has this golden. No manifest shows that celtree wrote it, so “Accept all” leaves it.',
  pruned: 'No scene had this golden any more, and it was removed.',
};

const tested = report.shots.map((shot, i) => ({ ...shot, ...run.shots[i], state: stateOf(shot) }));
const removed = run.stale.map((stale, i) => ({
  ...stale, name: stale.golden, state: 'removed', causes: [], message: staleMessages[report.stale[i].state],
  isForeign: report.stale[i].state === 'foreign',
}));
const shotOfKey = linkShots([...tested, ...removed]);
const viewer = new Viewer();
const list = new ShotList(groups(), row => {
  enteredGroup = row.group;
  showList(false);
  choose(row, 'pushState');
});
/** The group in which the reader picked a shot, and so means to see every one. */
let enteredGroup = null;
let lastLoad = null;
/** The frames of the chosen animation that differ, and which of them is shown. */
let film = null;

function stateOf({ outcome, old_golden: oldGolden, size }) {
  if (outcome === 'missing' && oldGolden) return 'renamed';
  return outcome === 'different' && !size ? 'removed' : states[outcome] ?? outcome;
}

/** A link holds the shot's name, so that it lasts from one run's report to the next. */
function linkShots(shots) {
  const keys = new Map();
  for (const shot of shots) {
    let key = shot.name;
    while (keys.has(key)) key += '~';
    keys.set(key, shot);
    shot.link = `#${encodeURIComponent(key).replaceAll('%2F', '/').replaceAll('%40', '@')}`;
  }
  return keys;
}

function groups() {
  const rowsOf = shots => shots.map(shot => ({ shot }));
  return [
    ...run.groups.map(({ title, members }) => ({
      title, state: tested[members[0][0]].state, rows: members.map(([i, pixels]) => ({ shot: tested[i], pixels })),
    })),
    { title: 'Removed shots', state: 'removed', rows: rowsOf(removed) },
    { title: 'Warnings', state: 'warning', rows: report.warnings.map(({ file, text }) => ({ text: file ? `${file}: ${text}` : text })) },
    { title: 'Passed', state: 'passed', rows: rowsOf(tested.filter(shot => shot.state === 'passed')) },
  ];
}

function showCommand(id, label, command) {
  const [span, code, button] = byId(id).children;
  byId(id).hidden = !command;
  span.textContent = label;
  code.textContent = command ?? '';
  button.textContent = 'Copy';
}

async function copyCommand(id) {
  const [, code, button] = byId(id).children;
  if (!code.textContent) return;
  getSelection().selectAllChildren(code);
  const copied = await copyText(code.textContent);
  if (copied) getSelection().removeAllRanges();
  button.textContent = copied ? 'Copied' : 'Copy the selection yourself';
  clearTimeout(button.timer);
  button.timer = setTimeout(() => { button.textContent = 'Copy'; }, copied ? 1500 : 5000);
}

/** Commands that differ only in their filter become one. */
function joinCommands(commands) {
  const filtersOf = new Map();
  for (const command of commands) {
    const [, start, filter = ''] = command.match(/^(celtree .*? --update)( --filter .*)$/s) ?? [null, command];
    filtersOf.set(start, (filtersOf.get(start) ?? '') + filter);
  }
  return [...filtersOf].map(parts => parts.join('')).join('; ');
}

/** The counts and the command are of what the filter leaves. */
function showTotals() {
  const order = ['broken', 'failed', 'new', 'renamed', 'removed', 'updated', 'created', 'passed'];
  const count = (shots, state) => shots.filter(shot => shot.state === state).length;
  const all = [...shotOfKey.values()];
  byId('counts').replaceChildren(...order.filter(state => count(all, state) > 0).map(state => {
    const share = list.isFiltered ? `${number(count(list.shots, state))} of ` : '';
    return element('span', { className: state }, `${share}${number(count(all, state))} ${state}`);
  }));
  const commands = list.shots.filter(shot => shot.accept && !shot.isForeign).map(shot => shot.accept);
  const removals = all.filter(shot => shot.state === 'removed' && shot.accept && !shot.isForeign).length;
  if (list.isFiltered) showCommand('accept-all', `Accept ${number(commands.length)} shown`, joinCommands(commands));
  else showCommand('accept-all', `Accept all${removals ? `, removing ${counted(removals, 'golden')}` : ''}`, run.accept);
}

function causeRow(cause, group) {
  const onclick = () => viewer.images && viewer.focus(cause);
  const ariaCurrent = cause.group === group.title && list.chosen.shot.causes.length > 1;
  return element('li', {}, element('button', { type: 'button', onclick, ariaCurrent },
    ...labelled(cause.text, cause.kind === 'data' ? 'data' : `${number(cause.pixels)} px`)));
}

function showAmount({ differing, max_delta: levels }) {
  byId('amount').textContent = differing
    ? `${number(differing)} px ${differing === 1 ? 'differs' : 'differ'}, by up to ${counted(levels, 'level')}` : '';
}

function showFrameNumber() {
  const { shot, frames, at } = film, kept = frames.length < shot.differing_frames ? `first ${frames.length} of ` : '';
  const place = shot.differing_frames > 1 ? `, ${at + 1} of ${kept}${number(shot.differing_frames)} that differ` : '';
  byId('frames').hidden = !shot.frame_count;
  byId('frame').value = `Frame ${frames[at].frame}${place}`;
  for (const button of byId('frames').querySelectorAll('button')) button.disabled = frames.length < 2;
}

async function stepFrame(direction) {
  const stepped = film, { shot, frames } = film, at = film.at = (film.at + direction + frames.length) % frames.length;
  viewer.stage.ariaBusy = true;
  const images = await imagesOf(frames[at]);
  if (stepped !== film || at !== film.at) return;
  showFrameNumber();
  showAmount(frames[at]);
  viewer.show({ ...shot, bounds: frames[at].bounds }, images, true);
}

function showShot({ shot, group }) {
  const lead = shot.causes.find(cause => cause.group === group.title) ?? shot.causes[0];
  byId('shot').className = shot.state;
  byId('state').textContent = shot.state;
  byId('name').textContent = shot.name;
  showAmount(shot);
  byId('path').textContent = shot.golden === shot.name ? '' : shot.golden;
  byId('lead').textContent = lead ? `${lead.text}${shot.causes.length > 1 ? `, and ${shot.causes.length - 1} more` : ''}` : '';
  byId('message').textContent = shot.message ?? (shot.state === 'passed' ? 'It matches its golden.' : '');
  byId('why').hidden = shot.causes.length === 0;
  byId('why').firstChild.textContent = counted(shot.causes.length, 'cause');
  byId('causes').replaceChildren(...shot.causes.map(cause => causeRow(cause, group)));
  showCommand('accept-one', shot.state === 'removed' ? 'Remove it' : 'Accept it', shot.accept);
  document.querySelector('main').scrollTop = 0;
  showPictures(shot);
}

async function showPictures(shot) {
  viewer.clear();
  film = null;
  byId('viewer').hidden = !shot.pictures;
  if (!shot.pictures) return;
  // Two loads of one file at once would take each other's result.
  const pictures = lastLoad?.name === shot.pictures ? lastLoad.pictures : loadPictures(shot.pictures);
  const load = lastLoad = { name: shot.pictures, pictures };
  const images = await pictures.then(imagesOf).catch(() => null), first = await pictures;
  if (load !== lastLoad || list.chosen?.shot !== shot) return;
  byId('viewer').hidden = !images;
  if (images) {
    film = { shot, frames: [{ ...shot, ...first }, ...first.later ?? []], at: 0 };
    showFrameNumber();
    return viewer.show(shot, images);
  }
  byId('message').append(shot.message ? '\n' : '',
    `Its pictures are in pictures/${shot.pictures}.js, which is not beside this page. A large report needs its whole folder.`);
}

function setLink(link, method = 'replaceState') {
  try {
    history[method](null, '', link);
  } catch {
    // Safari refuses a page that does this often, as a held key does.
  }
}

function showPager() {
  const index = list.changed.indexOf(list.chosen?.shot);
  byId('position').value = index < 0 ? '' : `${number(index + 1)} of ${number(list.changed.length)}`;
  byId('previous').disabled = !list.neighbour(-1, enteredGroup);
  byId('next').disabled = !list.neighbour(1, enteredGroup);
}

function choose(row, linking) {
  list.choose(row);
  byId('verdict').hidden = true;
  byId('shot').hidden = false;
  showShot(row);
  showPager();
  setLink(row.shot.link, linking);
}

/** In place of a shot. */
function showVerdict(text, className = '') {
  list.choose(null);
  viewer.clear();
  showCommand('accept-one', '', null);
  showPager();
  byId('shot').hidden = true;
  Object.assign(byId('verdict'), { hidden: false, textContent: text, className });
}

function chooseFirst() {
  const row = list.firstRowOf.get(list.changed[0] ?? (list.isFiltered && list.shots[0]));
  if (row) return choose(row);
  setLink('#');
  if (list.isFiltered) return showVerdict(`No shot matches “${byId('search').value}”.`);
  if (run.emptiness) return showVerdict(`Nothing was tested: ${run.emptiness}.`, 'broken');
  return showVerdict(tested.length ? 'Every shot matches its golden.' : 'This run had no shots.', 'passed');
}

function applyFilter(text) {
  const before = list.chosen;
  byId('search').value = text;
  list.filter(text);
  showTotals();
  const row = list.rows.includes(before) ? before : list.firstRowOf.get(before?.shot);
  if (row && row === before) list.choose(row);
  else if (row) choose(row);
  else chooseFirst();
  showPager();
}

function linkedName() {
  try {
    return decodeURIComponent(location.hash.slice(1));
  } catch {
    return location.hash.slice(1);
  }
}

function followLink() {
  const name = linkedName();
  const shot = shotOfKey.get(name);
  if (!name) return chooseFirst();
  if (!shot) return showVerdict(`This report has no shot “${name}”.`);
  if (!list.firstRowOf.has(shot)) applyFilter('');
  return choose(list.firstRowOf.get(shot));
}

function step(direction, movesFocus) {
  const row = list.neighbour(direction, enteredGroup);
  if (row && row.group !== enteredGroup) enteredGroup = null;
  if (row) choose(row);
  if (movesFocus) list.chosen?.element.focus();
  else showList(false);
}

/** Only a phone has the list out of sight. */
function showList(shows) {
  document.body.classList.toggle('listing', shows);
  byId('list').ariaExpanded = shows;
}

const isZoomed = () => viewer.images && !viewer.fitted;
const pageKeys = {
  j: isKey => step(1, isKey), k: isKey => step(-1, isKey),
  arrowdown: () => isZoomed() ? viewer.look(0, 1) : step(1, true),
  arrowup: () => isZoomed() ? viewer.look(0, -1) : step(-1, true),
  c: () => copyCommand('accept-one'),
  '/': () => { showList(true); byId('search').select(); byId('search').focus(); },
  escape: () => { if (list.isFiltered) applyFilter(''); showList(false); list.chosen?.element.focus(); },
};
const viewerKeys = {
  1: () => viewer.setView('side'), 2: () => viewer.setView('slider'),
  3: () => viewer.setView('blink'), 4: () => viewer.setView('diff'),
  '+': () => viewer.stepZoom(1), '=': () => viewer.stepZoom(1), '-': () => viewer.stepZoom(-1),
  0: () => viewer.setZoom(1), f: () => viewer.showWhole(),
  z: () => viewer.shot.bounds && viewer.frame(viewer.shot.bounds),
  n: () => viewer.stepRegion(1), p: () => viewer.stepRegion(-1),
  '.': () => stepFrame(1), ',': () => stepFrame(-1),
  o: () => viewer.toggleOutlines(), b: () => viewer.nextBackdrop(),
  arrowleft: () => viewer.nudge(-1), arrowright: () => viewer.nudge(1),
  'shift+arrowleft': () => viewer.look(-1, 0), 'shift+arrowright': () => viewer.look(1, 0),
  'shift+arrowup': () => viewer.look(0, -1), 'shift+arrowdown': () => viewer.look(0, 1),
};

function actionOf(key) {
  return pageKeys[key] ?? (viewer.images ? viewerKeys[key] : undefined);
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const key = (event.shiftKey && event.key.startsWith('Arrow') ? 'shift+' : '') + event.key.toLowerCase();
  const isTyping = event.target === byId('search');
  const leave = () => { event.target.blur(); list.chosen?.element.focus(); };
  const action = isTyping ? { enter: leave, escape: () => { pageKeys.escape(); leave(); } }[key] : actionOf(key);
  if (!action) return;
  event.preventDefault();
  action(true);
}

function start() {
  const verb = run.command[0] === 'celtree' ? ` ${run.command[1]}` : '';
  const heading = `celtree${verb}${run.shard_count > 1 ? `, shard ${run.shard}/${run.shard_count}` : ''}`;
  showTotals();
  document.querySelector('h1').textContent = heading;
  document.title = `${heading}: ${[...byId('counts').children].map(count => count.textContent).join(', ') || 'no shots'}`;

  addEventListener('keydown', onKey);
  addEventListener('hashchange', followLink);
  byId('search').oninput = () => applyFilter(byId('search').value);
  byId('list').onclick = () => showList(!document.body.classList.contains('listing'));
  for (const { id, lastElementChild } of document.querySelectorAll('.command')) lastElementChild.onclick = () => copyCommand(id);
  for (const button of byId('views').children) button.onclick = () => viewer.images && viewer.setView(button.dataset.view);
  for (const button of document.querySelectorAll('[data-key]')) button.onclick = () => actionOf(button.dataset.key)?.(false);
  followLink();
}

start();
