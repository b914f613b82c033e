import path from 'node:path';
import { omit } from 'es-toolkit/object';
import * as z from 'zod';
import { rulesOf } from '../../engine/all-rules';
import { buildingReport } from '../../engine/report/build';
import { REPORT_FORMATS, type ReportFormat } from '../../output';
import { GROUPINGS } from '../../output/grouping';
import { jsonPieces } from '../../output/json-pieces';
import { reportFilter } from '../../view/exports';
import { download, logExport } from './exports';
import { shared } from './long-work';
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
  async ({ refresh, ...question }, call) => {
    const { target, output, group, ...wanted } = omit(question, ['source']);
    await call.settled(refresh);
    const response = await download(call, { name: 'report', format: output, question }, function* (current) {
      const { inventories, optionsFor, checkedFor, operators } = current;
      const filter = reportFilter(() => checkedFor(target), wanted);
      const whole = yield* shared(current, ['report', target], () =>
        buildingReport(inventories, optionsFor(target), operators),
      );
      const result = blaming('team', () => filter(whole));
      if (!output) return yield* jsonPieces(result, 0);
      const root = process.cwd().replaceAll(path.sep, '/');
      yield* REPORT_FORMATS[output].write(result, {
        groupBy: group,
        root,
        rules: rulesOf(result, operators),
      });
    });
    logExport('report', question, call);
    return response;
  },
);
