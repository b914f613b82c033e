import { INSTANCE, MARKS, OPERATOR_NAME } from './template/keys';

/** The operators that write ASO objects, with the keys under which those name their writer. */
export const WRITING_OPERATORS = [
  {
    mark: { tool: OPERATOR_NAME, ...INSTANCE, name: MARKS.instanceName, namespace: MARKS.instanceNamespace },
    safeKeys: Object.values(MARKS),
    groupSuffix: 'stakater.com',
  },
] as const;

export const OPERATOR_TOOLS = WRITING_OPERATORS.map(({ mark }) => mark.tool);
