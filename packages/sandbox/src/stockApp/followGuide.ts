import { mergeWith } from 'lodash';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import { inCheckout } from '../checkout';
import { applyDiff } from './applyDiff';
import { type Block, installGuide } from './installGuide';
import { runInApp } from './runInApp';
import type { StockApp } from './StockApp';

/** The sections of docs/install.md, in its order, by what has to be there for them. */
export const GUIDE_STAGES = {
  /** Needs `npm run pack`. */
  install: ['Packages', 'Backend', 'Frontend', 'App configuration'],
  build: ['Build'],
  /** Needs `KUBECONFIG`. */
  cluster: ['The cluster'],
  /** Needs the running app, and the variables that it has. */
  check: ['Check'],
};

/** The same for docs/extending.md. */
export const MODULE_STAGES = {
  module: ['Install the example'],
  /** Needs `KUBECONFIG`. */
  moduleCluster: ['Try it'],
};

const STAGES = { ...GUIDE_STAGES, ...MODULE_STAGES };

function edited(source: string, { language, text }: Block): string {
  if (language === 'diff') {
    return applyDiff(source, text);
  }
  const merged = mergeWith(parse(source), parse(text), (had, added) =>
    Array.isArray(had) ? [...had, ...added] : undefined,
  );
  return stringify(merged);
}

/**
 * Does what the code blocks of those pages say: runs the commands, and makes the edits.
 * Resolves to the variables that its reader's shell then has.
 */
export async function followGuide(
  app: StockApp,
  stage: keyof typeof STAGES,
  variables: NodeJS.ProcessEnv = {},
): Promise<NodeJS.ProcessEnv> {
  const guide = installGuide(
    app.frontend,
    stage in MODULE_STAGES ? 'docs/extending.md' : undefined,
  );
  const exported = `${app.folder}.variables`;
  let shell = { CHECKOUT: inCheckout(), ...variables };
  for (const block of STAGES[stage].flatMap(name => guide.get(name)!)) {
    if (block.file) {
      const file = join(app.folder, block.file);
      writeFileSync(file, edited(readFileSync(file, 'utf8'), block));
    } else {
      const save = `node -p 'JSON.stringify(process.env)' > "$EXPORTED"`;
      await runInApp(app, block.text + save, { ...shell, EXPORTED: exported });
      shell = JSON.parse(readFileSync(exported, 'utf8'));
      rmSync(exported);
    }
  }
  return shell;
}
