import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';

/** Every rule runs. The pages have no frames, so axe needs no second page, and it need not describe what passes. */
export async function violationsOn(page: Page) {
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
  const { violations } = await axe.analyze();
  return violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(' ')}`);
}
