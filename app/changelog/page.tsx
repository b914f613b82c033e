import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Versions' };

export { ChangelogPage as default } from '@/components/changelog/changelog-page';
