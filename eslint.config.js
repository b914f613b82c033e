import nextVitals from 'eslint-config-next/core-web-vitals';
import { defineConfig, globalIgnores } from 'eslint/config';
import typescript from 'typescript-eslint';

const SOURCE = ['{app,components,lib,scripts}/**/*.{ts,tsx}'];
const TESTS = ['**/*.test.ts', '{test,e2e,bench}/**/*.ts'];

export default defineConfig(
  globalIgnores(['.next', 'dist', '.cache', 'test-results', 'next-env.d.ts']),
  nextVitals,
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
