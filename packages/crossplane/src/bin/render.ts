import { writeYaml } from '@cluster-registration/backstage-plugin-cluster-registration-common/internal';
import { relative, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { loadConfigurations } from '../loadConfigurations';
import { KclRuntime } from '../pipeline/KclRuntime';
import type { EnvironmentConfig } from '../pipeline/types';
import { readYamlFile } from '../readYamlFile';
import { EXAMPLE_ENVIRONMENTS, exampleFiles } from '../render/exampleFiles';
import { renderFile } from '../render/renderFile';

const USAGE = `Usage: npm run render -- [FILE...] [--environment FILE]...

Prints each XR with its status, then what Crossplane composes for it at first.
Without files it renders every example, with the example environment.`;

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      environment: { type: 'string', multiple: true },
      help: { type: 'boolean' },
    },
  });
  if (values.help) {
    console.log(USAGE);
    return;
  }

  // npm runs scripts in the repository's root, and says where it was called.
  const cwd = process.env.INIT_CWD ?? process.cwd();
  const configurations = loadConfigurations();
  const examples = positionals.length === 0;
  const files = examples
    ? configurations.flatMap(({ name }) => exampleFiles(name))
    : positionals.map(file => resolve(cwd, file));
  const environmentConfigs = (
    values.environment ?? (examples ? EXAMPLE_ENVIRONMENTS : [])
  ).flatMap(file => readYamlFile<EnvironmentConfig>(resolve(cwd, file)));

  const runtime = new KclRuntime();
  try {
    for (const file of files) {
      const documents = await renderFile(file, {
        runtime,
        configurations,
        environmentConfigs,
      });
      for (const document of documents) {
        process.stdout.write(
          `---\n# ${relative(cwd, file)}\n${writeYaml(document)}`,
        );
      }
    }
  } finally {
    await runtime.close();
  }
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
