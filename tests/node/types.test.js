'use strict';

const assert = require('node:assert/strict');
const test = require('node:test');
const api = require('canvas');
const ts = require('typescript');

test("the package has the library's version", () => {
  const { version } = require('canvas/package.json');
  const configured = require('node:fs').readFileSync(require.resolve('canvas/package.json').replace('package.json', 'configure.ac'), 'utf8');
  assert.ok(api.version === version && configured.includes(`AC_INIT([celtree], [${version}]`));
});

test('the types declare what the module has, and no more', { skip: !ts.createProgram && 'this TypeScript has no API' }, () => {
  const file = require.resolve('canvas').replace(/js$/, 'd.ts'), program = ts.createProgram([file], { noResolve: true, lib: ['lib.es5.d.ts'], types: [] });
  const checker = program.getTypeChecker();
  const declared = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)))
    .filter(({ flags }) => flags & (ts.SymbolFlags.Value | ts.SymbolFlags.Alias));
  assert.deepEqual(declared.map(({ name }) => name).sort(), Object.keys(api).sort());
  for (const name of ['CanvasRenderingContext2D', 'Path2D', 'ImageData', 'DOMMatrix', 'DOMPoint']) {
    const members = checker.getPropertiesOfType(checker.getDeclaredTypeOfSymbol(declared.find((symbol) => symbol.name === name))), real = [];
    for (const member in api[name].prototype) real.push(member);
    assert.deepEqual(members.map((member) => member.name).sort(), real.sort(), name);
  }
});
