import nextVitals from 'eslint-config-next/core-web-vitals';
import { defineConfig, globalIgnores } from 'eslint/config';
import typescript from 'typescript-eslint';

const SOURCE = ['{app,components,lib,scripts}/**/*.{ts,tsx}'];
const TESTS = ['**/*.test.ts', '{test,e2e,bench}/**/*.ts'];
const REACT_RULES = nextVitals
  .flatMap(({ rules }) => Object.keys(rules ?? {}))
  .filter((name) => name.startsWith('react'));

const FROM_ROOT = ':matches(Literal[value=/^\\u002F/], TemplateLiteral[quasis.0.value.raw=/^\\u002F/])';
const ADDRESS = 'JSXOpeningElement[name.name!="PageLink"] > JSXAttribute[name.name=/^(href|src|action)$/]';
const NAVIGATION =
  'CallExpression[callee.property.name=/^(push|replace|assign|open|pushState|replaceState)$/]';
const UNDER_ANY_PATH =
  'The dashboard may be served under a path: use PageLink, useHref, usePage, apiUrl with getJson, or addressOf.';

export default defineConfig(
  globalIgnores(['.next', 'dist', '.step', '.cache', 'test-results', 'next-env.d.ts']),
  nextVitals,
  // They are slow, and nothing here may import React.
  {
    files: ['{lib,scripts,test,e2e,bench}/**/*.ts'],
    rules: Object.fromEntries(REACT_RULES.map((name) => [name, 'off'])),
  },
  typescript.configs.recommended,
  // CommonJS, which Node starts sooner.
  { files: ['bin/*.js'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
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
  {
    files: ['{app,components}/**'],
    ignores: ['components/hooks/use-{api,live,view-state}.ts', 'components/ui/page-link.tsx'],
    rules: {
      'no-restricted-globals': [
        'error',
        ...['fetch', 'EventSource'].map((name) => ({ name, message: UNDER_ANY_PATH })),
      ],
      'no-restricted-imports': [
        'error',
        { name: 'next/link', message: UNDER_ANY_PATH },
        { name: 'next/navigation', importNames: ['usePathname', 'redirect'], message: UNDER_ANY_PATH },
      ],
      'no-restricted-syntax': [
        'error',
        ...[
          `${ADDRESS} > ${FROM_ROOT}`,
          `${ADDRESS} > JSXExpressionContainer > ${FROM_ROOT}`,
          `${NAVIGATION} > ${FROM_ROOT}`,
          `AssignmentExpression[left.property.name=/^(href|location)$/] > ${FROM_ROOT}`,
        ].map((selector) => ({ selector, message: UNDER_ANY_PATH })),
      ],
    },
  },
);
