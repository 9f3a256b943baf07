const OLDEST_NODE = 20;

/**
 * Why these scripts cannot run on a machine, if they cannot.
 *
 * @param {string} platform
 * @param {string} arch
 * @param {string} nodeVersion such as `v20.1.0`
 * @returns {string | undefined}
 */
export function hostProblem(platform, arch, nodeVersion) {
  if (platform !== 'linux') {
    const way = platform === 'win32' ? 'WSL 2' : 'a Linux container or VM';
    return `The sandbox needs Linux, and this is ${platform}. Clone the project inside ${way}.`;
  }
  if (arch !== 'x64' && arch !== 'arm64') {
    return `The sandbox needs an x64 or arm64 processor, and this is ${arch}.`;
  }
  if (parseInt(nodeVersion.slice(1), 10) < OLDEST_NODE) {
    return `Node ${OLDEST_NODE} or later is needed, and this is ${nodeVersion}.`;
  }
  return undefined;
}
