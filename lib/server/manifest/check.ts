import { Readable } from 'node:stream';
import { checkSource } from '../../engine/check';
import { buildReport, reportOnAll } from '../../engine/report/build';
import { compareFindings } from '../../model/finding';
import type { UpgradeOptions } from '../../model/options';
import type { Report } from '../../model/report';
import type { AllOperators } from '../../operators/operator';
import { STANDARD_INPUT } from '../../sources/files/find-files';
import { manifestsReader, type ManifestsRequest } from '../../sources/manifests';
import { summaryOf } from '../../view/checked-tree';
import type { ManifestCheck, ManifestVerdict } from '../../view/manifest';
import { nameOf, some } from '../../view/paging';
import { snippetOf } from '../../view/snippet';
import { tally } from '../../view/tally';

const FINDINGS_SHOWN = 100;
const GAPS_SHOWN = 20;

function verdictOf({ verdict, findings, gaps, resources }: Report): ManifestVerdict {
  const counts = tally(findings.map((finding) => [summaryOf(finding), 1]));
  return { verdict, counts: { ...counts, gaps: gaps.length, resources: resources.length } };
}

/** The text is read as standard input, which is not how the page knows it. */
function withoutFileName<Value>(value: Value): Value {
  const json = JSON.stringify(value).replace(/\(stdin\)(:\d+)?/g, (_, line?: string) =>
    line ? `line ${line.slice(1)}` : 'the YAML',
  );
  return JSON.parse(json) as Value;
}

/** Checks and fixes some text as it stands. It builds nothing, and opens no file that the text names. */
export async function checkManifest(
  text: string,
  options: UpgradeOptions,
  operators: AllOperators,
): Promise<ManifestCheck> {
  const request = (): ManifestsRequest => ({
    paths: [STANDARD_INPUT],
    standardInput: Readable.from([Buffer.from(text)]),
    skipsBuilds: true,
  });
  const [inventory] = (await manifestsReader(request(), operators)()).inventories;
  if (!inventory) throw new Error('The text gave no inventory');
  const checked = checkSource(inventory, options, operators);
  const report = reportOnAll([checked], options, operators);

  const fix = await operators[0].loadFix();
  const { files, inventories, summary } = await fix(request(), options, operators);
  const after = buildReport(inventories, options, operators);
  const left = new Set(after.findings.map(({ id }) => id));

  const resources = new Map(inventory.resources.map((resource) => [resource.id, resource]));
  const { items, total } = some(report.findings.toSorted(compareFindings), FINDINGS_SHOWN);
  const findings = items.map((finding) => {
    const resource = resources.get(finding.resource ?? '');
    const context = checked.contexts.find(({ operator }) => operator.name === resource?.operator);
    return {
      ...finding,
      fixIn: undefined,
      about: resource ? nameOf(resource) : null,
      snippet: resource && context ? snippetOf(finding, resource, context) : null,
      isFixed: files.length > 0 && !left.has(finding.id),
    };
  });
  return {
    ...verdictOf(report),
    installed: checked.installed,
    target: checked.target,
    ...withoutFileName({
      findings: { items: findings, total },
      gaps: some(report.gaps, GAPS_SHOWN),
      notices: report.sources.flatMap(({ notices }) => notices),
      // Its last line opens the command's own output.
      fixSummary: summary(true).replace(/\n+.*\n$/, ''),
    }),
    fixed: files[0] ? { ...verdictOf(after), yaml: files[0].text } : null,
  };
}
