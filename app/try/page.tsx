import type { Metadata } from 'next';

export const metadata: Metadata = { title: 'Try a manifest' };

export { ManifestPage as default } from '@/components/manifest/manifest-page';
