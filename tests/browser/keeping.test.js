import assert from "node:assert/strict";
import { cpSync, readlinkSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { newFolder, Server } from "./server.js";
import { engine, file, launching, scenario } from "./support.js";
import { isFirefox, User } from "./user.js";

const DRAFT = 'format = 1\nname = "Half done"\nextends = "minishogi"\n[promotion]\nzon';

test("a game and a draft outlast a killed browser and a killed server", async (context) => {
  const [server, profile] = [await new Server().start(), newFolder()];
  context.after(() => server.kill());
  const first = await engine.launchPersistentContext(profile, { ...launching, locale: "en-GB" });
  context.after(() => first.close());
  const before = await new User(await first.newPage(), server).arrive();
  await before.begin("shogi", { levels: [0, 1], clock: [7, 0] });
  await before.play("c3c4");
  await before.page.locator(".move").nth(1).waitFor();
  const moves = await before.moves();
  await before.page.click("#tab-design");
  await before.page.fill("#toml", DRAFT);
  await before.finds(/\.kifu$/, /^ +2 /m);
  await before.finds(/\.toml$/, /zon$/);
  // A browser locks its profile with a link that ends in its process id.
  const lock = readlinkSync(join(profile, isFirefox ? "lock" : "SingletonLock"));
  process.kill(Number(/\d+$/.exec(lock)), "SIGKILL");
  await server.kill();

  // Another port and another profile share nothing with those but the folder.
  const second = await engine.launch(launching);
  context.after(() => second.close());
  const after = await new User(await second.newPage({ locale: "en-GB" }), await server.start()).arrive();
  await after.page.locator("#recent .item").filter({ hasText: ".kifu" }).click();
  await after.sees("#status", "paused");
  assert.deepEqual(await after.moves(), moves);
  await after.sees("#near .clock", "7:00");
  await after.play("a3a4");
  await after.page.locator(".move").nth(3).waitFor();
  await after.reopen(".toml");
  assert.equal(await after.page.inputValue("#toml"), DRAFT);
  await after.sees("#faults", "Line 5");
});

scenario("a folder of format 1 opens with its players, clocks and review", async (user, page) => {
  cpSync(file("../data/format-1/board"), user.server.folder, { recursive: true });
  await user.reopen("Shogi.kifu");
  await user.sees("#near .clock", "7:00");
  await user.play("a3a4");
  await page.locator(".move").nth(3).waitFor();
  await user.reopen("Chess.pgn");
  await user.sees(".move.blunder", "g4??");
});

scenario("two tabs never overwrite each other", async (user) => {
  await user.begin("chess");
  await user.play("e2e4");
  await user.finds(/\.pgn$/, /e4/);
  const other = await user.newTab();
  await other.reopen(".pgn");
  await other.play("c7c5");
  await other.finds(/\.pgn$/, /c5/);
  await user.page.bringToFront();
  await user.play("e7e5");
  await user.sees("#toast", "(2).pgn");
  assert.deepEqual(
    user.server
      .files(/\.pgn$/)
      .map((text) => text.trim().split("\n").at(-1))
      .sort(),
    ["1. e4 c5 *", "1. e4 e5 *"],
  );
});

scenario("a stopped server pauses the game, and what it missed is written later", async (user, page) => {
  await user.begin("chess", { clock: [5, 0] });
  await user.play("e2e4");
  await user.finds(/\.pgn$/, /e4/);
  await user.server.kill();
  await user.click(user.square("e7"), user.square("e5"));
  await user.sees("#status", "Black to move · paused");
  await page.click("#tab-study");
  await page.fill("#comment", "while it was away");
  await user.sees("#unsaved", "the server does not answer");
  await user.server.restart();
  await user.finds(/\.pgn$/, /while it was away/);
  await page.waitForSelector("#unsaved", { state: "hidden" });
  assert.equal(user.server.files(/\.pgn$/).length, 1);
});

scenario("a failed write is shown, and outlasts its tab", async (user, page) => {
  const { folder } = user.server;
  rmSync(folder, { recursive: true });
  writeFileSync(folder, "a file is in the way");
  await user.begin("chess");
  await user.play("d2d4");
  await user.sees("#unsaved", `cannot write ${folder}`);
  await page.goto("about:blank");
  rmSync(folder);
  await (await user.newTab()).finds(/\.pgn$/, /1\. d4/);
});

scenario("files are renamed, deleted and brought back, and never leave the folder", async (user, page) => {
  await user.begin("chess");
  await user.play("e2e4");
  await user.sees("#kept", ".pgn");
  await page.click("#folder");
  await user.press("Rename");
  await page.fill("#folder-files input", "../<b>mine");
  await user.keys("Enter");
  await user.sees("#folder-files b", /^__b_mine\.pgn$/);
  await user.press("Delete");
  await user.sees("#folder-files", "is kept here");
  await user.press("Bring back __b_mine.pgn");
  await user.sees("#folder-files b", "__b_mine.pgn");
  await user.keys("Escape");
  await user.play("e7e5");
  await user.finds(/^__b_mine\.pgn$/, /e5/);

  writeFileSync(join(user.server.folder, "__b_mine.pgn"), "1. d4 *");
  await user.arrive();
  assert.deepEqual(await user.moves(), ["d4"]);
});

scenario("what version 0.1 left in the browser is carried over", async (user, page) => {
  const flat = [
    { parent: null, move: "", text: {} },
    {
      parent: 0,
      move: "g7g6",
      comment: "Old",
      spent: 2000,
      kept: ["", [], ["Mark"]],
      ending: { winner: 1, reason: "resignation" },
    },
  ];
  const start = "lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL[] b - - 0 1";
  const game = {
    ...{ home: "shogi", rules: { name: "shogi" }, terms: { start, players: [0, 3], timing: null } },
    past: { flat, live: 1, cursor: 1 },
    changes: { tab: "play", paused: false, analysing: true, near: 0, shift: [0, 0], draft: DRAFT, spent: 0 },
  };
  const rules = { toml: 'format = 1\nname = "Older"\nextends = "chess"' };
  await page.evaluate(
    (values) => {
      const [game, rules, settings] = values.map((value) => JSON.stringify({ version: 1, value }));
      sessionStorage.setItem("komadai.game", game);
      localStorage.setItem("komadai.rules", rules);
      localStorage.setItem("komadai.settings", settings);
    },
    [game, rules, { notation: "usi" }],
  );
  await user.arrive();
  await user.sees("#status", "Gote wins · resignation");
  assert.deepEqual(await user.moves(), ["3c3d"]);
  await user.finds(
    /\.kifu$/,
    /二枚落ち\n上手：Komadai level 3\n.*\n +1 ３四歩.*0:02.*\n\*Old\n&Mark\n +2 投了/,
  );
  await user.finds(/\.toml$/, /Older/);
  await user.finds(/\.toml$/, /Half done/);
});
