import { execFileSync } from 'node:child_process';
import { chromium } from 'playwright-core';

/** Starts $CHROMIUM, or the `chromium` on PATH, with software drawing and plain grey text. */
export function launchChromium(args = ['--disable-gpu']) {
  return chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim(),
    args: ['--disable-quic', '--disable-lcd-text', '--font-render-hinting=none', ...args],
  });
}
