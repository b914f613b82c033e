import { expect, it } from 'vitest';
import { operators } from '../../test/support/fixtures';
import { allRules } from '../engine/all-rules';
import { CHANGE_RULES } from '../engine/base/change-findings';
import { RULE_TITLES } from './titles';

it('has a title for every rule, and for nothing else', () => {
  const ids = [...allRules(operators), ...CHANGE_RULES].map(({ id }) => id);
  expect(Object.keys(RULE_TITLES).sort()).toEqual(ids.sort());
});
