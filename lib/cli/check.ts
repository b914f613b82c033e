import { Command } from 'commander';
import { buildReport } from '../report/build';
import { formatJson } from '../report/formats/json';
import { formatTable } from '../report/formats/table';
import type { Io } from './io';
import { withVerdict } from './verdict-command';

const EXAMPLES = `
  aso-ready check --target 2.20                  the current kube context
  aso-ready check --context prod -n team-a       one namespace of another cluster
  aso-ready check manifests/ -o json             files and folders
  helm template . | aso-ready check -            standard input`;

export function checkCommand(io: Io, exitWith: (code: number) => void): Command {
  return withVerdict(new Command('check').description('print the verdict on an upgrade'), {
    build: buildReport,
    formats: { table: formatTable, json: formatJson },
    examples: EXAMPLES,
    io,
    exitWith,
  });
}
