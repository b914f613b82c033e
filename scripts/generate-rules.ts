import { readFileSync, writeFileSync } from 'node:fs';
import { loadOperators } from '../lib/cli/operators';
import { RULES_MANUAL, withRuleTables } from './rule-tables';

writeFileSync(RULES_MANUAL, await withRuleTables(readFileSync(RULES_MANUAL, 'utf8'), loadOperators()));
