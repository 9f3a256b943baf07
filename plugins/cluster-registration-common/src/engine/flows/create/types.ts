import type { Finding } from '../../findings/Finding';
import type { ResourceRef } from '../../fleet/ResourceRef';
import type { Proposal } from '../../fleet/types';
import type { Manifest } from '../../manifest/types';
import type { Description } from '../../profile/hooks/Description';
import type { Impact } from '../../status/argoCd/impact/types';

/**
 * What a request comes to before the fleet is looked at.
 *
 * @public
 */
export type Draft = {
  ref: ResourceRef;
  manifest: Manifest;
  file: { path: string; content: string };
  findings: Finding[];
  /** Absent while the manifest is too wrong to describe. */
  description?: Description;
  /** What Argo CD will do for the new cluster. Only the backend knows it. */
  impact?: Impact;
};

export type Plan = Draft &
  (
    | { action: 'refuse'; proposal?: undefined }
    | { action: 'create'; proposal?: undefined }
    | { action: 'update'; proposal: Proposal }
    /** Without a proposal, the same manifest is merged already. */
    | { action: 'none'; proposal?: Proposal }
  );
