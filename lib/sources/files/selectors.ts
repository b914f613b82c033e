import { RE2JS } from 're2js';
import { memoize } from '../../model/util/collections';
import { isVariable } from '../../model/util/variables';

const PLAIN_NAME = /^[\w.-]+$/;

const compile = memoize((pattern: string): RE2JS | null => {
  try {
    return RE2JS.compile(pattern);
  } catch {
    return null;
  }
});

/** Kustomize reads each part of a selector as a pattern. One that cannot be tried is taken to match. */
export function couldSelect(wanted: string | null, actual: string): boolean {
  if (wanted === null || wanted === actual) return true;
  if (PLAIN_NAME.test(wanted)) return false;
  return isVariable(wanted) || isVariable(actual) || (compile(wanted)?.matches(actual) ?? true);
}
