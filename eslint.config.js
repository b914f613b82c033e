import nextVitals from 'eslint-config-next/core-web-vitals';
import { defineConfig, globalIgnores } from 'eslint/config';
import typescript from 'typescript-eslint';

const SOURCE = ['{app,components,lib,scripts}/**/*.{ts,tsx}'];
const TESTS = ['**/*.test.ts', '{test,e2e,bench}/**/*.ts'];
const REACT_RULES = nextVitals
  .flatMap(({ rules }) => Object.keys(rules ?? {}))
  .filter((name) => name.startsWith('react'));

export default defineConfig(
  globalIgnores(['.next', 'dist', '.cache', 'test-results', 'next-env.d.ts']),
  nextVitals,
  // They are slow, and nothing here may import React.
  {
    files: ['{lib,scripts,test,e2e,bench}/**/*.ts'],
    rules: Object.fromEntries(REACT_RULES.map((name) => [name, 'off'])),
  },
  typescript.configs.recommended,
  {
    files: SOURCE,
    ignores: TESTS,
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    files: ['lib/{engine,output,view}/**'],
    ignores: TESTS,
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [{ regex: '^node:|^@kubernetes/', message: 'All from a Resource to a Report is pure.' }],
        },
      ],
    },
  },
);
