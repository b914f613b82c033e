import { writeFileSync } from 'node:fs';
import { loadCatalogue } from '../lib/operators/aso/catalogue';
import { formatRoleRules, ROLE_RULES_FILE } from './role-rules';

writeFileSync(ROLE_RULES_FILE, formatRoleRules(loadCatalogue()));
