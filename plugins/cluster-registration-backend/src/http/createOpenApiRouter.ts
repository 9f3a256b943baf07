import { resolvePackagePath } from '@backstage/backend-plugin-api';
import type express from 'express';
import Router from 'express-promise-router';
import { mapKeys, once } from 'lodash';
import { readFile } from 'node:fs/promises';
import { parse } from 'yaml';

export const OPENAPI_FILE = resolvePackagePath(
  '@cluster-registration/backstage-plugin-cluster-registration-backend',
  'src/schema/openapi.yaml',
);

/** Serves the description as Backstage's own plugins do, with whole paths, so that the catalog can merge them. */
export function createOpenApiRouter(): express.Router {
  const read = once(async () => parse(await readFile(OPENAPI_FILE, 'utf8')));
  return Router().get('/openapi.json', async (req, res) => {
    const description = await read();
    res.json({
      ...description,
      servers: [{ url: '/' }],
      paths: mapKeys(description.paths, (_, path) => `${req.baseUrl}${path}`),
    });
  });
}
