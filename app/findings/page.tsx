import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Findings' };

export { FindingsPage as default } from '@/components/findings/findings-page';
