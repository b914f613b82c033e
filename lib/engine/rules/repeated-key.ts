import { defineRule } from '../define-rule';

const repeated = {
  problem: '{path} is repeated. kubectl takes the last value, and so did this check.',
  evidence: 'The last is on line {line}.',
  fix: 'Keep only one of them.',
} as const;

export const repeatedKey = defineRule({
  id: 'repeated-key',
  description: 'A manifest has the same key twice in one map.',
  isCacheable: true,
  order: 2,
  messages: {
    repeated,
    mayBeTwoObjects: {
      ...repeated,
      fix: 'If these are two objects, put --- between them. Otherwise keep only one of the keys.',
    },
  },
  check: ({ resource: { repeatedKeys, lines } }) =>
    repeatedKeys?.map((path) => ({
      messageId: path === 'apiVersion' || path === 'kind' ? 'mayBeTwoObjects' : 'repeated',
      path,
      values: { line: lines?.[path] },
    })),
});
