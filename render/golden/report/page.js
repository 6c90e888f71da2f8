/* The list of shots, the chosen one, and the keys. Users' text only ever becomes text nodes. */

const report = JSON.parse(byId('report').textContent);
const viewer = new Viewer();
const number = value => value.toLocaleString('en');
const titles = {
  error: 'Broken', missing: 'No golden yet', created: 'New goldens',
  different: 'Cause unknown', updated: 'Updated',
};
const shotOfRow = new Map();
let chosen = null;

/** Shots share a group when the change that touched most pixels is to the same thing. */
function groupsByCause() {
  const groups = new Map();
  for (const shot of report.shots.filter(each => each.outcome !== 'passed')) {
    const { kind = shot.outcome, subject, property } = shot.causes[0] ?? {};
    const key = JSON.stringify([kind, subject, property]);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(shot);
  }
  const rank = shots => ['error', 'different', 'missing', 'updated', 'created'].indexOf(shots[0].outcome);
  return [...groups.values()].sort((a, b) => rank(a) - rank(b) || b.length - a.length);
}

/** The values are left out when they vary, as they do over the times of a clip. */
function titleOf(shots) {
  const [cause] = shots[0].causes;
  if (!cause) return titles[shots[0].outcome];
  if (shots.every(shot => shot.causes[0].text === cause.text)) return cause.text;
  return `${cause.subject || '(root)'}: ${cause.property ?? 'changed'}`;
}

function addGroup(title, className, rows, open = true) {
  if (rows.length === 0) return;
  const summary = element('summary', { className }, title, element('small', {}, number(rows.length)));
  const group = element('details', { open }, summary);
  for (const row of rows) group.append(row);
  byId('groups').append(group);
}

function shotRow(shot) {
  const row = element('button', { type: 'button', onclick: () => choose(row) }, shot.name);
  if (shot.differing) row.append(element('small', {}, `${number(shot.differing)} px`));
  shotOfRow.set(row, shot);
  return row;
}

function listShots() {
  for (const shots of groupsByCause()) addGroup(titleOf(shots), shots[0].outcome, shots.map(shotRow));
  addGroup('Goldens without a scene', 'stale', report.stale.map(stale =>
    element('p', {}, stale.golden, element('small', {}, stale.state))));
  const passed = report.shots.filter(shot => shot.outcome === 'passed');
  addGroup('Passed', 'passed', passed.map(shot => element('p', {}, shot.name)), false);
}

function showCommand(id, command) {
  byId(id).hidden = !command;
  byId(id).querySelector('code').textContent = command ?? '';
}

/** Where the clipboard is closed to the page, the command is at least selected. */
async function copyCommand(id) {
  const [label, code] = byId(id).children;
  getSelection().selectAllChildren(code);
  await navigator.clipboard?.writeText(code.textContent);
  label.dataset.text ??= label.textContent;
  label.textContent = 'Copied';
  setTimeout(() => { label.textContent = label.dataset.text; }, 1200);
}

function causeRow(cause) {
  const onclick = () => byId('viewer').hidden || viewer.focus(cause);
  const pixels = element('small', {}, `${number(cause.pixels)} px`);
  return element('li', {}, element('button', { type: 'button', onclick }, cause.text, pixels));
}

function choose(row) {
  const shot = shotOfRow.get(row);
  const index = report.shots.indexOf(shot);
  const pictures = JSON.parse(byId(`pictures-${index}`)?.textContent ?? 'null');
  if (chosen) chosen.ariaCurrent = false;
  chosen = row;
  row.ariaCurrent = true;
  row.parentElement.open = true;
  row.scrollIntoView({ block: 'nearest' });
  history.replaceState(null, '', `#${encodeURIComponent(shot.name)}`);

  const facts = shot.differing
    ? [`${number(shot.differing)} px differ, by up to ${shot.max_delta} levels`, shot.golden] : [shot.golden];
  const unpictured = shot.size && !pictures && 'This page has no room for more pictures: run fewer shots.';
  byId('name').textContent = shot.name;
  byId('facts').textContent = facts.join(' · ');
  byId('message').className = shot.outcome;
  byId('message').textContent = [shot.message, shot.outcome !== 'error' && unpictured].filter(Boolean).join('\n');
  byId('causes').replaceChildren(...shot.causes.map(causeRow));
  showCommand('accept-one', shot.accept);
  byId('viewer').hidden = !pictures;
  if (pictures) viewer.show(shot, pictures);
}

function step(direction) {
  const rows = [...shotOfRow.keys()].filter(row => !row.hidden);
  if (rows.length) choose(rows[clamp(rows.indexOf(chosen) + direction, 0, rows.length - 1)]);
}

function filterRows() {
  const wanted = byId('search').value.toLowerCase();
  for (const group of byId('groups').children) {
    const [, ...rows] = group.children;
    for (const row of rows) {
      const causes = shotOfRow.get(row)?.causes.map(cause => cause.text) ?? [];
      row.hidden = ![row.firstChild.data, ...causes].some(text => text.toLowerCase().includes(wanted));
    }
    group.hidden = rows.every(row => row.hidden);
  }
}

const pageKeys = {
  j: () => step(1), arrowdown: () => step(1), k: () => step(-1), arrowup: () => step(-1),
  c: () => copyCommand('accept-one'), '/': () => byId('search').focus(),
};
const viewerKeys = {
  1: () => viewer.setView('side'), 2: () => viewer.setView('slider'),
  3: () => viewer.setView('blink'), 4: () => viewer.setView('diff'),
  '+': () => viewer.stepZoom(1), '=': () => viewer.stepZoom(1), '-': () => viewer.stepZoom(-1),
  0: () => viewer.setZoom(1),
  f: () => { viewer.mark(viewer.shot.causes); viewer.fit(); },
  z: () => viewer.shot.bounds && viewer.frame(viewer.shot.bounds),
  o: () => viewer.toggleOutlines(), b: () => viewer.nextBackdrop(),
  arrowleft: () => viewer.nudge(-1), arrowright: () => viewer.nudge(1),
};

function actionOf(key) {
  return pageKeys[key] ?? (chosen && !byId('viewer').hidden ? viewerKeys[key] : undefined);
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target === byId('search')) {
    if (event.key === 'Enter' || event.key === 'Escape') event.target.blur();
    if (event.key === 'Enter' && chosen?.hidden) step(1);
    return;
  }
  const action = actionOf(event.key.toLowerCase());
  if (!action) return;
  event.preventDefault();
  action();
}

function start() {
  const counts = Object.entries(report.counts).filter(([, count]) => count > 0)
    .map(([className, count]) => element('span', { className },
      `${number(count)} ${className === 'error' ? 'broken' : className}`));
  byId('counts').append(...counts);
  document.title = `celtree test: ${counts.map(count => count.textContent).join(', ') || 'no shots'}`;
  showCommand('accept-all', report.accept);
  listShots();

  addEventListener('keydown', onKey);
  byId('search').oninput = filterRows;
  byId('accept-all').querySelector('button').onclick = () => copyCommand('accept-all');
  for (const button of byId('views').children) button.onclick = () => viewer.setView(button.dataset.view);
  for (const button of document.querySelectorAll('[data-key]')) button.onclick = () => actionOf(button.dataset.key)();

  const rows = [...shotOfRow.keys()];
  const first = rows.find(row => `#${encodeURIComponent(shotOfRow.get(row).name)}` === location.hash) ?? rows[0];
  byId('shot').hidden = !first;
  byId('verdict').hidden = !!first;
  byId('verdict').className = report.ok ? 'passed' : 'error';
  byId('verdict').textContent = report.ok ? 'Every shot matches its golden.' : 'No scenes were found to test.';
  if (first) choose(first);
}

start();
