import type { JsonObject } from '@backstage/types';
import { quote, suggest } from '../../engine/findings/findings';
import type { ExtensionConfig } from './types';

type Expansion = { external: JsonObject } | { problem: string; hint?: string };

/** The field for each hook. */
export function hookFields(
  apiVersion: string,
): Record<
  'GeneratePatches' | 'ValidateTopology' | 'DiscoverVariables',
  string
> {
  const old = apiVersion.endsWith('/v1beta1');
  return {
    GeneratePatches: old ? 'generateExtension' : 'generatePatchesExtension',
    ValidateTopology: old ? 'validateExtension' : 'validateTopologyExtension',
    DiscoverVariables: 'discoverVariablesExtension',
  };
}

export function dotProblem(handler: string): string | undefined {
  return handler.split('.').length === 2
    ? undefined
    : `${quote(handler)} is not of the form <handler>.<ExtensionConfig>. Neither half may hold a dot, as Cluster API splits the name there.`;
}

/** Turns `{ extension: NAME }` into the handlers that the ExtensionConfig has discovered. A field that is written out wins. */
export function expandExtension(
  { extension, ...written }: JsonObject,
  apiVersion: string,
  configs: ExtensionConfig[],
): Expansion {
  const name = String(extension);
  const config = configs.find(({ metadata }) => metadata.name === name);
  if (!config) {
    return {
      problem: `There is no ExtensionConfig ${quote(name)}.`,
      hint: name.includes('.')
        ? 'Name the ExtensionConfig alone, without a handler and a dot before it.'
        : suggest(
            name,
            configs.map(({ metadata }) => metadata.name),
          ),
    };
  }
  const { handlers = [] } = config.status ?? {};
  if (handlers.length === 0) {
    return {
      problem: `The ExtensionConfig ${quote(name)} has discovered no handlers.`,
      hint: 'See its condition Discovered.',
    };
  }

  const fields = hookFields(apiVersion);
  const external = { ...written };
  for (const [hook, field] of Object.entries(fields).filter(
    ([, each]) => !(each in written),
  )) {
    const names = handlers
      .filter(({ requestHook }) => requestHook.hook === hook)
      .map(handler => handler.name);
    if (names.length > 1) {
      return {
        problem: `The ExtensionConfig ${quote(name)} has ${names.length} handlers for ${hook}: ${names.join(', ')}.`,
        hint: `Choose one with ${field}, beside extension.`,
      };
    }
    const problem = names.length > 0 && dotProblem(names[0]);
    if (problem) {
      return { problem, hint: 'Have the extension rename that handler.' };
    }
    if (names.length > 0) {
      external[field] = names[0];
    }
  }
  return external[fields.GeneratePatches] || external[fields.ValidateTopology]
    ? { external }
    : {
        problem: `The ExtensionConfig ${quote(name)} has no handler for GeneratePatches or ValidateTopology, and a patch needs one.`,
      };
}
