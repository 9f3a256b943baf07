import type { JsonObject } from '@backstage/types';
import type {
  Manifest,
  Xrd,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

export type {
  Crd,
  PrinterColumn,
  Xrd,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';

export type PipelineStep = {
  step: string;
  functionRef: { name: string };
  input?: JsonObject;
};

export type Composition = Required<
  Manifest<{
    compositeTypeRef: { apiVersion: string; kind: string };
    mode: 'Pipeline';
    pipeline: PipelineStep[];
  }>
>;

/** One Crossplane package, named after its folder. */
export type Configuration = {
  name: string;
  xrd: Xrd;
  composition: Composition;
};
