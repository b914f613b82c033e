import { describe, expect, it } from 'vitest';
import { inGroup } from '../../../test/support/fixtures';
import { brief, manifestReport } from '../../../test/support/reports';

describe('field-required', () => {
  it.each([
    [{}, ['blocker field-required v2.13.0 spec.sku']],
    [{ sku: null }, ['blocker field-required v2.13.0 spec.sku']],
    [{ sku: { name: 'Premium_P1' } }, []],
  ])('a replica with %j', (spec, expected) => {
    expect(brief(manifestReport(inGroup('signalrservice/v1api20240301/Replica', 'east', spec)))).toEqual(
      expected,
    );
  });

  it("is silent when the field's parent is not set", () => {
    expect(brief(manifestReport(inGroup('machinelearningservices/v1api20210701/Workspace', 'ml')))).toEqual(
      [],
    );
  });
});
