import {
  type Composition,
  KclRuntime,
  type Xrd,
} from '@cluster-registration/crossplane';
import { Simulator } from '../../controller/Simulator';
import { startController } from '../../controller/startController';
import { KINDS } from '../../kubernetes/kinds';
import { KubernetesClient } from '../../kubernetes/KubernetesClient';
import type { Composite } from './composedResources';
import { reconcileComposite } from './reconcileComposite';
import { reconcileObject } from './reconcileObject';
import { reconcileXrd } from './reconcileXrd';
import { reconcileUsage } from './usages';

// Admission policies know Crossplane by this name. The group stands in for its roles.
const CROSSPLANE = {
  user: 'system:serviceaccount:crossplane-system:crossplane',
  groups: ['system:masters'],
};

/** Plays Crossplane, for the kind of each Composition, and provider-kubernetes. */
export function composeSimulator(options: {
  kubernetes: KubernetesClient;
  compositions: Composition[];
  logDirectory: string;
}): Simulator {
  const { kubernetes: client, compositions, logDirectory } = options;
  const crossplane = new KubernetesClient({
    ...client.connection,
    actAs: CROSSPLANE,
  });
  return new Simulator('compose', logDirectory, (log, teardown) => {
    const runtime = new KclRuntime();
    teardown.add(() => runtime.close());
    for (const composition of compositions) {
      teardown.adopt(
        startController<Composite>({
          client: crossplane,
          kind: composition.spec.compositeTypeRef,
          log,
          reconcile: (xr, context) =>
            reconcileComposite(
              xr,
              { runtime, defaultComposition: composition.metadata.name },
              context,
            ),
        }),
      );
    }
    const composed = compositions.map(({ spec }) => spec.compositeTypeRef.kind);
    teardown.adopt(
      startController<Xrd>({
        client,
        kind: KINDS.xrd,
        log,
        async reconcile(xrd) {
          if (composed.includes(xrd.spec.names.kind)) {
            await reconcileXrd(xrd, client);
          }
        },
      }),
    );
    teardown.adopt(
      startController({
        client,
        kind: KINDS.object,
        log,
        reconcile: reconcileObject,
      }),
    );
    teardown.adopt(
      startController({
        client: crossplane,
        kind: KINDS.usage,
        log,
        reconcile: reconcileUsage,
      }),
    );
  });
}
