import { type Browser, chromium } from '@playwright/test';
import { ensureBrowser } from '../../scripts/setup/browser.mjs';
import type { OnStop } from '../Benchmark';

export async function startBrowser(onStop: OnStop): Promise<Browser> {
  const executablePath = await ensureBrowser();
  const browser = await chromium.launch({ executablePath });
  onStop(() => browser.close());
  return browser;
}
