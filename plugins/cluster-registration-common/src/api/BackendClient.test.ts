import { errorAt } from '../engine/findings/findings';
import { BackendClient } from './BackendClient';

it('throws a refusal with findings that can be passed on whole', async () => {
  const findings = [errorAt('spec.a', 'wrong', 'It is wrong.', 'Mend it.')];
  const body = {
    error: { name: 'InputError', message: 'Refused.', findings },
    response: { statusCode: 400 },
  };
  const client = new BackendClient(async () =>
    Response.json(body, { status: 400 }),
  );
  const error = await client.listProfiles().catch(thrown => thrown);
  expect(error).toMatchObject({ name: 'InputError', message: 'Refused.' });
  expect(JSON.parse(JSON.stringify(error.findings))).toEqual(findings);
});
