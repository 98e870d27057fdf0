import assert from "node:assert/strict";
import type { Page } from "playwright-core";
import { EXAMPLES } from "../src/solve/examples.ts";
import {
  board,
  buttonNamed,
  CARRY,
  ENDLESS,
  MONEY,
  nextPuzzle,
  onPage,
  play,
  press,
  sees,
  stop,
} from "./page.ts";

async function lit(page: Page): Promise<string> {
  return (await page.locator("#play-figure .lit .symbol").allTextContents()).join("");
}

async function wholeHint(page: Page): Promise<void> {
  for (const name of ["Hint", "Tell me the idea", "Tell me the result"]) await press(page, name);
  await sees(page, "#lesson-title", "The result");
}

onPage("by touch, a digit fills in everywhere", async (page) => {
  await play(page, { puzzle: MONEY });
  await buttonNamed(page, "E, empty").first().tap();
  await buttonNamed(page, "5").tap();
  assert.deepEqual(await board(page), ["S5ND", "+  MOR5", "MON5Y"]);
  await buttonNamed(page, "Erase").tap();
  assert.deepEqual(await board(page), ["SEND", "+  MORE", "MONEY"]);
});

onPage("by keyboard alone, from the first screen to a solved puzzle", async (page) => {
  await page.goto("");
  await sees(page, "#solve-verdict", "Unique");
  for (let tabs = 0; (await page.locator("#solve-play:focus").count()) === 0; tabs++) {
    assert.ok(tabs < 12);
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press("Enter");
  await page.locator("#play-figure button:focus").waitFor();
  for (const key of ["9", "ArrowRight", "5", "ArrowDown", "0"]) await page.keyboard.press(key);
  assert.deepEqual(await board(page), ["95ND", "+  M0R5", "M0N5Y"]);
  await page.keyboard.type("n6d7m1r8y2");
  await sees(page, "#play-status", "Solved!");
});

onPage("clashes show at once, and undo takes them back", async (page) => {
  await play(page, { puzzle: MONEY });
  await page.keyboard.type("d2e2");
  await sees(page, "#play-status", "E and D cannot share the digit 2.");
  assert.equal(await page.locator("#play-figure .wrong").count(), 4);
  await page.keyboard.type("3y6");
  await sees(page, "#play-status", "wrong in the ones");
  assert.equal(await page.locator("#play-figure .clashing").count(), 3);
  await page.keyboard.press("Control+z");
  await press(page, "Undo");
  await sees(page, "#play-status", "cannot share");
});

onPage(
  "digits, pencil marks, carries and undo survive a reload and another puzzle",
  async (page) => {
    await play(page, { puzzle: MONEY });
    await page.keyboard.type("m1s.897.");
    await press(page, `${CARRY}, empty`);
    await page.keyboard.type("21");
    await nextPuzzle(page, () => press(page, "Easy"));
    await nextPuzzle(page, () => play(page, { puzzle: MONEY }));
    await page.goto("#play");
    await page.reload();
    for (const name of ["M = 1", "S, empty, perhaps 7 or 8 or 9", `${CARRY} = 1`]) {
      await buttonNamed(page, name).first().waitFor();
    }
    await press(page, "Start again");
    await buttonNamed(page, "M, empty").first().waitFor();
    await press(page, "Undo");
    await press(page, "Undo");
    await buttonNamed(page, `${CARRY}, empty`).waitFor();
    await buttonNamed(page, "M = 1").first().waitFor();
  },
);

onPage("a check names what is wrong, and a hint shows why", async (page) => {
  await play(page, { puzzle: MONEY });
  await page.keyboard.type("m1o0");
  await press(page, "Check");
  await sees(page, "#play-status", "All right so far");
  await page.keyboard.type("s8");
  await press(page, "Check");
  await sees(page, "#play-status", "S is wrong");
  await wholeHint(page);
  await sees(page, "#lesson-text", "S cannot be 8");
});

onPage("a hint has three levels, and hints lead to the solution", async (page) => {
  await play(page, { puzzle: MONEY });
  const texts = new Set<string>();
  for (const name of ["Hint", "Tell me the idea", "Tell me the result"]) {
    assert.doesNotMatch([...texts].join(), /M = 1/);
    await press(page, name);
    await sees(
      page,
      "#lesson-title",
      ["Where to look", "The idea", "The result"][texts.size] ?? "",
    );
    texts.add(await page.innerText("#lesson-text"));
  }
  await sees(page, "#lesson-text", "M = 1");
  assert.match(await lit(page), /M/);
  assert.deepEqual(await board(page), ["SEND", "+  MORE", "MONEY"]);
  await press(page, "Write it in");
  for (let hints = 0; /[A-Z]/.test((await board(page)).join()); hints++) {
    assert.ok(hints < 20);
    await wholeHint(page);
    await press(page, "Write it in");
  }
  await sees(page, "#play-status", "Solved!");
});

onPage("a hint follows the board, and not the hints before it", async (page) => {
  await play(page, { puzzle: MONEY });
  const hint = async () => {
    await press(page, "Hint");
    await page.locator("#lesson").waitFor();
    const text = await page.innerText("#lesson");
    await press(page, "Close");
    return text;
  };
  const first = await hint();
  for (let again = 0; again < 3; again++) await hint();
  await press(page, "Start again");
  assert.equal(await hint(), first);
});

onPage("a hint that is written in keeps what the pencil ruled out", async (page) => {
  await play(page, { puzzle: MONEY });
  await page.keyboard.type("s.89.8");
  await wholeHint(page);
  await press(page, "Write it in");
  await buttonNamed(page, "S, empty, perhaps 9").first().waitFor();
});

onPage("a wrong carry under the right letters gives one verdict", async (page) => {
  await play(page, { puzzle: MONEY });
  await press(page, `${CARRY}, empty`);
  await page.keyboard.type("0s9e5n6d7m1o0r8y2");
  await sees(page, "#play-status", "Solved!");
  await page.locator("#play-status").evaluate((status) => status.replaceChildren());
  await press(page, "Check");
  await sees(page, "#play-status", "Solved!");
  assert.equal(await page.locator("#play-figure .wrong").count(), 0);
});

onPage("a puzzle with no solution has a warning", async (page) => {
  await play(page, { puzzle: "SEND + MORE = MONY" });
  await sees(page, "#play-warning", "no solution");
  await nextPuzzle(page, () => play(page, { puzzle: MONEY }));
  assert.equal(await page.textContent("#play-warning"), "");
});

onPage(
  "the keyboard works after a reload, with Caps Lock, and all through Explain",
  async (page) => {
    await play(page, { puzzle: MONEY });
    await page.goto("#play");
    await page.reload();
    await page.locator("#play-figure button").first().waitFor();
    await page.click("h1");
    await page.keyboard.type("M1O0");
    await page.keyboard.press("Control+Z");
    assert.deepEqual(await board(page), ["SEND", "+  1ORE", "1ONEY"]);
    await press(page, "Explain");
    await sees(page, "#lesson-title", "Step 1 of");
    for (const key of ["e", "ArrowRight"]) await page.keyboard.press(key);
    await sees(page, "#lesson-title", "Step 2 of");
    await page.keyboard.press("Escape");
    await page.locator("#explain:focus").waitFor();
  },
);

onPage("every form has places for its carries or borrows", async (page) => {
  await play(page, { puzzle: MONEY });
  const worked = "  AB\nx CD\n----\n EFG\nHIJ\n----\nKLMG";
  for (const puzzle of ["COUNT - COIN = SNUB", "ABCD * 4 = DCBA", worked, EXAMPLES.Division]) {
    await nextPuzzle(page, () => play(page, { puzzle, "shared-digits": "on" }));
    assert.ok((await page.locator("#play-figure button.carry").count()) > 0, puzzle);
  }
});

onPage(
  "the explanation goes step by step with its column lit, and spoils no entry",
  async (page) => {
    await play(page, { puzzle: "TO + GO = OUT" });
    await page.keyboard.type("g5");
    await press(page, "Explain");
    await sees(page, "#lesson-title", "Step 1 of");
    await page.keyboard.press("Enter");
    await sees(page, "#lesson-title", "Step 2 of");
    for (let step = 0; step < 9; step++) await page.keyboard.press("ArrowRight");
    await sees(page, "#lesson-text", /in the tens.*the only solution/i);
    assert.equal(await lit(page), "TGU");
    assert.deepEqual(await board(page), ["21", "+  81", "102"]);
    await page.keyboard.press("Escape");
    assert.deepEqual(await board(page), ["TO", "+  5O", "OUT"]);
    assert.equal(await page.locator("#explain:focus").count(), 1);
  },
);

onPage("on a phone, each step of a long division is seen with its lit cells", async (page) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await play(page, { puzzle: EXAMPLES.Division ?? "" });
  await press(page, "Explain");
  await page.locator("#lesson-next:focus").waitFor();
  let litCells = 0;
  while ((await page.getAttribute("#lesson-next", "aria-disabled")) !== "true") {
    const inView = await page
      .locator(".lit, #lesson-next")
      .evaluateAll((all) =>
        all
          .map((one) => one.getBoundingClientRect())
          .map((box) => box.top > -1 && box.bottom < 641),
      );
    assert.ok(inView.every(Boolean), await page.innerText("#lesson"));
    litCells += inView.length - 1;
    await page.keyboard.press("ArrowRight");
  }
  assert.ok(litCells > 10);
});

onPage("blanks, emoji and digits past 9 can be played", async (page) => {
  await play(page, { puzzle: "👍🏽 + ? = 12", base: "12" });
  await press(page, "11");
  await page.locator("#play-figure .box").click();
  await press(page, "3");
  await sees(page, "#play-status", "Solved!");
  await buttonNamed(page, "👍🏽 = 11").first().waitFor();
});

onPage("a newcomer gets the puzzle of the day, which is the same for everyone", async (page) => {
  const puzzles = [];
  for (const time of ["2027-01-31T00:01", "2027-01-31T23:58", "2027-02-01T00:01"]) {
    await page.clock.setFixedTime(new Date(time));
    await page.goto("sheet.html");
    await page.evaluate(() => localStorage.clear());
    await page.goto("#play");
    await sees(page, "#play-about", /Puzzle of (31 January|1 February) 2027/);
    puzzles.push(await page.getAttribute("#play-figure", "aria-label"));
  }
  assert.equal(puzzles[0], puzzles[1]);
  assert.notEqual(puzzles[1], puzzles[2]);
});

onPage("new puzzles come by kind, symbols and grade", async (page) => {
  await play(page, { puzzle: MONEY });
  await page.getByLabel("What hides the digits").selectOption("boxes");
  assert.match(await nextPuzzle(page, () => press(page, "Starter")), /^[\d?□ ]+\+[\d?□ +=]+$/);
  await sees(page, "#play-about", "starter");
  await page.getByLabel("Kind of puzzle").selectOption("Subtractions");
  await page.getByLabel("What hides the digits").selectOption("shapes");
  assert.match(await nextPuzzle(page, () => press(page, "Easy")), /^[^A-Z+]+-[^A-Z+]+$/);
  await page.getByLabel("Kind of puzzle").selectOption("Long divisions");
  await nextPuzzle(page, () => press(page, "Medium"));
  await page.locator("#play-figure .division").waitFor();
});

onPage("a kind that lacks a grade offers those that have it", async (page) => {
  await play(page, { puzzle: MONEY });
  // Its columns can be solved one at a time, so no seed makes it hard.
  await page.getByLabel("Kind of puzzle").selectOption("sum");
  await page.getByLabel("What hides the digits").selectOption("boxes");
  await press(page, "Hard");
  await sees(page, "#play-problem", "No puzzle of this kind");
  await nextPuzzle(page, () => press(page, "Long divisions"));
  await sees(page, "#play-about", "hard");
  assert.equal(await page.getByLabel("Kind of puzzle").inputValue(), "division");
});

onPage("the list of games has the solved and the unfinished, and an undo", async (page) => {
  await play(page, { puzzle: "TO + GO = OUT" });
  await page.keyboard.type("t2o1g8u0");
  await sees(page, "#play-status", "Solved!");
  await nextPuzzle(page, () => play(page, { puzzle: MONEY }));
  await page.keyboard.type("m1");
  await press(page, "My games");
  await sees(page, "#games-unfinished", /SEND.*1 digit written/);
  await press(page, "Remove: TO + GO = OUT");
  await page.locator("#games-undo").click();
  await sees(page, "#games-solved", "TO + GO = OUT");
  await nextPuzzle(page, () => press(page, "Open: TO + GO = OUT"));
  assert.deepEqual(await board(page), ["21", "+  81", "102"]);
});

onPage("a check that is stopped says nothing of the digits", async (page) => {
  await play(page, { puzzle: ENDLESS });
  await press(page, "Check");
  await stop(page, "Checking");
  await sees(page, "#play-status", "Stopped. Your digits were not checked.");
});
