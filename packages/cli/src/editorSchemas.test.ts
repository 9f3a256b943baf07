import { BUILT_IN_PROFILES } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import Ajv from 'ajv';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { CHECKOUT } from './__testUtils__/files';

const read = path => parse(readFileSync(join(CHECKOUT, path), 'utf8'));

describe.each(BUILT_IN_PROFILES.map(({ id }) => id))('schemas/%s.json', id => {
  const example = name =>
    read(`packages/crossplane/${id}/examples/${name}.yaml`);
  function errorsIn(manifest) {
    const ajv = new Ajv({ allowUnionTypes: true, validateFormats: false });
    ajv.validate(read(`schemas/${id}.json`), manifest);
    return ajv.errors;
  }

  it.each(['xr-min', 'xr', 'xr-max'])('accepts the example %s', name => {
    expect(errorsIn(example(name))).toBeNull();
  });

  it('refuses an unknown field and a wrong name', () => {
    const manifest = example('xr');
    expect(
      errorsIn({ ...manifest, spec: { ...manifest.spec, lables: {} } }),
    ).toMatchObject([{ params: { additionalProperty: 'lables' } }]);
    expect(
      errorsIn({ ...manifest, metadata: { name: 'Edge_1' } }),
    ).toMatchObject([{ instancePath: '/metadata/name' }]);
  });
});
