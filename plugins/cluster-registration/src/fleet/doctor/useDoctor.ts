import { useApi } from '@backstage/core-plugin-api';
import { kubernetesApiRef } from '@backstage/plugin-kubernetes-react';
import {
  type DoctorResponse,
  examineProxy,
  formatResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { useEffect, useState } from 'react';
import { clusterRegistrationApiRef } from '../../api/ClusterRegistrationApi';

export type Examination = {
  running: boolean;
  /** The backend's checks come first, and each target's proxy is added to them. */
  report?: DoctorResponse;
  error?: Error;
};

/** Runs the checks on mounting, and again on each call of the function. */
export function useDoctor(): [Examination, () => void] {
  const api = useApi(clusterRegistrationApiRef);
  const kubernetes = useApi(kubernetesApiRef);
  const [round, setRound] = useState(0);
  const [state, setState] = useState<Examination>({ running: true });

  useEffect(() => {
    const stop = new AbortController();
    const show = (next: Examination): unknown =>
      stop.signal.aborted || setState(next);
    async function run(): Promise<void> {
      show({ running: true });
      let report = await api.get<DoctorResponse>('/doctor', stop.signal);
      // One at a time, as each watch holds one of the browser's six connections.
      for (const target of report.targets) {
        show({ running: true, report });
        const own = await examineProxy(
          target.proxy,
          (path, init) =>
            kubernetes.proxy({
              clusterName: target.proxy.cluster,
              path,
              init: {
                ...init,
                cache: 'no-store',
                signal: AbortSignal.any([init.signal, stop.signal]),
              },
            }),
          ref =>
            api.post(
              `/resources/${formatResourceRef(ref)}/token`,
              {},
              stop.signal,
            ),
        );
        const targets = report.targets.map(each =>
          each === target
            ? { ...each, checks: [...each.checks, ...own] }
            : each,
        );
        report = { ...report, targets };
      }
      show({ running: false, report });
    }
    run().catch((error: Error) => show({ running: false, error }));
    return () => stop.abort();
  }, [api, kubernetes, round]);

  return [state, () => setRound(round + 1)];
}
