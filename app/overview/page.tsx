import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Overview' };

export { OverviewPage as default } from '@/components/overview/overview-page';
