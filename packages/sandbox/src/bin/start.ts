// What `npm start` runs once everything is installed and the ports are checked.
import { renameSync, rmSync, writeFileSync } from 'node:fs';
import { inCheckout } from '../checkout';
import { FAULTS_ADDRESS_FILE, serveFaults } from '../faults/serveFaults';
import type { Sandbox } from '../Sandbox';
import { startSandbox } from '../startSandbox';
import { welcome } from './welcome';

const stateFile = inCheckout('.sandbox/state.json');
let sandbox: Sandbox | undefined;
let ending = false;

function port(variable: string): number | undefined {
  return Number(process.env[variable]) || undefined;
}

/** Servers that are still starting need no stopping: they cannot outlive this process. */
async function end(exitCode: number, message: string): Promise<void> {
  if (ending) {
    return;
  }
  ending = true;
  rmSync(stateFile, { force: true });
  console.error(`\n${message}`);
  await sandbox?.stop().catch(error => console.error(error.message));
  process.exit(exitCode);
}

async function main(): Promise<void> {
  process.on('exit', () => rmSync(stateFile, { force: true }));
  // `disconnect` means that the script that started us was killed.
  for (const event of ['SIGINT', 'SIGTERM', 'SIGHUP', 'disconnect']) {
    process.on(event, () => end(0, 'Stopping the sandbox.'));
  }

  sandbox = await startSandbox({
    directory: inCheckout('.sandbox'),
    argoCd: true,
    ports: {
      portal: port('PORTAL_PORT'),
      gitea: port('GITEA_PORT'),
      kubernetes: port('KUBE_API_PORT'),
    },
    onProgress: step => console.error(`${step} ...`),
    onCrash: error => end(1, `${error.message}\n\nStopping the sandbox.`),
  });

  const faults = await serveFaults(sandbox);
  writeFileSync(FAULTS_ADDRESS_FILE, faults.url, { mode: 0o600 });
  process.on('exit', () => rmSync(FAULTS_ADDRESS_FILE, { force: true }));

  // Renamed into place, so that whoever waits for it never reads half of it.
  const draft = `${stateFile}.new`;
  writeFileSync(draft, `${JSON.stringify(sandbox.state, null, 2)}\n`, {
    mode: 0o600,
  });
  renameSync(draft, stateFile);
  console.log(welcome(sandbox));
}

main().catch(error => end(1, error.message));
