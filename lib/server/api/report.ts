import path from 'node:path';
import { z } from 'zod';
import { rulesOf } from '../../engine/all-rules';
import { buildReport } from '../../engine/report/build';
import { REPORT_FORMATS, type ReportFormat } from '../../output';
import { GROUPINGS } from '../../output/grouping';
import { filteredReport } from '../../view/exports';
import { download, logExport } from './exports';
import { filters, flag, oneOf, scope } from './parameters';
import { blaming, defineRoute } from './route';

// Not strict: the API promises that this route ignores unknown parameters.
export const report = defineRoute(
  z.object({
    ...scope,
    ...filters,
    refresh: flag,
    output: oneOf(Object.keys(REPORT_FORMATS) as ReportFormat[]).optional(),
    group: oneOf(GROUPINGS).optional(),
  }),
  async ({ target: release, source, refresh, output, group, ...wanted }, call) => {
    const { inventories, optionsFor, checkedFor, operators } = await call.settled(refresh);
    const whole = buildReport(inventories, optionsFor(release), operators);
    const result = blaming('team', () => filteredReport(whole, () => checkedFor(release), wanted));
    logExport('report', { target: release, source, output }, call);
    if (!output) return Response.json(result);
    const root = process.cwd().replaceAll(path.sep, '/');
    return download(
      REPORT_FORMATS[output].write(result, { groupBy: group, root, rules: rulesOf(result, operators) }),
      'report',
      output,
    );
  },
);
