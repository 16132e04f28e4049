import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['build/'] },
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'prefer-const': 'error', 'no-var': 'error' } },
  { files: ['resources/**'], languageOptions: { sourceType: 'script', globals: globals.browser } },
  { files: ['*.js', 'tools/**', 'docs/**'], languageOptions: { globals: globals.node } },
  // Tests run in Node, and hand functions to pages.
  { files: ['tests/**'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
