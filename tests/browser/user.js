// A user's hands on the page.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { newFolder } from "./server.js";

/** @import {Server} from "./server.js" */

export const isFirefox = process.env.KOMADAI_BROWSER === "firefox";

export const DOWNLOADS = newFolder();

export class User {
  /**
   * @param {import("playwright-core").Page} page
   * @param {Server} server
   */
  constructor(page, server) {
    this.page = page;
    this.server = server;
  }

  async arrive() {
    await this.page.goto(this.server.address);
    await this.page.waitForSelector("body.ready");
    return this;
  }

  /** Another tab of the same browser. */
  async newTab() {
    return new User(await this.page.context().newPage(), this.server).arrive();
  }

  /** @param {string} name */
  press(name) {
    return this.page.getByRole("button", { name, exact: true }).last().click();
  }

  /**
   * @param {string} variant
   * @param {{levels?: number[], start?: string, clock?: number[]}} terms 0 is a person's level
   */
  async begin(variant, { levels = [0, 0], start, clock } = {}) {
    const { page } = this;
    await page.click("#new");
    await this.choose(variant);
    await page.selectOption("#new-start", start ? { label: start } : "");
    await page.selectOption("#new-first", `${levels[0]}`);
    await page.selectOption("#new-second", `${levels[1]}`);
    await page.setChecked("#new-timed", Boolean(clock));
    for (const [index, value] of (clock ?? []).entries()) {
      await page.focus(["#new-minutes", "#new-byoyomi"][index]);
      await this.keys("ControlOrMeta+a");
      await page.keyboard.type(`${value}`);
    }
    await page.click("#new-dialog .primary");
    await page.waitForSelector("#new-dialog", { state: "hidden" });
  }

  /** @param {string} variant under New game */
  choose(variant) {
    return this.page.check(`#new-variant [value="${variant}"]`);
  }

  /** @param {string | {name: string, mimeType: string, buffer: Buffer}} file a path, or a file's contents */
  async open(file) {
    await this.page.click("#open");
    await this.page.setInputFiles("#open-file", file);
    await this.page.waitForSelector("#open-dialog", { state: "hidden" });
  }

  /** @param {string | RegExp} name of a file in the folder */
  async reopen(name) {
    await this.page.click("#folder");
    await this.page.locator("#folder-files .item").filter({ hasText: name }).first().click();
    await this.page.waitForSelector("#folder-dialog", { state: "hidden" });
  }

  /**
   * The record as the Save dialog shows it.
   * @param {string} format
   */
  async record(format) {
    await this.page.click("#save");
    await this.page.selectOption("#save-format", format);
    await this.page.waitForSelector("#save-text:not(:placeholder-shown)");
    const text = await this.page.inputValue("#save-text");
    await this.page.keyboard.press("Escape");
    return text;
  }

  /** @param {string} button one that downloads a file */
  async download(button) {
    // Firefox saves a blob as any file, but tells Playwright nothing of it.
    if (isFirefox) {
      for (const old of readdirSync(DOWNLOADS)) rmSync(join(DOWNLOADS, old));
      await this.press(button);
      const isWhole = (/** @type {string[]} */ names) =>
        names.length === 1 &&
        !names[0].endsWith(".part") &&
        readFileSync(join(DOWNLOADS, names[0])).length > 0;
      await this.until(() => isWhole(readdirSync(DOWNLOADS)), "nothing is downloaded");
      const [name] = readdirSync(DOWNLOADS);
      return { name, bytes: readFileSync(join(DOWNLOADS, name)) };
    }
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(button)]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  /**
   * Waits until the folder has a file, and the page has heard so. A page that is left sooner writes it again.
   * @param {RegExp} name
   * @param {RegExp} contents
   */
  async finds(name, contents) {
    const isThere = () => this.server.files(name).some((text) => contents.test(text));
    await this.until(isThere, `no file ${name} says ${contents}`);
    const module = new URL("state.js", this.server.address).href;
    await this.page.evaluate(async (module) => {
      const { state } = await import(module);
      const owners = [state, state.draft, state.report, state.collection];
      await Promise.all(owners.map((owner) => owner?.file.settled));
    }, module);
  }

  /**
   * Waits for something outside the page.
   * @param {() => boolean} holds
   * @param {string} complaint
   */
  async until(holds, complaint) {
    for (let tries = 0; !holds(); tries++) {
      assert.ok(tries < 400, complaint);
      await this.page.waitForTimeout(50);
    }
  }

  /** @param {string} names of keys, with spaces between */
  async keys(names) {
    for (const name of names.trim().split(" ")) await this.page.keyboard.press(name);
  }

  /** @param {string} text a record or a position */
  async paste(text) {
    await this.page.click("#open");
    await this.page.fill("#open-text", text);
    await this.page.click("#open-dialog .primary");
    await this.page.waitForSelector("#open-dialog", { state: "hidden" });
  }

  /**
   * @param {string} setting
   * @param {string} value
   */
  async set(setting, value) {
    await this.page.click("#settings");
    await this.page.selectOption(`#set-${setting}`, value);
    await this.page.keyboard.press("Escape");
  }

  /** @param {string} name in coordinates */
  square(name) {
    return this.page.locator(`.cell[data-name="${name}"]`);
  }

  /**
   * @param {"hand" | "prison"} store
   * @param {number} side who holds it
   * @param {string} letter
   */
  slot(store, side, letter) {
    return this.page.locator(`.slot[data-store=${store}][data-side="${side}"][data-letter="${letter}"]`);
  }

  /**
   * Clicks with the mouse itself, which is many times quicker than a locator's careful click.
   * @param {import("playwright-core").Locator[]} places
   */
  async click(...places) {
    for (const place of places) {
      const box = await place.boundingBox();
      assert.ok(box);
      await this.page.mouse.click(box.x + box.width / 2, box.y + box.height / 2);
    }
  }

  /**
   * Playwright cannot touch in the system's Firefox, so there the mouse stands in.
   * @param {import("playwright-core").Locator[]} places
   */
  async tap(...places) {
    for (const place of places) await (isFirefox ? place.click() : place.tap());
  }

  /**
   * Plays moves, given in coordinates, by clicking.
   * @param {string} moves
   */
  async play(moves) {
    for (const move of moves.split(" ")) {
      const side = Number(await this.page.locator("#far.to-move").count());
      const count = await this.page.locator("button.move").count();
      const [, letter, ransom, from, to] = /^(?:(\w)(?:#(\w))?@|([a-p]\d+))([a-p]\d+)/.exec(move) ?? [];
      const held = ransom ? this.slot("prison", 1 - side, letter) : this.slot("hand", side, letter);
      await this.click(from ? this.square(from) : held, this.square(to));
      if (await this.page.isVisible("#chooser")) await this.click(this.page.locator(`[data-move="${move}"]`));
      await this.page.locator("button.move").nth(count).waitFor();
    }
  }

  /**
   * Waits until an element says something.
   * @param {string} selector
   * @param {string | RegExp} text
   */
  async sees(selector, text) {
    const place = this.page.locator(selector);
    await place
      .filter({ hasText: text })
      .first()
      .waitFor({ state: "attached" })
      .catch(async () => assert.fail(`${selector} says ${await place.allTextContents()}, not ${text}`));
  }

  moves() {
    return this.page.locator(".move span").allTextContents();
  }

  /**
   * What a screen reader says of a square.
   * @param {string} name
   */
  hears(name) {
    return this.square(name).getAttribute("aria-label");
  }

  /** The position on the board, as the page gives it out. */
  async position() {
    await this.page.click("#save");
    const text = await this.page.inputValue("#save-position");
    await this.page.keyboard.press("Escape");
    return text;
  }
}
