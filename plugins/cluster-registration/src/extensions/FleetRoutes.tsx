import { Progress } from '@backstage/core-components';
import { Suspense, lazy } from 'react';
import { Route, Routes } from 'react-router-dom';
import { FleetView } from '../fleet/FleetView';
import { Pools } from '../kinds/registration/pools/Pools';
import { UnmanagedClusters } from '../kinds/registration/unmanaged/UnmanagedClusters';

const DoctorView = lazy(() =>
  import('../fleet/doctor/DoctorView').then(m => ({ default: m.DoctorView })),
);

/** The doctor lives under the fleet page, so that an app has no further route to add. */
export function FleetRoutes(): JSX.Element {
  const fleet = <FleetView unmanaged={UnmanagedClusters} pools={Pools} />;
  return (
    <Routes>
      <Route index element={fleet} />
      <Route
        path="doctor"
        element={
          <Suspense fallback={<Progress />}>
            <DoctorView />
          </Suspense>
        }
      />
      <Route path="*" element={fleet} />
    </Routes>
  );
}
