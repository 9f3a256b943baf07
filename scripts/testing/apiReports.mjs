// Compares each plugin's API reports with the declarations that tsc last wrote.
// With --write it replaces them. Backstage's repo-tools cannot leave out an
// entry point such as /internal, so this calls the API Extractor behind it.
import {
  CompilerState,
  Extractor,
  ExtractorConfig,
  ExtractorLogLevel,
} from '@microsoft/api-extractor';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join, relative } from 'node:path';
import { root, tools } from '../lib/paths.mjs';
import { listWorkspaces } from '../lib/workspaces.mjs';
import { isSameReport } from './isSameReport.mjs';

const SOURCE = /\.tsx?$/;
const write = process.argv.includes('--write');

const entryPoints = listWorkspaces()
  .filter(({ folder }) => folder.startsWith(join(root, 'plugins')))
  .flatMap(({ folder, exports = { '.': 'src/index.ts' } }) =>
    Object.entries(exports)
      .filter(
        ([mount, source]) => mount !== './internal' && SOURCE.test(source),
      )
      .map(([mount, source]) => ({
        folder,
        mount,
        types: join(
          root,
          'dist-types',
          relative(root, folder),
          source.replace(SOURCE, '.d.ts'),
        ),
      })),
  );

// Loads only what the entry points import.
const tsconfig = {
  extends: join(root, 'tsconfig.json'),
  files: [],
  include: [],
  compilerOptions: { types: [] },
};

/** @param {(typeof entryPoints)[number]} entryPoint */
function configure({ folder, mount, types }) {
  const refuse = { default: { logLevel: ExtractorLogLevel.Error } };
  return ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(folder, 'package.json'),
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: types,
      compiler: { overrideTsconfig: tsconfig },
      apiReport: {
        enabled: true,
        reportFileName: mount === '.' ? 'report' : `report-${basename(mount)}`,
        reportFolder: folder,
        reportTempFolder: join(tools, 'api-reports', basename(folder)),
      },
      newlineKind: 'lf',
      // Such as an export with no release tag, or one that needs a type which is not exported.
      messages: {
        extractorMessageReporting: {
          ...refuse,
          // In a checkout, one of our packages imports another's source.
          'ae-wrong-input-file-type': { logLevel: ExtractorLogLevel.None },
        },
        tsdocMessageReporting: refuse,
      },
    },
  });
}

/** @param {string} problem */
function fail(problem) {
  console.error(problem);
  process.exitCode = 1;
}

const configs = entryPoints.map(configure);
const compilerState = CompilerState.create(configs[0], {
  additionalEntryPoints: configs.map(each => each.mainEntryPointFilePath),
});

for (const config of configs) {
  Extractor.invoke(config, {
    compilerState,
    messageCallback(message) {
      message.handled = true;
      if (message.logLevel === ExtractorLogLevel.Error) {
        fail(message.formatMessageWithLocation(root));
      }
    },
  });
  const path = config.reportFilePath;
  const report = relative(root, path);
  const fresh = readFileSync(config.reportTempFilePath, 'utf8');
  if (fresh.includes("/internal'")) {
    fail(
      `${report} would promise a type from /internal. Import it from the main entry point.`,
    );
  } else if (
    existsSync(path) &&
    isSameReport(readFileSync(path, 'utf8'), fresh)
  ) {
    continue;
  } else if (write) {
    writeFileSync(path, fresh);
    console.log(`Wrote ${report}`);
  } else {
    fail(
      `${report} is stale. Run \`npm run api-reports\`, and check that the difference breaks nobody.`,
    );
  }
}
