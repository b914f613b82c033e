import { describe, expect, it } from 'vitest';
import { brief } from '../../../../test/support/reports';
import { instance, template, templateReport } from '../../../../test/support/template-operator';

describe('alpha-api', () => {
  it('is one note, however many objects there are', () => {
    expect(brief(templateReport([template(''), instance()]), 'alpha-api')).toEqual([
      'info alpha-api null null',
    ]);
  });

  it('is silent where nothing uses the API', () => {
    expect(brief(templateReport([]), 'alpha-api')).toEqual([]);
  });
});
