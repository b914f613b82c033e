import { actionsIn, type Action, type Token } from '../../../model/go-template';
import { asList, type JsonObject } from '../../../model/util/json';
import { UserError } from '../../../model/util/user-error';
import type { Build } from '../build';
import { explainFailure } from '../failure';
import { ToolError } from '../tool';

export interface Execution {
  template: string;
  data: JsonObject;
}

/** The one function of Argo CD's that Sprig can spell. */
const NORMALIZE =
  '{{ define "normalize" }}{{ regexReplaceAll "[^-a-z0-9.]" (lower .) "-" | trunc 253 | trimAll "-." }}{{ end }}';
const RESULTS = `texts:{{ range .Values.all }}
- {{ include .name .data | b64enc | quote }}{{ end }}`;

function continuesChain({ type, followsSpace }: Token): boolean {
  return type === 'field' && !followsSpace;
}

/** Tokens, with the fields of `.a.b` or `$x.a` joined to what they follow. */
export function operandsOf({ tokens }: Action): [Token, ...Token[]][] {
  const operands: [Token, ...Token[]][] = [];
  for (const token of tokens.slice(0, -1)) {
    const last = operands.at(-1);
    if (last && continuesChain(token) && /^(field|variable)$/.test(last[0].type)) last.push(token);
    else operands.push([token]);
  }
  return operands;
}

/** Helm fails on `.a.b` where `a` is absent and Argo CD does not. Both pass `(.a).b`. */
function forHelm(action: Action): string {
  if (action.failure || action.tokens.length === 0) return action.text;
  const operands = operandsOf(action).map(([first, ...fields], index, all) => {
    if (continuesChain(first) && all[index - 1]?.[0].text === ')')
      return [first, ...fields].map(({ text }) => text).join('');
    const start = first.text === 'normalize' ? 'include "normalize"' : first.text;
    return (first.followsSpace ? ' ' : '') + fields.reduce((all, { text }) => `(${all})${text}`, start);
  });
  return `${/^\{\{-\s/.test(action.text) ? '{{- ' : '{{ '}${operands.join('')}${action.tokens.at(-1)?.text}`;
}

/** The dot keeps a last `{` or a trim from reaching what follows. */
function definitionOf(template: string, index: number): string {
  let [text, end] = ['', 0];
  for (const action of actionsIn(template)) {
    text += template.slice(end, action.offset) + forHelm(action);
    end = action.offset + action.text.length;
  }
  return `{{ define "t${index}" }}${text}${template.slice(end)}.{{ end }}`;
}

/** Go's own engine with Sprig, as Helm has it, in one run for all. */
export async function execute(executions: Execution[], build: Build): Promise<string[]> {
  if (executions.length === 0) return [];
  const templates = [...new Set(executions.map(({ template }) => template))];
  const all = executions.map(({ template, data }) => ({ name: `t${templates.indexOf(template)}`, data }));
  const files = new Map([
    ['chart/Chart.yaml', JSON.stringify({ apiVersion: 'v2', name: 'template', version: '0.0.0' })],
    ['chart/values.yaml', JSON.stringify({ all })],
    ['chart/templates/_all.tpl', [NORMALIZE, ...templates.map(definitionOf)].join('\n')],
    ['chart/templates/results.yaml', RESULTS],
  ]);
  try {
    const [output] = await build.run({ tool: 'helm', args: ['template', './chart'], files });
    return asList(output?.value.texts).map((text) =>
      Buffer.from(String(text), 'base64').toString().slice(0, -1),
    );
  } catch (error) {
    if (!(error instanceof ToolError)) throw error;
    const cause = explainFailure(error, () => undefined).message.replace(/\. Its own message.*/, '');
    throw new UserError(
      `Its Go template was run by Helm, and ${cause}. For details, run: argocd appset generate FILE`,
    );
  }
}
