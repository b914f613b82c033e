import { existsSync } from 'node:fs';
import type { Log, Result } from 'sarif';
import type { Annotation } from './service';

/** GitHub shows no more of one step. The summary and the log have the rest. */
const MAX_OF_A_LEVEL = 10;

function annotationOf(level: Annotation['level'], { ruleId = '', message, locations }: Result): Annotation {
  const { artifactLocation, region } = locations?.[0]?.physicalLocation ?? {};
  const file = decodeURIComponent(artifactLocation?.uri ?? '');
  return {
    level,
    title: ruleId,
    message: (message.text ?? '').replace(/([{}])\1/g, '$1'),
    // SARIF makes up a path for what is in no file.
    ...(existsSync(file) && { file, line: region?.startLine }),
  };
}

/** From SARIF, which has already placed each finding and gap, merged the environments, and put first what fails. */
export function annotationsOf(sarif: string): Annotation[] {
  const results = (JSON.parse(sarif) as Log).runs.flatMap((run) => run.results ?? []);
  return (['error', 'warning'] as const).flatMap((level) =>
    results
      .filter((result) => result.level === level && result.baselineState !== 'unchanged')
      .slice(0, MAX_OF_A_LEVEL)
      .map((result) => annotationOf(level, result)),
  );
}
