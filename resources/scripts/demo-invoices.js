// What the demo agent reads: the user and the invoices, or null if this is the sign-in page.
(async () => {
  if (document.readyState === 'loading') {
    await new Promise((loaded) => addEventListener('DOMContentLoaded', loaded, { once: true }));
  }
  const user = document.getElementById('user');
  if (!user) return null;

  /** @param {Element} row */
  const describe = (row) => Array.from(row.children, (cell) => cell.textContent).join(', ');
  return { user: user.textContent, invoices: Array.from(document.querySelectorAll('tbody tr'), describe) };
})();
