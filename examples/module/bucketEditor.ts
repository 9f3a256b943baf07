import type { FormEditor } from '@cluster-registration/backstage-plugin-cluster-registration/alpha';

export const bucketEditor: FormEditor = {
  code: 'example/bucket',
  loader: async () => ({
    Editor: (await import('./BucketInputs')).BucketInputs,
    code: (await import('./bucketCode')).bucketCode,
  }),
};
