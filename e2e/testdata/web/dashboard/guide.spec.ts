// The editor of a run's guide.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { type Browser, expect, type Page } from "@playwright/test";
import { desktop, done, drawn, inspect, phone, pictures, test } from "./fixtures";

const task = "Type Ada Lovelace into Customer\nClick Terms\nClick Done";
const saved = (page: Page) => expect(page.getByText("All edits are saved")).toBeVisible();

/** Counts, for each picture of a guide, the dark pixels in a box of the page. */
async function ink(browser: Browser, guide: string, box: number[]): Promise<number[]> {
  const page = await browser.newPage();
  await page.setContent(guide);
  if (pictures) await page.screenshot({ path: `${pictures}/guide-file.png`, fullPage: true });
  const counts = await page.getByRole("img").evaluateAll(
    (images: HTMLImageElement[], [x, y, width, height]) =>
      images.map((image) => {
        const canvas = new OffscreenCanvas(image.naturalWidth, image.naturalHeight).getContext("2d");
        canvas?.drawImage(image, 0, 0);
        return canvas?.getImageData(x, y, width, height).data.filter((level) => level < 100).length ?? -1;
      }),
    box,
  );
  await page.close();
  return counts;
}

for (const size of [desktop, phone]) {
  test.describe(() => {
    test.use({ viewport: size, hasTouch: size === phone });

    test(`a guide is edited and downloaded, at ${size.width} pixels`, async ({ page, request, browser }) => {
      const { id, dataset } = await done(request, { task });
      const { steps } = await (await request.get(`/api/runs/${id}/guide/edits`)).json();
      const { page: whole, texts } = steps[1].picture;
      const [heading, name] = ["Shop", "Ada Lovelace"].map(
        (words) => texts.find(({ t }: { t: string }) => t === words).b,
      );
      const before = await (await request.get(`/api/runs/${id}/guide`)).text();
      expect(await ink(browser, before, heading)).not.toContain(0);

      await page.goto(`/runs/${id}/guide`);
      await page.getByRole("link", { name: "Edit guide" }).click();
      await page.getByLabel("Title").fill("Émile's <b>order</b> for Ada Lovelace");
      await page.getByLabel("Caption of step 3").fill("Read the **small print**");
      await page.getByLabel("Hide step 4").check();

      await page.getByRole("button", { name: "Blur part of step 2" }).press("Enter");
      const dialog = page.getByRole("dialog");
      const [picture, frame] = [dialog.getByRole("img"), dialog.getByRole("application")];
      await drawn(picture);
      const scale = ((await picture.boundingBox())?.width ?? 0) / whole.width;
      const point = ([x, y]: number[]) => {
        const position = { x: (x + 20) * scale, y: (y + 10) * scale };
        return size === phone ? picture.tap({ position, force: true }) : picture.click({ position, force: true });
      };
      await point(heading);
      await dialog.getByLabel("Blur “Shop” wherever it appears").uncheck();
      await dialog.getByLabel("Blur this place in every picture").check();
      await inspect(page, "guide-blurring", [size]);
      await dialog.getByRole("button", { name: "Blur" }).click();
      await saved(page);

      // By the keyboard alone. The box starts on the step's field.
      await page.getByRole("button", { name: "Blur part of step 2" }).press("Enter");
      await expect(frame).toBeFocused();
      const start = await frame.boundingBox();
      for (const key of ["ArrowLeft", "Shift+ArrowRight"]) await page.keyboard.press(key);
      const end = await frame.boundingBox();
      expect(start && end && end.x < start.x && end.width > start.width).toBe(true);
      await expect(dialog.getByLabel("Blur “Ada Lovelace” wherever it appears")).toBeChecked();
      await page.keyboard.press("Enter");
      await expect(page.getByText("In the guide: Type ••• into Customer")).toBeVisible();
      await expect(page.getByRole("button", { name: "Blur part of step 2" })).toBeFocused();

      await page.getByLabel("Text to blur everywhere").fill("small");
      await page.keyboard.press("Enter");
      await expect(page.getByText("In the guide: Read the ••• print")).toBeVisible();
      await page.getByRole("button", { name: "Stop blurring small" }).click();
      await saved(page);
      await page.reload();
      await expect(page.getByLabel("Hide step 4")).toBeChecked();
      await inspect(page, "guide-editor", [size]);

      // Nothing is downloaded while an edit could not be saved.
      await page.route("**/guide/edits", (route) => route.abort());
      await page.getByLabel("Caption of step 1").fill("Open the shop");
      await page.getByRole("button", { name: "Download HTML" }).click();
      await expect(page.getByText("Not saved")).toBeVisible();
      await expect(page.locator(".toast")).toContainText("errand did not answer");
      await page.unrouteAll();

      const [file] = await Promise.all([
        page.waitForEvent("download"),
        page.getByRole("button", { name: "Download HTML" }).click(),
      ]);
      expect(file.suggestedFilename()).toBe("émile-s-b-order-b-for.html");
      const guide = readFileSync(await file.path(), "utf8");
      const words = guide.replace(/base64,[^"]+/g, "");
      expect(words).toMatch(/&lt;b&gt;order.*Open the shop.*>small print</s);
      expect(words).not.toMatch(/Lovelace|Done/);
      expect(await ink(browser, guide, heading)).toEqual([0, 0, 0, 0]);
      expect((await ink(browser, guide, name)).slice(1)).toEqual([0, 0, 0]);
      expect(readFileSync(resolve(`${process.env.TEST_FOLDER}`, dataset, "guide.html"), "utf8")).toBe(guide);

      await page.getByRole("button", { name: "Done" }).click();
      await expect(page.frameLocator("iframe").getByRole("heading", { level: 1 })).toHaveText(
        "Émile's <b>order</b> for •••",
      );
      if (pictures) await inspect(page, "guide-edited", [size]);
    });
  });
}
