import { Progress } from '@backstage/core-components';
import { Suspense, lazy } from 'react';
import { Route, Routes } from 'react-router-dom';
import { FleetView } from './FleetView';

const DoctorView = lazy(() =>
  import('./doctor/DoctorView').then(m => ({ default: m.DoctorView })),
);

/** The doctor lives under the fleet page, so that an app has no further route to add. */
export function FleetRoutes(): JSX.Element {
  return (
    <Routes>
      <Route index element={<FleetView />} />
      <Route
        path="doctor"
        element={
          <Suspense fallback={<Progress />}>
            <DoctorView />
          </Suspense>
        }
      />
      <Route path="*" element={<FleetView />} />
    </Routes>
  );
}
