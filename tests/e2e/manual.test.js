// The manual's links. Its code blocks run in examples.test.js.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('../..', import.meta.url));
const withoutBlocks = (page) => fs.readFileSync(path.join(root, page), 'utf8').replace(/^ *```.*?^ *```$/gms, '');

function pagesIn(folder) {
  return fs.readdirSync(path.join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const name = path.join(folder, entry.name);
    return entry.isDirectory() ? pagesIn(name) : name.endsWith('.md') ? [name] : [];
  });
}

const pages = ['README.md', 'CHANGELOG.md', ...pagesIn('docs')];

/** The relative links and images in a page, or in a part of it, as `{page, link, target, anchor}`. */
function linksOf(page, text = withoutBlocks(page)) {
  return [...text.replace(/`[^`\n]*`/g, '').matchAll(/\]\((?![a-z]+:)([^)\s]+)/g)].map(([, link]) => {
    const [file, anchor] = link.split('#');
    return { page, link, target: file ? path.join(path.dirname(page), file) : page, anchor };
  });
}

/** The anchors that GitHub gives to a page's headings. */
function anchorsOf(page) {
  const headings = [...withoutBlocks(page).matchAll(/^#+ (.+)$/gm)];
  const slugs = headings.map(([, title]) => title.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, '').replaceAll(' ', '-'));
  return slugs.map((slug, i) => {
    const earlier = slugs.slice(0, i).filter((other) => other === slug).length;
    return earlier ? `${slug}-${earlier}` : slug;
  });
}

test('every relative link and anchor resolves', () => {
  const links = pages.flatMap((page) => linksOf(page));
  assert.ok(links.length > pages.length, 'The search for links finds too few');
  const resolves = ({ target, anchor }) => fs.existsSync(path.join(root, target)) && (anchor === undefined || anchorsOf(target).includes(anchor));
  assert.deepEqual(links.filter((each) => !resolves(each)).map(({ page, link }) => `${page}: ${link}`), []);
});

test("every page can be reached from the README's index", () => {
  const index = withoutBlocks('README.md').split(/^## /m).find((section) => section.startsWith('Manual\n'));
  assert.ok(index, 'The README has no section named Manual');
  // A link back to the README does not make its other sections part of the index.
  const unreached = new Set(pages.filter((page) => page !== 'README.md'));
  const follow = (links) => links.forEach(({ target }) => unreached.delete(target) && follow(linksOf(target)));
  follow(linksOf('README.md', index));
  assert.deepEqual([...unreached], []);
});
