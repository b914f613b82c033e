import { describeNoteInFull } from '../../engine/finding-words';
import type { Example } from '../../engine/operator';
import type { Finding, FindingNote } from '../../model/finding';
import type { Report } from '../../model/report';
import { shareAcrossEnvironments } from '../environments';
import { subjectsOf } from '../subjects';
import { everyFinding } from './findings';
import { placesOf } from './places';
import { render, spaced, whole, type Paragraph, type Screen } from './screen';

export interface Explained {
  id: string;
  description: string;
  severities?: string[];
  example?: Example;
}

const ANY_PATH = 'spec.FIELD';

function exampleLines({ before, after }: Example, path: string | null, indent: string): Paragraph[] {
  const line = (label: string, text: string, otherwise: string): Paragraph => ({
    lead: `${indent}${label}`,
    text: text ? whole(text.replace('{path}', () => path ?? ANY_PATH)) : otherwise,
  });
  return [line('Before: ', before, 'not set'), line('After:  ', after, 'not set')];
}

function noteLines(note: FindingNote | null, indent: string): Paragraph[] {
  const text = [describeNoteInFull({ note }), note?.link].filter(Boolean).join(' ');
  return text ? [{ lead: `${indent}Upstream: `, text }] : [];
}

function exampleFor(
  { replacement, note, path }: Finding,
  group: string,
  rule: Explained,
): Example | undefined {
  if (replacement)
    return {
      before: `apiVersion: ${group}/${replacement.from}`,
      after: `apiVersion: ${group}/${replacement.version}`,
    };
  if (note?.renamedTo && path)
    return { before: `${path}: VALUE`, after: `${path.replace(/[^.]*$/, note.renamedTo)}: VALUE` };
  return rule.example;
}

function heading({ id, description, severities = [] }: Explained): Paragraph[] {
  const words = severities.map((severity) =>
    severity === 'by release' ? 'blocker up to the target, and warning after it' : severity,
  );
  return [
    { text: `${id}: ${description}`, style: 'bold' },
    ...(words.length > 0 ? [{ text: `Severity: ${words.join('; or ')}.` }] : []),
  ];
}

/** A rule by itself, with what upstream says of its matter. */
export function formatRule(rule: Explained, notes: FindingNote[], hint: string, screen: Screen): string {
  const blocks = [
    heading(rule),
    rule.example ? exampleLines(rule.example, null, '') : [],
    notes.flatMap((note) => noteLines(note, '')),
    [{ text: hint }],
  ];
  return render(spaced(blocks), screen);
}

/** All there is to say of the report's findings, which are of this rule. */
export function formatExplanation(rule: Explained, report: Report, screen: Screen): string {
  const { resourceOf } = subjectsOf(report);
  const layout = { places: placesOf(report), columns: screen.columns, marksFixable: true };
  const findings = everyFinding(shareAcrossEnvironments(report).findings, layout, (finding) => {
    const resource = resourceOf(finding);
    // A template names a version of another group than its own.
    const group = resource && resource.version === finding.replacement?.from ? resource.group : 'GROUP';
    const example = exampleFor(finding, group, rule);
    return [...(example ? exampleLines(example, finding.path, '  ') : []), ...noteLines(finding.note, '  ')];
  });
  const none = `It finds nothing in what was read.${report.gaps.length > 0 ? ' Not everything could be checked: `aso-ready check` says what.' : ''}`;
  return render(spaced([heading(rule), findings.length > 0 ? findings : [{ text: none }]]), screen);
}
