import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Catalogue' };

export { CataloguePage as default } from '@/components/catalogue/catalogue-page';
