import type { Manifest } from '@cluster-registration/backstage-plugin-cluster-registration-common';
import { runPipeline } from '../pipeline/runPipeline';
import type { PipelineRequest } from '../pipeline/types';
import { readYamlFile } from '../readYamlFile';
import type { Configuration } from '../types';
import { admit } from '../xrd/admit';

type RenderFileOptions = Pick<
  PipelineRequest,
  'runtime' | 'environmentConfigs'
> & {
  configurations: Configuration[];
};

/** Each XR of a file with its status, followed by its composed resources. */
export async function renderFile(
  file: string,
  options: RenderFileOptions,
): Promise<object[]> {
  const documents: object[] = [];
  for (const xr of readYamlFile<Manifest>(file)) {
    try {
      documents.push(...(await renderXr(xr, options)));
    } catch (cause) {
      throw new Error(`${file}: ${(cause as Error).message}`, { cause });
    }
  }
  if (documents.length === 0) throw new Error(`${file} holds no resource.`);
  return documents;
}

async function renderXr(
  written: Manifest,
  { configurations, ...request }: RenderFileOptions,
): Promise<object[]> {
  const kinds = configurations.map(({ xrd }) => xrd.spec.names.kind);
  if (!kinds.includes(written.kind)) {
    throw new Error(
      `The kind is ${written.kind ?? 'missing'}. Expected ${kinds.join(' or ')}.`,
    );
  }
  const { xrd, composition } = configurations[kinds.indexOf(written.kind)];
  const xr = admit(written, xrd);
  const { resources, status, conditions } = await runPipeline({
    ...request,
    composition,
    xr,
  });
  const { apiVersion, kind, metadata } = xr;
  return [
    { apiVersion, kind, metadata, status: { ...status, conditions } },
    ...Object.values(resources).map(({ resource }) => resource),
  ];
}
