export { Explorer as default } from '@/components/tree/explorer';
