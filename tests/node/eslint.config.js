'use strict';

const js = require('@eslint/js');
const globals = require('globals');

module.exports = [
  js.configs.recommended,
  {
    languageOptions: { sourceType: 'commonjs', globals: globals.node },
    rules: { eqeqeq: 'error', 'max-len': ['error', 160], 'no-shadow': 'error', 'no-var': 'error', 'prefer-const': 'error', strict: 'error' },
  },
  { files: ['**/browser.js'], languageOptions: { globals: globals.browser } },
];
