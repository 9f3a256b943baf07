// What `npm run fault` runs.
import { faultCommand } from '../faults/faultCommand';
import { FAULTS_ADDRESS_FILE } from '../faults/serveFaults';

faultCommand(process.argv.slice(2), FAULTS_ADDRESS_FILE).then(
  ({ exitCode, text }) => {
    (exitCode ? console.error : console.log)(text);
    process.exitCode = exitCode;
  },
);
