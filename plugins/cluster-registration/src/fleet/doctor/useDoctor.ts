import { useApi } from '@backstage/core-plugin-api';
import { kubernetesApiRef } from '@backstage/plugin-kubernetes-react';
import {
  type DoctorResponse,
  examineProxy,
  formatResourceRef,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { useState } from 'react';
import { useBackendQuery } from '../../api/useBackendQuery';

type DoctorRun = {
  running: boolean;
  /** The backend's checks come first, and each target's proxy is added to them. */
  report?: DoctorResponse;
  error?: Error;
  runAgain(): void;
};

/** Runs the checks on mounting. */
export function useDoctor(): DoctorRun {
  const kubernetes = useApi(kubernetesApiRef);
  const [round, setRound] = useState(0);
  const [partial, setPartial] = useState<DoctorResponse>();
  const { current, loading, error } = useBackendQuery(
    ['doctor', round],
    async (api, signal) => {
      let report = await api.runDoctor(undefined, signal);
      // One at a time, as each watch holds one of the browser's six connections.
      for (const target of report.targets) {
        signal.throwIfAborted();
        setPartial(report);
        const own = await examineProxy(
          target.proxy,
          (path, init) =>
            kubernetes.proxy({
              clusterName: target.proxy.cluster,
              path,
              init: {
                ...init,
                cache: 'no-store',
                signal: AbortSignal.any([init.signal, signal]),
              },
            }),
          ref => api.createViewerToken(formatResourceRef(ref), signal),
        );
        const targets = report.targets.map(each =>
          each === target
            ? { ...each, checks: [...each.checks, ...own] }
            : each,
        );
        report = { ...report, targets };
      }
      return report;
    },
  );
  return {
    running: loading,
    report: loading ? partial : current,
    error,
    runAgain() {
      setPartial(undefined);
      setRound(round + 1);
    },
  };
}
