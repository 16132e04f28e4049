// Zooms a tab by a style rule on its outermost document, which the frames inside it inherit.
batonParts.zoom = ({ send, methods }) => {
  let current = 1;
  send('zoomable', {});

  return {
    /** @param {{factor: number}} order */
    setZoom({ factor }) {
      current = factor;
      if (window !== top) return;
      methods.setRules('zoom', '');
      if (factor === 1) return;
      const own = (document.documentElement && parseFloat(getComputedStyle(document.documentElement).zoom)) || 1;
      methods.setRules('zoom', `@media screen { :root { zoom: ${own * factor} !important } }`);
    },
    /** How many of the outermost document's pixels make one of this frame's. */
    inheritedZoom: () => (window === top ? 1 : current),
  };
};
