import { runCli } from './runCli';

runCli(process.argv.slice(2), {
  env: process.env,
  print: text => process.stdout.write(`${text}\n`),
  report: text => process.stderr.write(`${text}\n`),
}).then(exitCode => {
  process.exitCode = exitCode;
});
