// One page of headless Chromium. Each line of standard input calls a method of Playwright's Page.
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';

const browser = await chromium.launch({ executablePath: process.argv[2], args: ['--enable-unsafe-swiftshader'] });
const page = await browser.newPage({ viewport: { width: 640, height: 560 }, reducedMotion: 'reduce' });
let [requests, errors] = [[], []];
page.setDefaultTimeout(90_000);
page.on('request', (request) => requests.push(request.url().slice(0, 300)));
page.on('pageerror', (error) => errors.push(String(error)));
page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));

for await (const line of createInterface({ input: process.stdin })) {
  const { method, parameters } = JSON.parse(line);
  const answer = {};
  try {
    const [owner, name] = method.includes('.') ? method.split('.') : [null, method];
    const result = await (method === 'quit' ? browser.close() : (page[owner] ?? page)[name](...parameters));
    answer.result = Buffer.isBuffer(result) ? result.toString('base64') : result;
  } catch (error) {
    answer.failure = String(error);
  }
  process.stdout.write(`@playset ${JSON.stringify({ ...answer, requests, errors })}\n`);
  [requests, errors] = [[], []];
}
