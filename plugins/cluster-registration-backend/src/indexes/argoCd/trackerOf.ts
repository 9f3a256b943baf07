import type { Metadata } from '@cluster-registration/backstage-plugin-cluster-registration-common';

/** The name of the Application that applied a resource. Its namespace may stand before it, with an underscore. */
export function trackerOf({ annotations }: Metadata): string | undefined {
  const id = annotations?.['argocd.argoproj.io/tracking-id'];
  return id?.split(':')[0].split('_').pop();
}
