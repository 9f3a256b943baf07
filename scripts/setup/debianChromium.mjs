import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

const LAUNCHER = `#!/bin/sh
here=$(dirname "$(readlink -f "$0")")
libraries=$here/root/usr/lib/$(uname -m)-linux-gnu
export LD_LIBRARY_PATH="$here/root/usr/lib/chromium:$libraries:$libraries/pulseaudio:$here/root/lib/$(uname -m)-linux-gnu"
export FONTCONFIG_FILE="$here/fonts.conf"
exec "$here/root/usr/lib/chromium/chromium-headless-shell" "$@"
`;

const FONTS = `<?xml version="1.0"?>
<fontconfig>
  <include ignore_missing="yes">/etc/fonts/fonts.conf</include>
  <dir prefix="relative">root/usr/share/fonts</dir>
  <cachedir prefix="xdg">fontconfig</cachedir>
  <alias><family>sans-serif</family><prefer><family>Liberation Sans</family></prefer></alias>
  <alias><family>monospace</family><prefer><family>Liberation Mono</family></prefer></alias>
</fontconfig>
`;

/**
 * Settings that keep apt's lists and downloads in our folder. It still reads
 * what the system has installed, so it fetches only what is missing.
 *
 * @param {string} state
 */
function aptSettings(state) {
  return `Dir::State::Lists "${state}/lists";
Dir::Cache "${state}";
Dir::Cache::Archives "${state}/archives";
Debug::NoLocking "true";
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
`;
}

/**
 * Unpacks Debian's Chromium, the libraries it lacks and a font beside
 * `launcher`. It needs no root, and changes nothing in the system.
 *
 * @param {string} launcher
 * @param {import('../lib/step.mjs').Exec} exec
 */
export async function unpackDebianChromium(launcher, exec) {
  const folder = dirname(launcher);
  const state = join(folder, 'apt');
  const archives = join(state, 'archives');
  const settings = join(state, 'apt.conf');
  mkdirSync(join(state, 'lists/partial'), { recursive: true });
  mkdirSync(join(archives, 'partial'), { recursive: true });
  writeFileSync(settings, aptSettings(state));

  /** @param {string[]} args */
  const apt = (...args) =>
    exec('apt-get', ['--config-file', settings, ...args], { env: process.env });
  // One broken third-party source fails the update; the download shows whether it matters.
  await apt('update').catch(() => {});
  await apt(
    ...['install', '--yes', '--download-only', '--no-install-recommends'],
    // The full browser draws a window of its own for each test, at a quarter more CPU time.
    ...['chromium-headless-shell', 'fonts-liberation'],
  );

  for (const name of readdirSync(archives)) {
    if (name.endsWith('.deb')) {
      const args = ['--extract', join(archives, name), join(folder, 'root')];
      await exec('dpkg-deb', args, { env: process.env });
    }
  }
  rmSync(state, { recursive: true });
  writeFileSync(join(folder, 'fonts.conf'), FONTS);
  writeFileSync(launcher, LAUNCHER, { mode: 0o755 });
}
