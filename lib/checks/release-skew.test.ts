import { describe, expect, it } from 'vitest';
import { releaseSkew } from './release-skew';

function check(image: string, label: string) {
  return releaseSkew.check({
    signs: [
      { from: 'image', release: image, subject: 'the Deployment in aso' },
      { from: 'crd-label', release: label, subject: '3 CRDs' },
    ],
  });
}

describe('release-skew', () => {
  it('shows both sides', () => {
    expect(check('v2.8.0', 'v2.7.0')).toMatchObject([
      {
        severity: 'warning',
        evidence: 'v2.8.0 on the image of the Deployment in aso; v2.7.0 on the label of 3 CRDs.',
      },
    ]);
  });

  it.each(['v2.15.0', 'v2.15.1'])('is silent for %s on the CRDs of v2.15.0', (image) => {
    expect(check(image, 'v2.15.0')).toEqual([]);
  });
});
