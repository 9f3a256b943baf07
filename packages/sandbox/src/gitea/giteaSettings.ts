import { LOOPBACK } from '../process/ports';

/** The app.ini of a Gitea that listens on loopback and calls nothing outside. */
export function giteaSettings(url: string): string {
  const { hostname, port } = new URL(url);
  return `APP_NAME = Sandbox Gitea
RUN_MODE = prod

[server]
HTTP_ADDR = ${LOOPBACK}
HTTP_PORT = ${port}
DOMAIN = ${hostname}
ROOT_URL = ${url}/
LOCAL_ROOT_URL = http://${LOOPBACK}:${port}/
LANDING_PAGE = explore
OFFLINE_MODE = true
DISABLE_SSH = true

[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
SQLITE_TIMEOUT = 20000

[security]
INSTALL_LOCK = true
MIN_PASSWORD_LENGTH = 6
; One round: these passwords guard nothing.
PASSWORD_HASH_ALGO = pbkdf2$1$50

[session]
; Browsers share cookies between the ports of one host.
COOKIE_NAME = gitea_${port}

[service]
DISABLE_REGISTRATION = true

[repository]
DEFAULT_BRANCH = main
DISABLE_MIGRATIONS = true

[repository.signing]
SIGNING_KEY = none

[repository.pull-request]
; Or a conflict check that a kill cut short is not taken up again at the next start.
DELAY_CHECK_FOR_INACTIVE_DAYS = -1

[webhook]
ALLOWED_HOST_LIST = loopback

[picture]
DISABLE_GRAVATAR = true
ENABLE_FEDERATED_AVATAR = false

[openid]
ENABLE_OPENID_SIGNIN = false

[oauth2]
; Spares the start-up an RSA key.
JWT_SIGNING_ALGORITHM = HS256

[indexer]
ISSUE_INDEXER_TYPE = db

[queue]
TYPE = channel

[queue.pr_patch_checker]
; Gitea's default. A race in the quicker channel can leave a pull request being checked for good.
TYPE = level

[i18n]
; It reads every translation at each start.
LANGS = en-US
NAMES = English

[actions]
ENABLED = false

[packages]
ENABLED = false

[cron.update_checker]
ENABLED = false

[log]
MODE = console
LEVEL = Warn
`;
}
