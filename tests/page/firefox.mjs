// usage: node firefox.mjs FIREFOX URL
// Searches a gallery, opens a pattern, steps it and goes back. Prints what it saw as JSON.
import puppeteer from "puppeteer-core";

const [executablePath, url] = process.argv.slice(2);
const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: 120000 });
try {
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(String(error)));
  const text = (selector) => page.$eval(selector, (element) => element.textContent);
  await page.goto(url);
  await page.type("#search", "glider");
  const first = await text(".card:not([hidden]) h2");
  await page.click(".card:not([hidden]) h2 a");
  await page.waitForSelector("#board", { visible: true });
  await page.click("#reset");
  await page.click("#step");
  const counter = await text("#counter");
  await page.click("#leave");
  await page.waitForSelector("dialog:not([open])");
  const address = await page.evaluate(() => location.hash);
  console.log(JSON.stringify({ first, counter, address, errors }));
} finally {
  await browser.close();
}
