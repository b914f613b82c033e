import { actionsIn, fillActions, type Action } from '../../model/go-template';
import { splitLines } from '../../model/util/lines';

const VARIABLE = /\$\{[^{}\n]*\}/g;
const YAML_COMMENT = /(?<=^|\s)#.*/g;
const HELM_ACTION = /\.(?:Values|Release|Chart|Files|Capabilities)\b|^\{\{-?\s*(?:include|tpl)\s/;
const YTT_CODE = /^(?:[^#"']*[:-] +)?#@(?: |[a-z]+\/[a-z]|(?:if|for)\b)/;

function someAction(text: string, holds: (action: Action) => boolean): boolean {
  for (const action of actionsIn(text)) if (action.type !== 'unclosed' && holds(action)) return true;
  return false;
}

/** The text at the same offsets, less the comments of Go and of YAML. */
export function withoutComments(text: string): string {
  return fillActions(text, { comment: ' ' }).replace(YAML_COMMENT, (comment) => ' '.repeat(comment.length));
}

/** A plain manifest may well mention an action in a comment. */
export function hasActions(text: string, holds: (action: Action) => boolean = () => true): boolean {
  return text.includes('{{') && someAction(text.replace(YAML_COMMENT, ''), holds);
}

/** Alert rules and API Management policies use the same braces for ends of their own. */
export function hasHelmActions(text: string): boolean {
  return hasActions(text, (action) => HELM_ACTION.test(action.text));
}

export function definesTemplates(text: string): boolean {
  return someAction(text, ({ tokens }) => tokens[0]?.text === 'define');
}

/** The text with each placeholder as one plain word of its length. Null if an action could add or leave out lines. */
export function outlineOf(text: string): string | null {
  const addsLines = (action: Action): boolean =>
    action.type === 'silent' || /\n|indent|toYaml/.test(action.text);
  if (/^[ \t]*\{\{/m.test(text) || someAction(text, addsLines)) return null;
  return fillActions(text, { comment: 'x', printing: 'x' }).replace(VARIABLE, ({ length }: string) =>
    'x'.repeat(length),
  );
}

/** Whether it prints something at the left margin that it takes from elsewhere, such as a whole object. */
export function printsUnseenText(text: string): boolean {
  return splitLines(fillActions(text, { comment: ' ', silent: ' ' })).some(
    (line) => /^\s*\{\{/.test(line) && !/indent\s+[1-9]/.test(line),
  );
}

/** ytt's code stands in comments, so its templates parse. One that a block of text merely carries does not count. */
export function isYttTemplate(text: string): boolean {
  if (!text.includes('#@')) return false;
  let blockColumn = Infinity;
  return splitLines(text).some((line) => {
    const column = line.search(/\S/);
    if (column < 0 || column > blockColumn) return false;
    blockColumn = /[:-] [|>][-+\d]{0,2}$/.test(line.trimEnd()) ? column : Infinity;
    return YTT_CODE.test(line.trimStart());
  });
}
