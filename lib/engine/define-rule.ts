import type { Catalogue } from '../catalogue/catalogue';
import type { Impact } from '../model/finding';
import { isAfter, type Upgrade } from '../model/release';
import { compareText, memoize } from '../model/util/collections';
import { whenSentence } from '../model/window';
import type {
  OperatorChecks,
  OperatorContext,
  ResourceContext,
  Rule,
  RuleFinding,
  RuleSeverity,
} from './operator';
import { noteOnRule } from './rules/support/notes';

/** Each text may name a value as `{name}`. An empty value takes the space before it along. */
interface Message {
  problem: string;
  /** Where there is none, `check` reports it. */
  evidence?: string;
  fix: string;
  /** For the terminal, where `problem` or `fix` takes more than a line or names what differs between like resources. */
  title?: string;
  shortFix?: string;
  /** In a few words, whatever `fix` says of a deletion. */
  caution?: string;
  severity?: RuleSeverity;
  impact?: Impact;
  /** Whether the catalogue's note on the rule goes with it. */
  hasNote?: boolean;
}

export type Messages = Record<string, Message>;

type Nothing = false | null | undefined;
type Values<Name extends string = string> = Record<Name, string | number | Nothing>;

/** What a text can name without a value from `check`. */
type Given = 'release' | 'until' | 'path' | 'subject' | 'installed' | 'target' | 'title' | 'when';
type NamesIn<Text> = Text extends `${string}{${infer Name}}${infer Rest}`
  ? Exclude<Name, Given> | NamesIn<Rest>
  : never;
type ValuesFor<Name extends string> = [Name] extends [never] ? unknown : { values: Values<Name> };

export type Facts = Partial<
  Omit<
    RuleFinding,
    'messageId' | 'message' | 'remedy' | 'title' | 'shortFix' | 'caution' | 'values' | 'fixIn' | 'isNew'
  >
>;

/** What `check` reports: a message, a value for each name in it, and whatever differs from the rule's defaults. */
export type Problem<Own extends Messages> = {
  [Id in keyof Own]: Facts & { messageId: Id; values?: Values } & ValuesFor<NamesIn<Own[Id][keyof Own[Id]]>> &
    (Own[Id] extends { evidence: string } ? unknown : { evidence: string });
}[keyof Own];

export interface RuleDefinition<Context, Own extends Messages>
  extends Omit<Rule, 'scope' | 'severities' | 'check'>, Pick<Facts, 'release' | 'impact' | 'path'> {
  /** `warning`, unless given. */
  severity?: RuleSeverity;
  messages: Own;
  check: (context: Context) => NoInfer<Problem<Own> | Nothing | (Problem<Own> | Nothing)[]>;
}

type AnyProblem = Facts & { messageId: string; values?: Values };
type RuleContext = Upgrade & { catalogue: Catalogue };

const SHORT_TEXTS = ['title', 'shortFix', 'caution'] as const;

const partsOf = memoize((text: string) => text.split(/( ?)\{(\w+)\}/));

/** Only the message is searched for names, so a value stays as it is. */
function fill(message: string, given: Values, values: Values = {}): string {
  const parts = partsOf(message);
  let text = parts[0] ?? '';
  for (let index = 1; index < parts.length; index += 3) {
    const name = parts[index + 1] ?? '';
    const value = name in values ? values[name] : given[name];
    if (value || value === 0) text += `${parts[index]}${value}`;
    text += text ? parts[index + 2] : parts[index + 2]?.trimStart();
  }
  return text;
}

/** It runs for every finding, where spreading objects of many shapes is slow. */
function toFinding(
  rule: Omit<RuleDefinition<never, Messages>, 'check'>,
  problem: AnyProblem,
  { installed, target, catalogue }: RuleContext,
): RuleFinding {
  const { messageId, values } = problem;
  const message = rule.messages[messageId] as Message;
  const { release = rule.release ?? null, until = null, path = rule.path ?? null, subject = null } = problem;
  const severity = problem.severity ?? message.severity ?? rule.severity ?? 'warning';
  const byRelease = release !== null && isAfter(release, target) ? 'warning' : 'blocker';
  const when = problem.window && whenSentence(problem.window);
  const given = { release, until, path, subject, installed, target, title: catalogue.title, when };
  const finding: RuleFinding = {
    messageId,
    severity: severity === 'by release' ? byRelease : severity,
    release,
    until,
    impact: problem.impact ?? message.impact ?? rule.impact ?? null,
    path,
    subject,
    message: fill(message.problem, given, values),
    evidence: message.evidence ? fill(message.evidence, given, values) : (problem.evidence ?? ''),
    remedy: fill(message.fix, given, values),
    commands: problem.commands ?? [],
    note: problem.note ?? (message.hasNote ? noteOnRule(catalogue, rule.id) : null),
  };
  for (const key of SHORT_TEXTS) {
    const text = message[key] && fill(message[key], given, values);
    if (text) finding[key] = text;
  }
  if (problem.isFixable && finding.severity === 'blocker') finding.isFixable = true;
  if (problem.earliest !== undefined) finding.earliest = problem.earliest;
  if (problem.window) finding.window = problem.window;
  if (problem.replacement) finding.replacement = problem.replacement;
  if (problem.location) finding.location = problem.location;
  if ('operator' in problem) finding.operator = problem.operator;
  // Any other value may be a user's text.
  if (values?.descendants) finding.values = { descendants: Number(values.descendants) };
  return finding;
}

function define<Context extends RuleContext, Own extends Messages>(
  definition: RuleDefinition<Context, Own>,
): Omit<Rule<Context>, 'scope'> {
  const { severity = 'warning', messages, check } = definition;
  return {
    ...definition,
    severities: [...new Set(Object.values(messages).map((message) => message.severity ?? severity))],
    check(context) {
      const reported = check(context) as AnyProblem | Nothing | (AnyProblem | Nothing)[];
      if (!reported) return [];
      const findings: RuleFinding[] = [];
      for (const problem of Array.isArray(reported) ? reported : [reported])
        if (problem) findings.push(toFinding(definition, problem, context));
      return findings;
    },
  };
}

/** A rule that checks each resource. */
export function defineRule<const Own extends Messages>(
  definition: RuleDefinition<ResourceContext, Own>,
): Rule {
  return { ...define(definition), scope: 'resource' };
}

/** A rule that checks a cluster, or a set of files, as a whole. */
export function defineSourceRule<const Own extends Messages>(
  definition: RuleDefinition<OperatorContext, Own>,
): Rule<OperatorContext> {
  return { ...define(definition), scope: 'source' };
}

/** The rules that a folder's index exports. */
export function rulesIn(index: Record<string, Rule>): Pick<OperatorChecks, 'resourceRules' | 'sourceRules'> {
  const rules = Object.values(index).sort(
    (left, right) => (left.order ?? 0) - (right.order ?? 0) || compareText(left.id, right.id),
  );
  return {
    resourceRules: rules.filter(({ scope }) => scope === 'resource'),
    sourceRules: rules.filter((rule): rule is Rule<OperatorContext> => rule.scope === 'source'),
  };
}
