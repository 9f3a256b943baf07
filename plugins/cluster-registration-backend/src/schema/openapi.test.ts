import SwaggerParser from '@apidevtools/swagger-parser';
import { cloneDeep } from 'lodash';
import { readFileSync } from 'node:fs';
import {
  checkExchange,
  description,
} from '../__testUtils__/openapi/checkExchange';
import { generateRequestTypes } from '../__testUtils__/openapi/generateRequestTypes';
import { generateSchemas } from '../__testUtils__/openapi/generateSchemas';

it('is valid OpenAPI 3.1', async () => {
  const parsed = await SwaggerParser.validate(cloneDeep(description), {
    resolve: { external: false },
  });
  expect(parsed.openapi).toBe('3.1.0');
});

it('has the schemas of today’s types: if not, run `npm run openapi`', () => {
  expect(description.components.schemas).toEqual(generateSchemas(description));
});

it('has the types of today’s request schemas: if not, run `npm run openapi`', () => {
  // Prettier lays the files out, and leads a long union with a bar.
  const unformatted = text => text.replace(/\s/g, '').replaceAll('(|', '(');
  for (const [path, source] of generateRequestTypes()) {
    expect(unformatted(readFileSync(path, 'utf8'))).toBe(unformatted(source));
  }
});

describe('the check of the suites’ traffic', () => {
  const sound = {
    method: 'POST',
    url: '/changes/plans',
    body: { resources: ['a/b/c/d'] },
    status: 200,
    answer: { items: [], findings: [], previewDigest: 'a', diffs: [] },
  };
  const error = {
    error: { name: 'InputError', message: 'No.' },
    request: { method: 'POST', url: sound.url },
    response: { statusCode: 400 },
  };

  it('passes a sound exchange, and a wrong request that was refused', () => {
    expect(checkExchange(sound)).toEqual([]);
    expect(
      checkExchange({ ...sound, body: { a: 1 }, status: 400, answer: error }),
    ).toEqual([]);
  });

  it.each([
    [{ url: '/changes/drafts' }, 'the route is not described'],
    [{ method: 'PUT' }, 'the route is not described'],
    [{ status: 500, answer: error }, 'the status 500 is not described'],
    [{ url: `${sound.url}?force=1` }, "the query's force"],
    [{ body: { resources: 'a' } }, 'request/resources must be array'],
    [{ body: { force: true } }, '"force"'],
    [{ answer: { ...sound.answer, diffs: undefined } }, "property 'diffs'"],
    [{ answer: { ...sound.answer, batches: [] } }, '"batches"'],
    [{ status: 400, answer: { ...error, error: {} } }, "property 'name'"],
  ])('fails %j', (departure, words) => {
    expect(checkExchange({ ...sound, ...departure }).join()).toContain(words);
  });
});
