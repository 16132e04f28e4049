import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['build/'] },
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'prefer-const': 'error', 'no-var': 'error' } },
  // The page scripts share globals, which tsc checks against globals.d.ts.
  { files: ['resources/**'], languageOptions: { sourceType: 'script', globals: globals.browser }, rules: { 'no-undef': 'off' } },
  { files: ['*.js', 'tools/**', 'docs/**'], languageOptions: { globals: globals.node } },
  // Tests run in Node, and hand functions to pages.
  { files: ['tests/**'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
