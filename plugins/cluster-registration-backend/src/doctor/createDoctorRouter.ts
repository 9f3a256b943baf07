import { NotAllowedError } from '@backstage/errors';
import {
  type DoctorCheck,
  type DoctorResponse,
  clusterRegistrationDoctorPermission as permission,
  failed,
  notRun,
  parseChoices,
} from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import type express from 'express';
import Router from 'express-promise-router';
import { oversees } from '../auth/access';
import type { Caller } from '../auth/Caller';
import { type AuthServices, identifyCaller } from '../auth/identifyCaller';
import type { TargetConfig } from '../config/readTargets';
import type { Target } from '../registry/Target';
import type { DoctorServices } from './Examination';
import { type PortalServices, examinePortal } from './examinePortal';
import { examineTarget } from './examineTarget';

type DoctorOptions = AuthServices & PortalServices & DoctorServices;

const HOW_TO_BE_ALLOWED =
  'Add your group, or service:<subject> for a token, to the target’s readers.';

function namesNobody({ access, readers }: TargetConfig): boolean {
  return access.length === 0 && readers.length === 0;
}

/** Says which targets were left out, so that no report looks whole when it is not. */
function checkTargets(asked: Target[], examined: Target[]): DoctorCheck[] {
  const id = 'targets';
  const hidden = asked.length - examined.length;
  const closed = asked.filter(({ config }) => namesNobody(config));
  if (asked.length === 0) {
    const fix = 'Add one under clusterRegistration.targets.';
    return [{ id, ...failed('No target is configured.', fix) }];
  }
  if (closed.length) {
    const message = `Nobody has access to ${closed.map(({ config }) => config.id).join(', ')}, not even to examine it.`;
    const fix = `List groups and their namespaces under access. ${HOW_TO_BE_ALLOWED}`;
    return [{ id, ...failed(message, fix) }];
  }
  const message = `You may not examine ${hidden} of the ${asked.length} targets.`;
  const fix = `${HOW_TO_BE_ALLOWED} Or examine one target at a time.`;
  return hidden ? [{ id, ...notRun(message, fix) }] : [];
}

export function createDoctorRouter(options: DoctorOptions): express.Router {
  const { registry, fleet, permissions, profileLoader } = options;

  async function admit(
    caller: Caller,
    asked: Target[],
  ): Promise<{ examined: Target[]; refusal?: string }> {
    const [{ result }] = await permissions.authorize([{ permission }], {
      credentials: caller.identity.credentials,
    });
    if (result !== 'ALLOW') {
      const refusal = `The doctor takes the permission ${permission.name}.`;
      return { examined: [], refusal };
    }
    const examined = asked.filter(({ config }) =>
      oversees(caller.identity, config),
    );
    // Until a new installation names somebody, anyone may learn just that.
    return examined.length || asked.every(({ config }) => namesNobody(config))
      ? { examined }
      : {
          examined,
          refusal: `The doctor is for a target’s readers and privileged teams, and ${caller.name} is neither. ${HOW_TO_BE_ALLOWED}`,
        };
  }

  const router = Router();
  router.get('/doctor/access', async (req, res) => {
    const { refusal } = await admit(
      await identifyCaller(req, options),
      registry.targets,
    );
    res.json({ allowed: !refusal });
  });

  router.get('/doctor', async (req, res) => {
    const caller = await identifyCaller(req, options);
    const id = parseChoices(req.query).target;
    const asked = id ? [registry.target(id)] : registry.targets;
    const { examined, refusal } = await admit(caller, asked);
    if (refusal) {
      throw new NotAllowedError(refusal);
    }
    const [checks, targets] = await Promise.all([
      examined.length
        ? examinePortal(options, profileLoader.list(), fleet.all().length > 0)
        : [],
      Promise.all(examined.map(each => examineTarget(each, options, caller))),
    ]);
    res.set('cache-control', 'no-store').json({
      checks: [...checkTargets(asked, examined), ...checks],
      targets,
    } satisfies DoctorResponse);
  });
  return router;
}
