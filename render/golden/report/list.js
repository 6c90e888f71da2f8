/**
 * The groups and their rows. A row is a shot under one of its causes. Only the start of a long list
 * is in the document, until more is asked for or chosen.
 */
class ShotList {
  static firstRows = 8;
  static groupsAtOnce = 150;

  chosen = null;

  /** Each group is {title, state, rows}, and each row {shot, pixels} or {text}. */
  constructor(groups, onClick) {
    const { compare } = new Intl.Collator('en', { numeric: true });
    // Numbers are compared as whole ones, which would put 0.5s before 0.25s.
    const keyOf = ({ shot }) => shot?.name.replace(/(\d+)\.?(\d*)(?=[sx]\b)/g, (_, whole, part) => `${whole}.${part.padEnd(9, '0')}`) ?? '';
    for (const group of groups) {
      for (const row of group.rows) Object.assign(row, { group, key: keyOf(row) });
      group.rows.sort((a, b) => compare(a.key, b.key));
    }
    Object.assign(this, { groups, onClick });
    this.filter('');
  }

  static matches({ shot, group, text }, wanted) {
    const causes = shot?.causes.filter(cause => cause.group === group.title).map(cause => cause.text) ?? [];
    const texts = shot ? [shot.name, shot.golden, shot.message ?? '', ...causes] : [text];
    return texts.some(each => each.toLowerCase().includes(wanted));
  }

  /** Whether `wanted` is the name of the shot or of its scene, with or without leading folders. */
  static isCalled(shot, wanted) {
    const name = `/${shot?.name.toLowerCase() ?? ''}`;
    return [name, name.replace(/@[^/]*$/, '')].some(whole => whole.endsWith(`/${wanted}`));
  }

  /** A whole name leaves out the longer ones that hold it. */
  filter(text) {
    const wanted = text.trim().toLowerCase();
    const isNamed = row => ShotList.isCalled(row.shot, wanted);
    const hasWholeName = wanted !== '' && this.groups.some(group => group.rows.some(isNamed));
    for (const group of this.groups) {
      const isWanted = !hasWholeName && group.title.toLowerCase().includes(wanted);
      group.shown = isWanted ? group.rows : group.rows.filter(hasWholeName ? isNamed : row => ShotList.matches(row, wanted));
      group.element = null;
    }
    this.isFiltered = wanted !== '';
    this.shownGroups = this.groups.filter(group => group.shown.length > 0);
    this.rows = this.shownGroups.flatMap(group => group.shown).filter(row => row.shot);
    this.firstRowOf = new Map();
    for (const row of this.rows) if (!this.firstRowOf.has(row.shot)) this.firstRowOf.set(row.shot, row);
    this.shots = [...this.firstRowOf.keys()];
    this.changed = this.shots.filter(shot => shot.state !== 'passed');
    this.drawnGroups = 0;
    byId('groups').replaceChildren();
    this.drawGroups(ShotList.groupsAtOnce);
  }

  static moreButton(label, onclick) {
    return element('button', { type: 'button', className: 'more', onclick }, label);
  }

  drawGroups(count) {
    const list = byId('groups');
    list.querySelector(':scope > .more')?.remove();
    for (const group of this.shownGroups.slice(this.drawnGroups, count)) {
      const summary = element('summary', {}, ...labelled(group.title, number(group.shown.length)));
      const open = group.state !== 'passed' || this.isFiltered;
      Object.assign(group, { element: element('details', { className: group.state, open }, summary), drawn: 0 });
      this.drawRows(group, ShotList.firstRows);
      list.append(group.element);
    }
    this.drawnGroups = count;
    const left = this.shownGroups.length - count;
    if (left > 0) list.append(ShotList.moreButton(`${number(left)} more…`, () => this.drawGroups(count * 2)));
  }

  drawRows(group, count) {
    group.element.querySelector('.more')?.remove();
    for (const row of group.shown.slice(group.drawn, count)) {
      row.element = this.rowElement(row);
      group.element.append(row.element);
    }
    group.drawn = count;
    if (count >= group.shown.length) return;
    group.element.append(ShotList.moreButton(`Show all ${number(group.shown.length)}`, () => {
      this.drawRows(group, group.shown.length);
      group.shown[count].element.focus();
    }));
  }

  rowElement(row) {
    if (!row.shot) return element('p', { className: 'row' }, ...labelled(row.text));
    const onclick = event => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.onClick(row);
    };
    return element('a', { className: 'row', href: row.shot.link, onclick },
      ...labelled(row.shot.name, row.pixels && `${number(row.pixels)} px`));
  }

  /** It may be null. */
  choose(row) {
    if (this.chosen) this.chosen.element.ariaCurrent = false;
    this.chosen = row;
    if (!row) return;
    const { group } = row;
    if (!group.element) this.drawGroups(this.shownGroups.indexOf(group) + ShotList.groupsAtOnce);
    const index = group.shown.indexOf(row);
    if (index >= group.drawn) this.drawRows(group, index + ShotList.firstRows);
    group.element.open = true;
    row.element.ariaCurrent = true;
    row.element.scrollIntoView({ block: 'nearest' });
  }

  /** The row before or after the chosen one. Each changed shot is met once, but for those of the group `within`. */
  neighbour(direction, within) {
    const isStop = row => row.group === within || (this.firstRowOf.get(row.shot) === row && row.shot.state !== 'passed');
    let index = this.rows.indexOf(this.chosen) + direction;
    while (this.rows[index] && !isStop(this.rows[index])) index += direction;
    return this.rows[index];
  }
}

