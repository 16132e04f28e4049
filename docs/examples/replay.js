// Replays a takeover's recording. It stands in for the steps that the Recorder's format has no words for.
// The request must have named the form's fields in `record_values`, those for files too.
import path from 'node:path';
import { PuppeteerRunnerExtension, createRunner } from '@puppeteer/replay';

/**
 * @param {any} flow From `T/recording?format=recorder`.
 * @param {import('puppeteer-core').Page} page
 * @param {string} folder Holds the files that were uploaded.
 */
export async function replay(flow, page, folder) {
  // A dialog holds up the click that opens it, so its answer must be ready beforehand.
  const dialogs = flow.steps.filter((step) => step.name === 'dialog');
  page.on('dialog', (dialog) => (dialogs.shift()?.parameters.accepted ? dialog.accept() : dialog.dismiss()));

  class WithUploads extends PuppeteerRunnerExtension {
    async runStep(step, whole) {
      if (step.name !== 'upload' || !step.parameters.values) return super.runStep(step, whole);
      const field = await page.waitForSelector(step.parameters.selectors.at(-1).join(' >>>> '));
      await field.uploadFile(...step.parameters.values.map((name) => path.join(folder, name)));
    }
  }
  await (await createRunner(flow, new WithUploads(page.browser(), page))).run();
}
